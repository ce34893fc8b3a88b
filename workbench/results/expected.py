"""The pairs that `measure` will make once their clips exist, so that cells can count them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.prompts.model import KIND_TITLES
from workbench.results import pairing
from workbench.results.prompt_index import CHUNK, Prompts
from workbench.results.values import Ids
from workbench.results.view import View
from workbench.store import pair_values

SAME, DIFFERENT, UNSEEDED = 1, 0, -1  # how the seeds of a pair's clips stand to each other


class Unmade(NamedTuple):
    """Prompt B of each pair that lacks a clip, once for each such pair."""

    relation: str
    seeds: int
    failed: Ids
    waiting: Ids


def _of_groups(groups: Prompts) -> Iterator[tuple[str, Ids, Ids]]:
    ids = groups.ids()
    ids = ids[np.argsort(groups.family_of[ids], kind="stable")]
    families = groups.family_of[ids]
    linked = families[:-1] == families[1:]
    yield pairing.PERTURBATION, ids[:-1][linked], ids[1:][linked]
    _, starts, steps = np.unique(families, return_index=True, return_counts=True)
    yield pairing.LADDER_ENDS, ids[starts][steps > 2], ids[starts + steps - 1][steps > 2]


def _links(view: View) -> Iterator[tuple[str, Ids | None, Ids]]:
    """(relation, prompts A or None for the recordings, prompts B)."""
    prompts = view.admitted
    yield from _of_groups(prompts.of_kind(*KIND_TITLES))
    positives = prompts.of_kind("positive").ids()
    positive_of = np.zeros(prompts.family_of.max() + 1, "i4")
    positive_of[prompts.family_of[positives]] = positives
    captions = prompts.of_families(prompts.family_of[positives])
    edits = {"negation": pairing.POSITIVE_NEGATIVE, "omission": pairing.POSITIVE_OMISSION}
    for kind, relation in edits.items():
        edited = captions.of_kind(kind).ids()
        yield relation, positive_of[prompts.family_of[edited]], edited
    recorded = prompts.of_families(pair_values.recorded_families(view.study))
    yield pairing.ORIGINAL_POSITIVE, None, recorded.of_kind("positive").ids()
    yield pairing.ORIGINAL_NEGATIVE, None, recorded.of_kind("negation").ids()


def _clips(progress: NDArray[Any]) -> Ids:
    planned: Ids = progress["made"] + progress["failed"] + progress["waiting"]
    return planned


class Expected:
    """Tell it of one system's pairs, then ask for the rest."""

    def __init__(self, view: View, system_id: int) -> None:
        self._view, self._progress = view, view.progress[system_id]
        size = len(self._progress)
        self._made: dict[tuple[str, int], Ids] = defaultdict(lambda: np.zeros(size, "i2"))

    def count(self, relation: str, seeds: int, prompt_ids: Ids) -> None:
        ids, pairs = np.unique(prompt_ids, return_counts=True)
        self._made[relation, seeds][ids] += pairs

    def unmade(self) -> Iterator[Unmade]:
        for relation, a, b in _links(self._view):
            for start in range(0, len(b), CHUNK):
                part = slice(start, start + CHUNK)
                yield from self._unmade(relation, None if a is None else a[part], b[part])

    def _unmade(self, relation: str, a: Ids | None, b: Ids) -> Iterator[Unmade]:
        second = self._progress[b]
        first = second if a is None else self._progress[a]
        # What is made but not kept was left out because another system lacks it.
        wanted = self._view.prompts.held[b] | (first["made"] == 0) | (second["made"] == 0)
        planned = _clips(second) * (wanted & (_clips(first) > 0))
        if a is None:
            failed, due = second["failed"], {UNSEEDED: planned}
        else:
            failed = first["failed"] + second["failed"]
            same, crossed = (self._made[relation, seeds][b] for seeds in (SAME, DIFFERENT))
            seeds_unknown = (crossed > 0) & (same == 0) & (failed == 0)
            due = {SAME: planned * ~seeds_unknown, DIFFERENT: planned * (planned > 1)}
        for seeds, pairs in due.items():
            lacking = np.maximum(pairs - self._made[relation, seeds][b], 0)
            broken = np.minimum(failed, lacking)
            yield Unmade(relation, seeds, b.repeat(broken), b.repeat(lacking - broken))
