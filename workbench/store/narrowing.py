"""Narrowing indexed texts to those that a search asks for, until reading the rest is quicker."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from workbench.store import segments
from workbench.store.lookup import Bitmap, Lookup, Part
from workbench.store.query import Query
from workbench.store.segments import Numbers

_MOST_STEPS = 48  # of a longer search, the rest is tested by reading
_FEW = 80  # runs of eight texts, which are quicker to read than to narrow further
_SAMPLED, _ENOUGH = 12, 5  # texts, and how many must match for further steps not to pay

Phrase = Sequence[Part]  # of neighbouring pieces


class _Step(NamedTuple):
    phrase: int  # its number in the search
    place: int
    parts: Phrase  # the one or two at that place


def families(lookup: Lookup, query: Query, read: Callable[[Numbers], Numbers]) -> Numbers:
    """`read` takes texts' ids, and gives the family of each that matches."""
    matching = cache(lookup.matching)

    def share(step: _Step) -> float:
        return float(np.prod([lookup.uses(matching(part)) / lookup.texts for part in step.parts]))

    steps = [
        _Step(number, place, phrase[place : place + 2])
        for number, phrase in enumerate(_phrases(query))
        for place in range(max(len(phrase) - 1, 1))
    ]
    found = _every_text(lookup)
    agreed: dict[int, Numbers] = {}  # where the steps so far let each phrase start
    tested: set[tuple[int, int]] = set()
    for step in sorted(steps[:_MOST_STEPS], key=share):
        places = {(step.phrase, step.place + n) for n in range(len(step.parts))}
        if places <= tested:
            continue
        if tested:
            runs = np.flatnonzero(found != 0)
            if len(runs) <= _FEW:
                run, place = _bits(found, runs).nonzero()
                return read(lookup.ids(8 * runs[run] + place))
            runs = runs[np.arange(_SAMPLED) * len(runs) // _SAMPLED]
            if len(read(lookup.ids(8 * runs + _bits(found, runs).argmax(axis=1)))) >= _ENOUGH:
                break
        tested |= places
        pieces = list(map(matching, step.parts))
        if len(pieces) == 1:
            found = lookup.holders(pieces[0], found)
            continue
        starts = lookup.following(pieces[0], pieces[1], found, step.place)
        if step.phrase in agreed:
            both = np.sort(np.concatenate([agreed[step.phrase], starts]))
            starts = both[1:][both[1:] == both[:-1]]
        agreed[step.phrase] = starts
        found &= segments.bitmap(starts >> 8, lookup.texts)
    return lookup.families(found) if found.any() else np.zeros(0, np.int64)


def negated(lookup: Lookup) -> Numbers:
    """Exactly the families that have a negation here, be it retired."""
    labels = lookup.matching(Part(segments.spelled_label(b"", b"")[0]))
    return lookup.families(lookup.holders(labels, _every_text(lookup)))


def _every_text(lookup: Lookup) -> Bitmap:
    return np.full(lookup.texts // 8, 255, np.uint8)


def _bits(found: Bitmap, runs: Numbers) -> Numbers:
    return np.unpackbits(found[runs, None], axis=1, bitorder="little")


def _phrases(query: Query) -> list[Phrase]:
    """A term that is a word's start needs no other test, nor does a start within a term."""
    terms = dict.fromkeys(query.folded_terms)
    leading = [s for s in dict.fromkeys(query.starts) if any(t.startswith(s) for t in terms)]
    every = [_parts(term) for term in terms if term not in leading]
    every += ([Part(start, starts_word=True)] for start in leading)
    if query.labelled:
        label = segments.spelled_label((query.type or "").encode(), (query.scope or "").encode())
        every.append([Part(label if query.type else label[1:])])
    return [phrase for phrase in every if phrase]


def _parts(term: str) -> Phrase:
    if " " not in term:
        return [Part(term)] if term else []
    first, *whole, last = term.split(" ")
    parts = [first and f"{first} ", *(f" {piece} " for piece in whole), last and f" {last}"]
    return [Part(part) for part in parts if part]
