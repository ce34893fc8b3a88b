"""Reading segments, many as one, since a call costs more than a segment's share of its work.

Their pieces, texts and chunks are numbered on from one segment to the next. Checksums only
find accidents, so a stored number is also checked before it is used as a place or a size.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.store import segments
from workbench.store.segments import OWNER, PAIR, POSTING, Head, Numbers, require

_IN_WORD = np.array([bytes([byte]).isalnum() for byte in range(256)])
_BITS_BELOW = np.array([(1 << place) - 1 for place in range(64)], np.uint64)
_COMPARED = 3  # bytes of a part, which leave few places at which to try the others

Bitmap = NDArray[np.uint8]  # of texts
Read = Callable[[list[int], list[int]], bytes]  # joins chunks, by segment's first id and number


class Part(NamedTuple):
    """What a piece must hold. A space stands for its start or its end."""

    text: str
    starts_word: bool = False


class Runs(NamedTuple):
    """Of postings."""

    segment: Numbers
    starts: Numbers
    ends: Numbers

    @property
    def size(self) -> int:
        return int((self.ends - self.starts).sum())


class Lookup:
    def __init__(self, heads: Sequence[Head], read: Read) -> None:
        self._read, self.texts = read, len(heads) * segments.SIZE
        self._pieces = np.frombuffer(b"".join(head.pieces for head in heads), np.uint8)
        self._sums = np.concatenate([head.sums for head in heads])
        self._postings = np.concatenate([head.postings for head in heads])
        self._pairs = np.concatenate([head.pairs for head in heads])
        bytes_before = _starts([len(head.pieces) for head in heads]).tolist()
        self._spaces = np.concatenate(
            [head.spaces + before for head, before in zip(heads, bytes_before, strict=True)]
        )
        # The rest have an entry for each segment.
        self._firsts, self._common, self._owners, postings, pairs = np.array(
            [(h.first, h.common, h.owners, h.postings[-1], h.pairs[-1]) for h in heads], np.int64
        ).T
        self._first_piece = _starts([len(head.spaces) for head in heads])
        self._first_chunk = _starts([len(head.sums) for head in heads])
        self._postings_at = (self._first_chunk + self._common) * segments.CHUNK
        self._pairs_at = self._postings_at + postings * POSTING.itemsize
        self._owners_at = self._pairs_at + pairs * PAIR.itemsize

    def matching(self, part: Part) -> Numbers:
        """The pieces, in order."""
        wanted = part.text.encode()
        room = max(len(self._pieces) - len(wanted) + 1, 0)
        fits = self._pieces[:room] == wanted[0]
        for place, byte in enumerate(wanted[1:_COMPARED], 1):
            fits &= self._pieces[place : place + room] == byte
        at = np.flatnonzero(fits)
        for place, byte in enumerate(wanted[_COMPARED:], _COMPARED):
            at = at[self._pieces[at + place] == byte]
        if part.starts_word:
            at = at[~_IN_WORD.take(self._pieces.take(at - 1))]
        pieces = distinct(self._spaces.searchsorted(at.astype(np.int32), "right") - 1)
        require(_below(pieces, len(self._spaces)))
        return pieces[self._postings.take(pieces + 1, mode="clip") > self._postings[pieces]]

    def uses(self, pieces: Numbers) -> int:
        return int((self._postings[pieces + 1] - self._postings[pieces]).sum())

    def holders(self, pieces: Numbers, among: Bitmap) -> Bitmap:
        """A segment that has none of `among` is passed over, here and in `following`."""
        pieces, segment = self._within(pieces, among)
        own = pieces - self._first_piece[segment]
        common = own < self._common[segment]
        rare = pieces[~common]
        runs = Runs(segment[~common], self._postings[rare], self._postings[rare + 1])
        held = segments.bitmap(self._posted(runs)[1], self.texts).reshape(-1, segments.CHUNK)
        read = self._chunks((self._first_chunk[segment] + own)[common])
        bitmaps = np.frombuffer(read, np.uint8).reshape(-1, segments.CHUNK)
        for number, bitmap in zip(segment[common].tolist(), bitmaps, strict=True):
            held[number] |= bitmap
        return held.ravel()

    def following(self, earlier: Numbers, pieces: Numbers, among: Bitmap) -> Runs:
        """The postings of `pieces` that follow one of `earlier`."""
        pieces, segment = self._within(pieces, among)
        starts, ends = self._pairs[pieces], self._pairs[pieces + 1]
        pairs = self._records(PAIR, self._pairs_at[segment], starts, ends)
        segment = segment.repeat(ends - starts)
        wanted = np.zeros(len(self._spaces), bool)
        wanted[earlier] = True
        before = self._first_piece.take(segment) + pairs["before"]
        require(_below(before, len(wanted)))
        kept = np.flatnonzero(wanted.take(before))
        return Runs(segment[kept], pairs["start"][kept], pairs["end"][kept])

    def places(self, runs: Runs, back: int) -> Numbers:
        """For each posting its text, and in the last byte the place that lies `back` before it."""
        postings, found = self._posted(runs)
        found <<= 8
        found |= postings["place"] - np.uint8(back % 256)
        return found

    def ids(self, texts: Numbers) -> Numbers:
        return np.asarray(self._firsts[texts // segments.SIZE] + texts % segments.SIZE)

    def families(self, texts: Bitmap) -> Numbers:
        owners = self._records(OWNER, self._owners_at, 0 * self._owners, self._owners)
        starts = np.arange(0, self.texts, segments.SIZE).repeat(self._owners) + owners["start"]
        require(_below(starts, self.texts))
        words, word = texts.view("<u8"), starts >> 6
        counts = np.bitwise_count(words).astype(np.int32)
        # How many of the texts come before each start, without a pass over every bit.
        before = _starts(counts).take(word)
        before += np.bitwise_count(words.take(word) & _BITS_BELOW.take(starts & 63))
        return np.asarray(owners["family"][np.diff(before, append=counts.sum()) > 0], np.int64)

    def _within(self, pieces: Numbers, among: Bitmap) -> tuple[Numbers, Numbers]:
        """Those in segments that have any of the texts, and their segments."""
        segment = self._first_piece.searchsorted(pieces, "right") - 1
        kept = among.view(np.uint64).reshape(len(self._firsts), -1).max(axis=1)[segment] > 0
        return pieces[kept], segment[kept]

    def _posted(self, runs: Runs) -> tuple[NDArray[np.void], Numbers]:
        """The postings, and their texts."""
        segment, starts, ends = runs
        postings = self._records(POSTING, self._postings_at[segment], starts, ends)
        texts = (segment * segments.SIZE).astype(np.int32).repeat(ends - starts)
        texts += postings["text"]
        require(texts.max(initial=0) < self.texts)
        return postings, texts

    def _records(
        self, kind: np.dtype[np.void], at: Numbers, starts: Numbers, ends: Numbers
    ) -> NDArray[np.void]:
        """Some runs, in order, of the lists that lie `at` bytes into the chunks."""
        if not len(at):
            return np.zeros(0, kind)
        starts, ends = (at + each * np.int64(kind.itemsize) for each in (starts, ends))
        require(starts[0] >= 0 and ends[-1] <= len(self._sums) * segments.CHUNK)
        require((starts < ends).all() and (ends[:-1] <= starts[1:]).all())
        apart = starts[1:] != ends[:-1]
        starts, ends = starts[np.append(True, apart)], ends[np.append(apart, True)]
        firsts = starts // segments.CHUNK
        counts = (ends - 1) // segments.CHUNK - firsts + 1
        chunks = distinct((firsts - _starts(counts)).repeat(counts) + np.arange(counts.sum()))
        unread = (firsts - chunks.searchsorted(firsts)) * segments.CHUNK
        runs = map(slice, (starts - unread).tolist(), (ends - unread).tolist())
        read = memoryview(self._chunks(chunks))
        return np.frombuffer(b"".join(map(read.__getitem__, runs)), kind)

    def _chunks(self, numbers: Numbers) -> bytes:
        segment = self._first_chunk.searchsorted(numbers, "right") - 1
        own = numbers - self._first_chunk[segment]
        data = self._read(self._firsts[segment].tolist(), own.tolist())
        require(len(data) == len(numbers) * segments.CHUNK)
        require(np.array_equal(segments.sums(data, segments.CHUNK), self._sums[numbers]))
        return data


def _below(numbers: Numbers, end: int) -> bool:
    return not len(numbers) or bool(numbers.min() >= 0 and numbers.max() < end)


def _starts(sizes: Sequence[int] | Numbers) -> Numbers:
    return np.asarray(np.cumsum(sizes) - sizes)


def distinct(ordered: Numbers) -> Numbers:
    """`np.unique` takes many times as long."""
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return ordered[first]
