"""A segment of the text index: where each piece stands in up to 65,536 texts.

A piece is what lies between two spaces, folded, with its punctuation, and with a NUL where its text
starts or ends. Any term is the end of one piece, some whole ones and the start of another, so the
index can tell which texts hold it. A text's type and scope are one more piece, in capitals, which
folding leaves nowhere else.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.store.folding import folded

SIZE = 1 << 16  # texts
HEAD, _OWNERS, _FIRST_BITMAP = range(3)  # the numbers of a segment's parts; chunks follow
# Bytes that no UTF-8 has: around each text, between labels, and between a type and a scope.
_EDGE, _BREAK, WITHIN_LABEL = b"\xfe", b"\xff", b"\xfd"
BETWEEN_TEXTS, BETWEEN_LABELS = b" ".join([_EDGE, _BREAK, _EDGE]), _BREAK

_POSTING = np.dtype([("text", "<u2"), ("place", "u1")])  # a place wraps, which loses no text
_PAIR = np.dtype([("before", "<u4"), ("start", "<u4"), ("end", "<u4")])  # and their postings
_CHUNK = 5360  # bytes, a third of a page; SQLite cannot seek in a long value
_COMMON = 1500  # postings, from which a piece also has a bitmap of its texts
_MOST_STEPS = 48  # of a longer search, the rest is tested by reading
_FEW = 24  # runs of eight texts, which are quicker to read than to narrow further

Numbers = NDArray[np.integer[Any]]
Bitmap = NDArray[np.uint64]  # of a segment's texts
Phrase = Sequence[re.Pattern[str]]  # what each of some neighbouring pieces must hold


class Texts(NamedTuple):
    offsets: Numbers  # of their ids within the segment
    families: Numbers
    joined: bytes
    labels: bytes


class Step(NamedTuple):
    phrase: int  # its number in the search
    place: int
    parts: Phrase  # the one or two at that place

    @property
    def places(self) -> set[tuple[int, int]]:
        return {(self.phrase, self.place + n) for n in range(len(self.parts))}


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
    """The parts: the pieces, the texts' families, bitmaps, and in chunks, postings and pairs."""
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
    stream = ranks.take(stream)
    order, pairs, pair_bounds = _by_pair(stream, len(pieces))
    holders = np.concatenate(holding).take(order)
    postings = np.empty(len(stream), _POSTING)
    postings["text"], postings["place"] = holders, order.astype(np.uint8)

    bounds = np.cumsum([0, *map(counts.__getitem__, pieces)])
    spaces = np.cumsum([0, *(len(piece) + 1 for piece in pieces)])
    common = sum(times >= _COMMON for times in counts.values())
    runs = np.flatnonzero(np.diff(owners, prepend=-1))
    body = postings.tobytes() + pairs.tobytes()
    head = _packed([len(bounds), common], bounds, pair_bounds, spaces)
    return [
        head + " ".join(["", *pieces, ""]).encode(),
        _packed(runs, owners[runs]),
        *(_bitmap(holders[bounds[n] : bounds[n + 1]]).tobytes() for n in range(common)),
        *(body[start : start + _CHUNK] for start in range(0, len(body), _CHUNK)),
    ]


def _by_pair(stream: Numbers, pieces: int) -> tuple[Numbers, NDArray[np.void], Numbers]:
    """The order by piece and then by the piece before; its runs; and each piece's first run."""
    before = np.roll(stream, 1)
    order = np.lexsort([before, stream])
    stream, before = stream.take(order), before.take(order)
    starts = np.ones(len(order), bool)
    starts[1:] = (stream[1:] != stream[:-1]) | (before[1:] != before[:-1])
    pairs = np.empty(np.count_nonzero(starts), _PAIR)
    pairs["before"], pairs["start"] = before[starts], np.flatnonzero(starts)
    pairs["end"] = np.append(pairs["start"], len(order))[1:]
    return order, pairs, stream[starts].searchsorted(np.arange(pieces + 1))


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


def _bitmap(texts: Numbers) -> Bitmap:
    held = np.zeros(SIZE, bool)
    held[texts.astype(np.intp, copy=False)] = True
    return np.packbits(held).view(np.uint64)


