"""A segment of the text index: where each piece stands in a run of texts.

A piece is what lies between two spaces, folded, with its punctuation, and with a NUL where its text
starts or ends. Any term is the end of one piece, some whole ones and the start of another, so the
index can tell which texts hold it. A negation's type and scope are one more piece, in capitals,
which folding leaves nowhere else.

A segment is a head and a body of equal chunks. The body holds, end to end: a bitmap of texts for
each common piece, the postings, the pairs, and the texts' families.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.store.folding import folded
from workbench.store.numbering import Numbering

CHUNK = 8128  # bytes, of which two fill a page; SQLite cannot seek in a long value
SIZE = 8 * CHUNK  # texts, so that a bitmap is a chunk
# Bytes that no UTF-8 has: around each text, between labels, and between a type and a scope.
_EDGE, _BREAK, WITHIN_LABEL = b"\xfe", b"\xff", b"\xfd"
NO_LABEL = _EDGE
BETWEEN_TEXTS, BETWEEN_LABELS = b" ".join([_EDGE, _BREAK, _EDGE]), _BREAK

POSTING = np.dtype([("text", "<u2"), ("place", "u1")])  # a place wraps, which loses no text
PAIR = np.dtype([("before", "<i4"), ("start", "<i4"), ("end", "<i4")])  # and their postings
OWNER = np.dtype([("start", "<u2"), ("family", "<u4")])  # of the texts from there on
_COMMON = 2000  # postings, from which a piece also has a bitmap
_FACTS = 6  # numbers at the start of a head

Numbers = NDArray[np.integer[Any]]


class DamageError(Exception):
    """A part is not as Earmark writes it."""


def require(sound: object) -> None:
    if not sound:
        raise DamageError


class Texts(NamedTuple):
    offsets: Numbers  # of their ids within the segment
    families: Numbers
    joined: bytes
    labels: bytes


class Head(NamedTuple):
    first: int  # id
    last: int
    common: int  # pieces, which come first
    owners: int
    sums: Numbers  # of each chunk
    # These three have an entry for each piece, and one for the end.
    postings: Numbers
    pairs: Numbers
    spaces: Numbers
    pieces: bytes | memoryview  # with a space at each of `spaces`

    def packed(self) -> bytes:
        facts = [self.first, self.last, self.common, self.owners, len(self.sums), len(self.spaces)]
        data = b"".join(
            [
                np.array([*facts, *self.sums.tolist()], "<u8").tobytes(),
                np.array([self.postings, self.pairs, self.spaces], "<i4").tobytes(),
                self.pieces,
            ]
        )
        data += bytes(-len(data) % 8)
        return data + _seal(data)

    @classmethod
    def unpacked(cls, stored: bytes) -> "Head":
        data = memoryview(stored)
        try:
            require(data[-8:] == _seal(data[:-8]))
            *facts, chunks, size = np.frombuffer(data, "<i8", _FACTS).tolist()
            sums = np.frombuffer(data, "<u8", chunks, 8 * _FACTS)
            lists = np.frombuffer(data, "<i4", 3 * size, 8 * (_FACTS + chunks)).reshape(3, size)
            start = 8 * (_FACTS + chunks) + lists.nbytes
            head = cls._make([*facts, sums, *lists, data[start : start + int(lists[2, -1]) + 1]])
        except (ValueError, IndexError, OverflowError) as error:
            raise DamageError from error
        require(head.first % SIZE == 0 and 0 <= head.last - head.first < SIZE)
        require(not lists[:, 0].any() and head._fills_its_chunks())
        return head

    def _fills_its_chunks(self) -> bool:
        records = ((POSTING, self.postings[-1]), (PAIR, self.pairs[-1]), (OWNER, self.owners))
        sizes = [self.common * CHUNK, *(kind.itemsize * int(many) for kind, many in records)]
        return min(sizes) >= 0 and 0 <= len(self.sums) * CHUNK - sum(sizes) < CHUNK


def sums(data: bytes | memoryview, size: int) -> Numbers:
    """A checksum for each `size` bytes. A CRC would take a fifth of a search's time."""
    return np.asarray(np.frombuffer(data, "<u8").reshape(-1, size // 8).sum(axis=1))


def _seal(data: bytes | memoryview) -> bytes:
    return (~sums(data, len(data))).astype("<u8").tobytes()  # inverted, so that zeros fail


def spelled_label(type_: bytes, scope: bytes) -> str:
    return f"L{type_.hex().upper()}X{scope.hex().upper()}"


def build(first: int, last: int, slices: Iterable[Texts]) -> tuple[Head, list[bytes]]:
    numbering, families = Numbering(), np.zeros(SIZE, np.uint32)
    streams, holding = [np.zeros(0, np.uint32)], [np.zeros(0, np.uint16)]
    for texts in slices:
        stream = numbering.of(b"".join([_BREAK, b" ", _EDGE, texts.joined, _EDGE]))
        breaks = np.flatnonzero(stream == stream[0])
        stream[breaks] = list(map(numbering.known.__getitem__, texts.labels.split(_BREAK)))
        streams.append(stream)
        holding.append(texts.offsets.astype(np.uint16).repeat(np.diff(breaks, append=len(stream))))
        families[texts.offsets] = texts.families
    stream = np.concatenate(streams)

    spelled, counts = list(map(_spelling, numbering.known)), Counter[str]()
    for piece, times in zip(spelled, np.bincount(stream).tolist(), strict=True):
        counts[piece] += times
    pieces = sorted(counts, key=lambda piece: (counts[piece] < _COMMON, _shelf(piece)))
    rank = {piece: place for place, piece in enumerate(pieces)}
    ranks = np.array([rank[piece] for piece in spelled], np.min_scalar_type(len(pieces)))
    stream = ranks.take(stream)
    order, pairs, pair_bounds = _by_pair(stream, len(pieces))
    holders = np.concatenate(holding).take(order)
    postings = np.empty(len(stream), POSTING)
    postings["text"], postings["place"] = holders, order.astype(np.uint8)

    bounds = np.cumsum([0, *map(counts.__getitem__, pieces)])
    common = sum(times >= _COMMON for times in counts.values())
    bitmaps = [bitmap(holders[bounds[n] : bounds[n + 1]], SIZE) for n in range(common)]
    starts = np.flatnonzero(np.diff(families, prepend=-1))
    owners = np.empty(len(starts), OWNER)
    owners["start"], owners["family"] = starts, families[starts]
    body = b"".join(each.tobytes() for each in [*bitmaps, postings, pairs, owners])
    body += bytes(-len(body) % CHUNK)
    listed = " ".join(["", *pieces, ""]).encode()
    spaces = np.flatnonzero(np.frombuffer(listed, np.uint8) == ord(" "))
    head = Head(
        first, last, common, len(owners), sums(body, CHUNK), bounds, pair_bounds, spaces, listed
    )
    return head, [body[start : start + CHUNK] for start in range(0, len(body), CHUNK)]


def bitmap(texts: Numbers, size: int) -> NDArray[np.uint8]:
    held = np.zeros(size, bool)
    for start in range(0, len(texts), SIZE):  # a large copy would cost more than the rest
        held[texts[start : start + SIZE].astype(np.intp)] = True
    return np.packbits(held, bitorder="little")


def _by_pair(stream: Numbers, pieces: int) -> tuple[Numbers, NDArray[np.void], Numbers]:
    """The order by piece and then by the piece before; its runs; and each piece's first run."""
    before = np.roll(stream, 1)
    order = np.lexsort([before, stream])
    stream, before = stream.take(order), before.take(order)
    starts = np.ones(len(order), bool)
    starts[1:] = (stream[1:] != stream[:-1]) | (before[1:] != before[:-1])
    pairs = np.empty(np.count_nonzero(starts), PAIR)
    pairs["before"], pairs["start"] = before[starts], np.flatnonzero(starts)
    pairs["end"] = np.append(pairs["start"], len(order))[1:]
    return order, pairs, stream[starts].searchsorted(np.arange(pieces + 1))


def _spelling(piece: bytes) -> str:
    type_, within, scope = piece.partition(WITHIN_LABEL)
    if within:
        return spelled_label(type_, scope)
    return folded(piece.replace(_EDGE, b"\0").decode(errors="replace"))


def _shelf(piece: str) -> tuple[str, str]:
    """Pieces that are asked for together lie together: those with a comma, those of one prefix."""
    piece = piece.strip("\0")
    return "" if piece[-1:].isalnum() else piece[-1:], piece
