"""Seeded choices that depend on content alone, not on row order or Python's version."""

import heapq
from collections.abc import Callable, Iterable
from typing import TypeVar

from workbench.ids import content_id

T = TypeVar("T")


def draw(candidates: Iterable[T], count: int, seed: int, name: Callable[[T], str]) -> list[T]:
    """A simple random sample, which a larger `count` extends."""
    return heapq.nsmallest(count, candidates, key=lambda c: content_id("draw", str(seed), name(c)))


def shuffled(values: Iterable[T], salt: str, name: Callable[[T], str]) -> list[T]:
    return sorted(values, key=lambda value: content_id("shuffle", salt, name(value)))