def _every_text() -> Bitmap:
    return ~np.zeros(SIZE // 64, np.uint64)


class Segment:
    def __init__(self, head: bytes, read: Callable[[Sequence[int]], bytes]) -> None:
        """`read` joins the parts that have the given numbers."""
        size, self._common = np.frombuffer(head, "<u4", 2).tolist()
        lists = np.frombuffer(head, "<u4", 3 * size, 8).reshape(3, size)
        self._bounds, self._pair_bounds, self._spaces = lists
        self._pieces, self._read = head[8 + lists.nbytes :].decode(), read
        self._matches: dict[re.Pattern[str], Numbers] = {}

    def plan(self, phrases: Sequence[Phrase]) -> list[Step]:
        """Steps that together test every part. Each is the one that leaves fewest texts here."""
        steps = [
            Step(number, place, tuple(phrase[place : place + 2]))
            for number, phrase in enumerate(phrases)
            for place in range(max(len(phrase) - 1, 1))
        ]
        passing = {step: self._passing(step, {}) for step in steps[:_MOST_STEPS]}
        found, plan, tested = _every_text(), [], set[tuple[int, int]]()
        while passing:
            left = {step: np.bitwise_count(found & own).sum() for step, own in passing.items()}
            plan.append(min(left, key=left.__getitem__))
            found &= passing[plan[-1]]
            tested |= plan[-1].places
            passing = {step: own for step, own in passing.items() if not step.places <= tested}
        return plan

    def having(self, plan: Sequence[Step]) -> tuple[Numbers, bool]:
        """The offsets of the texts that pass, and whether they are a few yet to be read."""
        found, agreed, few = _every_text(), dict[int, Numbers](), False
        for step in plan:
            found &= self._passing(step, agreed)
            if few := np.count_nonzero(found.view(np.uint8)) <= _FEW:
                break
        return np.flatnonzero(np.unpackbits(found.view(np.uint8)).view(bool)), bool(few)

    def families(self, offsets: Numbers) -> Numbers:
        runs, owners = np.frombuffer(self._read([_OWNERS]), "<u4").reshape(2, -1)
        return owners[np.diff(offsets.searchsorted(runs), append=len(offsets)) > 0]

    def _passing(self, step: Step, agreed: dict[int, Numbers]) -> Bitmap:
        """`agreed` holds where the steps so far let each phrase start."""
        pieces = list(map(self._matching, step.parts))
        if len(pieces) == 1:
            return self._holders(pieces[0])
        starts = self._after(pieces[0], pieces[1], step.place)
        if step.phrase in agreed:
            both = np.sort(np.concatenate([agreed[step.phrase], starts]))
            starts = both[1:][both[1:] == both[:-1]]
        agreed[step.phrase] = starts
        return _bitmap(starts >> 8)

    def _matching(self, part: re.Pattern[str]) -> Numbers:
        """The numbers of the pieces, in order."""
        if part not in self._matches:
            at = np.array([match.start() for match in part.finditer(self._pieces)], np.uint32)
            after = dict.fromkeys(self._spaces.searchsorted(at, "right").tolist())
            self._matches[part] = np.array(list(after), np.intp) - 1
        return self._matches[part]

    def _holders(self, pieces: Numbers) -> Bitmap:
        first_rare = pieces.searchsorted(self._common)
        rare = pieces[first_rare:]
        held = _bitmap(self._records(_POSTING, self._bounds[rare], self._bounds[rare + 1])["text"])
        if first_rare:
            read = self._read((_FIRST_BITMAP + pieces[:first_rare]).tolist())
            held |= np.bitwise_or.reduce(np.frombuffer(read, np.uint64).reshape(first_rare, -1))
        return held

    def _after(self, earlier: Numbers, pieces: Numbers, back: int) -> Numbers:
        """Where `pieces` follow one of `earlier`: the text, and in the last byte a place."""
        skip = int(self._bounds[-1]) * _POSTING.itemsize
        pairs = self._records(_PAIR, self._pair_bounds[pieces], self._pair_bounds[pieces + 1], skip)
        wanted = np.zeros(len(self._bounds), bool)
        wanted[earlier] = True
        pairs = pairs[wanted[pairs["before"]]]
        postings = self._records(_POSTING, pairs["start"], pairs["end"])
        return postings["text"].astype(np.int32) << 8 | postings["place"] - np.uint8(back % 256)

    def _records(
        self, kind: np.dtype[np.void], starts: Numbers, ends: Numbers, skip: int = 0
    ) -> NDArray[np.void]:
        """Some runs of the list that lies `skip` bytes into the chunks."""
        spans: list[list[int]] = []  # of bytes
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            start, end = skip + start * kind.itemsize, skip + end * kind.itemsize
            if spans and spans[-1][1] == start:
                spans[-1][1] = end
            elif start < end:
                spans.append([start, end])
        chunks = sorted({n for a, b in spans for n in range(a // _CHUNK, (b - 1) // _CHUNK + 1)})
        read = memoryview(self._read([_FIRST_BITMAP + self._common + n for n in chunks]))
        unread = {chunk: (chunk - place) * _CHUNK for place, chunk in enumerate(chunks)}
        own = [read[a - unread[a // _CHUNK] : b - unread[a // _CHUNK]] for a, b in spans]
        return np.frombuffer(b"".join(own), kind)
