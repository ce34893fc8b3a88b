"""Narrowing indexed texts to those that a search asks for, until reading the rest is quicker."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from workbench.store import segments
from workbench.store.lookup import Bitmap, Lookup, Part, Runs
from workbench.store.query import Query
from workbench.store.segments import Numbers

_MOST_STEPS = 48  # of a longer search, the rest is tested by reading
_FEW = 80  # runs of eight texts, which are quicker to read than to narrow further
_OVERLAP = 4  # how much rarer a pair must be to go first, if half of it is tested already
_HEAVY, _COUNTED = 0.1, 4  # the share from which it pays to count a few steps, and how many
_SAMPLED, _ENOUGH = 10, 6  # texts, and of how many the family must match to end the steps

Phrase = Sequence[Part]  # of neighbouring pieces


class _Step(NamedTuple):
    phrase: int  # its number in the search
    place: int
    parts: Phrase  # the one or two at that place

    @property
    def places(self) -> set[tuple[int, int]]:
        return {(self.phrase, self.place + n) for n in range(len(self.parts))}


class Reader(NamedTuple):
    """Each takes texts' ids, and gives the family of every one that passes."""

    matching: Callable[[Numbers], Numbers]
    in_matching_family: Callable[[Numbers], Numbers]


def families(lookup: Lookup, query: Query, reader: Reader) -> Numbers:
    found = _every_text(lookup)
    for _ in _narrow(lookup, _phrases(query), found):
        runs = np.flatnonzero(found != 0)
        if len(runs) <= _FEW:
            run, place = _bits(found, runs).nonzero()
            return reader.matching(lookup.ids(8 * runs[run] + place))
        runs = runs[np.arange(_SAMPLED) * len(runs) // _SAMPLED]
        sample = lookup.ids(8 * runs + _bits(found, runs).argmax(axis=1))
        if len(reader.in_matching_family(sample)) >= _ENOUGH:
            break
    return lookup.families(found) if found.any() else np.zeros(0, np.int64)


def _narrow(lookup: Lookup, phrases: Sequence[Phrase], found: Bitmap) -> Iterator[None]:
    """Clear texts from `found`, by the rarest parts first. It yields between two steps."""
    matching = cache(lookup.matching)
    agreed: dict[int, Numbers] = {}  # where the steps so far let each phrase start
    tested: set[tuple[int, int]] = set()

    @cache
    def following(step: _Step) -> Runs:
        return lookup.following(matching(step.parts[0]), matching(step.parts[1]), found)

    @cache
    def guessed(step: _Step) -> float:
        return prod(lookup.uses(matching(part)) / lookup.texts for part in step.parts)

    def counted(step: _Step) -> float:
        """Its postings for each text. Two words can go together far more often than by chance."""
        return following(step).size / lookup.texts if step.parts[1:] else guessed(step)

    def rarest(steps: list[_Step], share: Callable[[_Step], float]) -> list[_Step]:
        return sorted(steps, key=lambda s: share(s) * (_OVERLAP if s.places & tested else 1))

    due = [
        _Step(number, place, tuple(phrase[place : place + 2]))
        for number, phrase in enumerate(phrases)
        for place in range(max(len(phrase) - 1, 1))
    ][:_MOST_STEPS]
    while due := [step for step in due if not step.places <= tested]:
        if tested:
            yield
        step, *_ = best = rarest(due, guessed)[:_COUNTED]
        if counted(step) > _HEAVY:
            step = rarest(best, counted)[0]
        if len(step.parts) == 1:
            found &= lookup.holders(matching(step.parts[0]), found)
        else:
            starts = lookup.places(following(step), step.place)
            if tested:
                starts = _within(starts, found)
            if step.phrase in agreed:
                both = np.sort(np.concatenate([_within(agreed[step.phrase], found), starts]))
                starts = both[1:][both[1:] == both[:-1]]
            agreed[step.phrase] = starts
            found &= segments.bitmap(starts >> 8, lookup.texts)
        tested.update(step.places)


def _within(starts: Numbers, found: Bitmap) -> Numbers:
    left = np.unpackbits(found, bitorder="little").view(bool)
    blocks = np.array_split(starts, len(starts) // segments.SIZE + 1)  # as in `segments.bitmap`
    return np.concatenate([block.compress(left.take(block >> 8)) for block in blocks])


def negated(lookup: Lookup) -> Numbers:
    """Exactly the families that have a negation here, be it retired."""
    labels = lookup.matching(Part(segments.spelled_label(b"", b"")[0]))
    return lookup.families(lookup.holders(labels, _every_text(lookup)))


def _every_text(lookup: Lookup) -> Bitmap:
    return np.full(lookup.texts // 8, 255, np.uint8)


def _bits(found: Bitmap, runs: Numbers) -> Numbers:
    return np.unpackbits(found[runs, None], axis=1, bitorder="little")


def _phrases(query: Query) -> list[Phrase]:
    """A term that is a word's start needs no other test, nor does a start that others imply."""
    terms = dict.fromkeys(query.folded_terms)
    leading = [s for s in dict.fromkeys(query.starts) if any(t.startswith(s) for t in terms)]
    every = [_parts(term) for term in terms if term not in leading]
    implied = {start for start, then in pairwise(sorted(leading)) if then.startswith(start)}
    every += ([Part(start, starts_word=True)] for start in leading if start not in implied)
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
