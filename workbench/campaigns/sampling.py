"""Seeded choices that depend on content alone, not on row order or Python's version."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from workbench.campaigns.design import PROPORTIONAL, UNSTRATIFIED, Design
from workbench.ids import content_id

T = TypeVar("T")


def fraction(*parts: str) -> float:
    """A number in [0, 1) that follows from `parts` and looks random."""
    return int(content_id(*parts), 16) / 2**64


def draw(candidates: Iterable[T], count: int, salt: str, name: Callable[[T], str]) -> list[T]:
    """A simple random sample, which a larger `count` extends."""
    return heapq.nsmallest(count, candidates, key=lambda c: content_id("draw", salt, name(c)))


def stratified(
    candidates: Iterable[T],
    design: Design,
    name: Callable[[T], str],
    stratum: Callable[[T], object],
) -> list[T]:
    """A random sample of each stratum, interleaved so that every prefix is stratified too."""
    seed, sizes = str(design.seed), Counter[object]()
    if design.allocation == UNSTRATIFIED:
        return draw(candidates, design.items, seed, name)
    kept: dict[object, list[tuple[int, int, T]]] = defaultdict(list)
    for number, candidate in enumerate(candidates):
        sizes[label := stratum(candidate)] += 1
        entry = -int(content_id("draw", seed, name(candidate)), 16), number, candidate
        push = heapq.heappush if len(kept[label]) < design.items else heapq.heappushpop
        push(kept[label], entry)
    turns = []
    for label, entries in kept.items():
        # The random start gives a stratum whose quota is under one item its fair chance.
        start = fraction("start", seed, repr(label))
        weight = sizes[label] if design.allocation == PROPORTIONAL else 1
        for rank, (_, number, candidate) in enumerate(sorted(entries, reverse=True)):
            turns.append(((rank + start) / weight, number, candidate))
    return [candidate for _, _, candidate in heapq.nsmallest(design.items, turns)]


def shuffled(values: Iterable[T], salt: str, name: Callable[[T], str]) -> list[T]:
    return sorted(values, key=lambda value: content_id("shuffle", salt, name(value)))
