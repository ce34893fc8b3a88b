"""A segment of the text index: where each piece stands in up to 65,536 texts.

A piece is what lies between two spaces, folded, with its punctuation, and with a NUL where its text
starts or ends. Any term is the end of one piece, some whole ones and the start of another, so the
index can tell which texts hold it. A text's type and scope are one more piece, in capitals, which
folding leaves nowhere else.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.store.folding import folded

SIZE = 1 << 16  # texts
HEAD, _OWNERS, _FIRST_BITMAP = range(3)  # the numbers of a segment's parts; postings follow
# Bytes that no UTF-8 has: around each text, between labels, and between a type and a scope.
_EDGE, _BREAK, WITHIN_LABEL = b"\xfe", b"\xff", b"\xfd"
BETWEEN_TEXTS, BETWEEN_LABELS = b" ".join([_EDGE, _BREAK, _EDGE]), _BREAK

_POSTING = np.dtype([("text", "<u2"), ("place", "u1")])  # a place wraps, which loses no text
_CHUNK = 2680 * _POSTING.itemsize  # bytes, half a page; SQLite cannot seek in a long value
_COMMON = 1500  # postings, from which a piece also has a bitmap of its texts
_FEW = 16  # texts, which are quicker to read than to narrow further

Numbers = NDArray[np.integer[Any]]
Phrase = Sequence[re.Pattern[str]]  # what each of some neighbouring pieces must hold


class Texts(NamedTuple):
    offsets: Numbers  # of their ids within the segment
    families: Numbers
    joined: bytes
    labels: bytes


def term(text: str) -> Phrase:
    """A folded text, anywhere."""
    if " " not in text:
        return [re.compile(re.escape(text))] if text else []
    first, *whole, last = map(re.escape, text.split(" "))
    parts = [first and f"{first}(?= )", *(f" {piece}(?= )" for piece in whole), last and f" {last}"]
    return [re.compile(part) for part in parts if part]


def word_start(start: str) -> Phrase:
    # The literal comes first, since `re` then finds it many times faster.
    return [re.compile(rf"{re.escape(start)}(?<![^\W_].{{{len(start)}}})")]


def label(type_: str | None, scope: str | None) -> Phrase:
    names = (name.encode().hex().upper() if name else "[0-9A-F]*" for name in (type_, scope))
    return [re.compile(f"L{'X'.join(names)}(?= )")]


def build(slices: Iterable[Texts]) -> list[bytes]:
    """The parts: the pieces, the texts' families, bitmaps, and postings in the pieces' order."""
    numbered: dict[bytes, int] = defaultdict(count(1).__next__, {_BREAK: 0})
    owners = np.zeros(SIZE, np.uint32)
    streams, holding = [np.zeros(0, np.uint32)], [np.zeros(0, np.uint16)]
    for texts in slices:
        split = b"".join([_BREAK, b" ", _EDGE, texts.joined, _EDGE]).split(b" ")
        stream = np.fromiter(map(numbered.__getitem__, split), np.uint32, len(split))
        breaks = np.flatnonzero(stream == 0)
        stream[breaks] = list(map(numbered.__getitem__, texts.labels.split(_BREAK)))
        streams.append(stream)
        holding.append(texts.offsets.astype(np.uint16).repeat(np.diff(breaks, append=len(split))))
        owners[texts.offsets] = texts.families
    stream = np.concatenate(streams)

    spelled, counts = list(map(_spelling, numbered)), Counter[str]()
    for piece, times in zip(spelled, np.bincount(stream, minlength=1).tolist(), strict=True):
        counts[piece] += times
    pieces = sorted(counts, key=lambda piece: (counts[piece] < _COMMON, _shelf(piece)))
    rank = {piece: place for place, piece in enumerate(pieces)}
    ranks = np.array([rank[piece] for piece in spelled], np.min_scalar_type(len(pieces)))
    order = np.argsort(ranks.take(stream), kind="stable")
    holders = np.concatenate(holding).take(order)
    postings = np.empty(len(stream), _POSTING)
    postings["text"], postings["place"] = holders, order.astype(np.uint8)

    bounds = np.cumsum([0, *map(counts.__getitem__, pieces)])
    spaces = np.cumsum([0, *(len(piece) + 1 for piece in pieces)])
    common = sum(times >= _COMMON for times in counts.values())
    runs = np.flatnonzero(np.diff(owners, prepend=-1))
    body = postings.tobytes()
    return [
        _packed([len(bounds), common], bounds, spaces) + " ".join(["", *pieces, ""]).encode(),
        _packed(runs, owners[runs]),
        *(_bitmap(holders[bounds[n] : bounds[n + 1]]).tobytes() for n in range(common)),
        *(body[start : start + _CHUNK] for start in range(0, len(body), _CHUNK)),
    ]


def _spelling(piece: bytes) -> str:
    if WITHIN_LABEL in piece:
        return "L" + "X".join(name.hex().upper() for name in piece.split(WITHIN_LABEL))
    return folded(piece.replace(_EDGE, b"\0").decode(errors="replace"))


def _shelf(piece: str) -> tuple[str, str]:
    """Pieces that are asked for together lie together: those with a comma, those of one prefix."""
    piece = piece.strip("\0")
    return "" if piece[-1:].isalnum() else piece[-1:], piece


def _packed(*lists: ArrayLike) -> bytes:
    return np.concatenate(lists).astype("<u4").tobytes()


def _bitmap(texts: Numbers) -> NDArray[np.uint8]:
    held = np.zeros(SIZE, bool)
    held[texts.astype(np.intp, copy=False)] = True
    return np.packbits(held)


class Segment:
    def __init__(self, head: bytes, read: Callable[[Sequence[int]], bytes]) -> None:
        """`read` joins the parts that have the given numbers."""
        size, self._common = np.frombuffer(head, "<u4", 2).tolist()
        self._bounds, self._spaces = np.frombuffer(head, "<u4", 2 * size, 8).reshape(2, size)
        self._pieces, self._read = head[8 + 8 * size :].decode(), read
        self._matches: dict[re.Pattern[str], Numbers] = {}

    def cost(self, phrase: Phrase) -> tuple[bool, int]:
        """Places are compared last, and the rarest piece goes first."""
        return len(phrase) > 1, min(map(self._count, phrase))

    def having(self, phrases: Sequence[Phrase]) -> tuple[Numbers, bool]:
        """The offsets of the texts with every phrase, and whether they are a few yet to be read."""
        found = np.full(SIZE // 8, 255, np.uint8)
        for phrase in phrases:
            for bitmap in self._narrowing(phrase, found):
                found &= bitmap
                if np.count_nonzero(found) <= _FEW:
                    return np.flatnonzero(np.unpackbits(found).view(bool)), True
        return np.flatnonzero(np.unpackbits(found).view(bool)), False

    def families(self, offsets: Numbers) -> Numbers:
        runs, owners = np.frombuffer(self._read([_OWNERS]), "<u4").reshape(2, -1)
        return owners[np.diff(offsets.searchsorted(runs), append=len(offsets)) > 0]

    def _narrowing(self, phrase: Phrase, found: NDArray[np.uint8]) -> Iterator[NDArray[np.uint8]]:
        """Bitmaps that each hold all the texts of `found` with the phrase; the last no others."""
        if len(phrase) == 1:
            yield self._holders(self._matching(phrase[0]))
            return
        for part in phrase:  # these cost little, and often leave nothing to compare
            if (pieces := self._matching(part)).max(initial=0) < self._common:
                yield self._holders(pieces)
        agreed = None  # where the phrase may start: the text's offset, and in the last byte a place
        for step, part in sorted(enumerate(phrase), key=lambda each: self._count(each[1])):
            postings = self._postings(self._matching(part))
            kept = np.flatnonzero(np.unpackbits(found).view(bool).take(postings["text"]))
            starts = postings["text"][kept].astype(np.int32) << 8
            starts |= postings["place"][kept] - np.uint8(step % 256)
            if agreed is not None:
                both = np.sort(np.concatenate([agreed, starts]))
                starts = both[1:][both[1:] == both[:-1]]
            agreed = starts
            yield _bitmap(agreed >> 8)

    def _matching(self, part: re.Pattern[str]) -> Numbers:
        """The numbers of the pieces, in order."""
        if part not in self._matches:
            at = np.array([match.start() for match in part.finditer(self._pieces)], np.uint32)
            pieces = self._spaces.searchsorted(at, "right") - 1
            self._matches[part] = np.array(list(dict.fromkeys(pieces.tolist())), np.intp)
        return self._matches[part]

    def _count(self, part: re.Pattern[str]) -> int:
        pieces = self._matching(part)
        return int((self._bounds[pieces + 1] - self._bounds[pieces]).sum())

    def _holders(self, pieces: Numbers) -> NDArray[np.uint8]:
        first_rare = pieces.searchsorted(self._common)
        held = _bitmap(self._postings(pieces[first_rare:])["text"])
        if first_rare:
            read = self._read((_FIRST_BITMAP + pieces[:first_rare]).tolist())
            held |= np.bitwise_or.reduce(np.frombuffer(read, np.uint8).reshape(first_rare, -1))
        return held

    def _postings(self, pieces: Numbers) -> NDArray[np.void]:
        spans: list[list[int]] = []  # of bytes; neighbours are joined
        for start, end in zip(*self._bounds[[pieces, pieces + 1],].tolist(), strict=True):
            if not spans or spans[-1][1] != start * _POSTING.itemsize:
                spans.append([start * _POSTING.itemsize, 0])
            spans[-1][1] = end * _POSTING.itemsize
        chunks = sorted({n for a, b in spans for n in range(a // _CHUNK, (b - 1) // _CHUNK + 1)})
        read = memoryview(self._read([_FIRST_BITMAP + self._common + n for n in chunks]))
        skipped = {chunk: (chunk - place) * _CHUNK for place, chunk in enumerate(chunks)}
        own = [read[a - skipped[a // _CHUNK] : b - skipped[a // _CHUNK]] for a, b in spans if a < b]
        return np.frombuffer(b"".join(own), _POSTING)
