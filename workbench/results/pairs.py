"""One system's pairs as columns, a few dozen bytes a pair, from which every cell is cut."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.prompts.model import KIND_TITLES, SCOPES
from workbench.results import metrics, pairing
from workbench.results.conditions import UNLABELLED, Condition
from workbench.results.evidence import MOST_EXAMPLES, Evidence, Example
from workbench.results.metric import PAIR, Metric
from workbench.results.table import Column
from workbench.results.view import View
from workbench.store import pair_values
from workbench.store.placed import PlacedPrompt
from workbench.store.systems import System

SAME, DIFFERENT, UNSEEDED = 1, 0, -1
SEED_TITLES = {SAME: "same", DIFFERENT: "different", UNSEEDED: None}
MADE, DROPPED, SILENT, WAITING, FAILED = range(5)  # dropped audio can be measured no further

Index = NDArray[np.intp]

_WHOLE = ("id", "prompt", "family", "family_a", "cluster", "clip_a", "clip_b", "label")
_ROW = np.dtype([*((n, "i4") for n in _WHOLE), ("seeds", "i1"), ("state", "i1"), ("seed", "i8")])
_CHUNK = 50_000


class Measure(NamedTuple):
    """A pair metric that the study has values of. Its model is named if there are several."""

    metric: Metric
    key: str
    title: str

    @property
    def column(self) -> Column:
        return Column(self.key, self.title, self.metric.digits)

    def cells(self) -> dict[str, Any]:
        return {"metric": self.key, "metric_title": self.title, "model": self.metric.model or None}


class _Label(NamedTuple):
    relation: str
    kind: str
    type: str | None
    scope: str
    writer: str
    event_count: int | None

    def meets(self, condition: Condition) -> bool:
        return (
            condition.relation == self.relation
            and condition.scope in (None, self.scope)
            and condition.type in (None, self.type)
            and condition.writer in (None, self.writer)
            and condition.event_count in (None, self.event_count)
            and (not condition.kinds or self.kind in condition.kinds)
        )


class Cut(NamedTuple):
    """The pairs of one cell that have a value, and the counts of those that lack one."""

    pairs: "Pairs"
    measure: Measure
    places: Index
    missing: int
    failed: int
    silent: int

    @property
    def rows(self) -> NDArray[Any]:
        return self.pairs.rows.take(self.places)

    @property
    def values(self) -> NDArray[np.float64]:
        return self.pairs.values[self.measure.key][self.places]

    def facts(self) -> dict[str, Any]:
        """The fields of an `Estimate` that say what it rests on."""
        lacks = {"missing": self.missing, "failed": self.failed, "silent": self.silent}
        return {"n": len(self.places), **lacks, "evidence": self.evidence()}

    def evidence(self) -> Evidence | None:
        first = self._replace(places=self.places[:MOST_EXAMPLES].copy())
        return (lambda _: first.examples()) if len(self.places) else None

    def examples(self) -> Iterator[Example]:
        fields = self.rows[["family", "clip_a", "clip_b", "prompt"]].tolist()
        for (family, a, b, prompt), value in zip(fields, self.values.tolist(), strict=True):
            yield Example(family, self.pairs.system.id, a, b, prompt, value)


class Pairs:
    """A pair that is planned and cannot be made yet is a row too, so that cells can count it."""

    def __init__(self, view: View, system: System, measures: list[Measure]) -> None:
        self.system, self._view = system, view
        self._labels: dict[_Label, int] = {}
        self._chosen: dict[Condition, Index] = {}
        made = np.fromiter(self._made(), _ROW)
        self.rows = np.concatenate([made, np.fromiter(self._unmade(made), _ROW)])
        self.values = {m.key: np.full(len(self.rows), np.nan) for m in measures}
        self._failed = {m.key: np.zeros(len(self.rows), bool) for m in measures}
        if len(made) and measures:
            self._fill(made["id"].copy(), {m.metric.id: m.key for m in measures})

    def _label(self, relation: str, prompt: PlacedPrompt) -> int:
        scope = prompt.scope if prompt.scope and prompt.scope in SCOPES else UNLABELLED
        label = _Label(relation, prompt.kind, prompt.type, scope, prompt.writer, prompt.event_count)
        return self._labels.setdefault(label, len(self._labels))

    def _made(self) -> Iterator[tuple[int, ...]]:
        kept, clusters = self._view.prompts, self._view.once(cluster_numbers)
        free = {prompt.family_id for prompt in self._view.placed.values() if prompt.kind == "free"}
        for row in pair_values.pairs(self._view.study, self.system.id):
            relation, pair_id, seeds, prompt_id, family_a, a, b, seed, silent, dropped = row
            if prompt := kept.get(prompt_id):
                where = prompt_id, prompt.family_id, family_a, clusters[prompt.family_id]
                if family_a in free:  # so that it stays out of the captions' own baseline
                    prompt = prompt._replace(kind="free")
                state = SILENT if silent else DROPPED if dropped else MADE
                yield pair_id, *where, a, b, self._label(relation, prompt), seeds, state, seed

    def _unmade(self, made: NDArray[Any]) -> Iterator[tuple[int, ...]]:
        view = self._view
        have = Counter(made[["prompt", "label", "seeds"]].tolist())
        crossed = {prompt for prompt, _, seeds in have if seeds == DIFFERENT}
        own = {each.prompt_id: each for each in view.progress if each.system_id == self.system.id}
        for relation, a, b in view.once(_planned):
            first, second = own.get(a), own.get(b)
            if second is None or (a is not None and first is None):
                continue
            if not view.keeps(b) and second.made and (first is None or first.made):
                continue  # left out because another system lacks it
            planned = second.made + second.failed + second.waiting
            failed = second.failed + (first.failed if first else 0)
            label = self._label(relation, view.placed[b])
            for seeds in (UNSEEDED,) if first is None else (SAME, DIFFERENT)[:planned]:
                if seeds == SAME and b in crossed and not have[b, label, SAME] and not failed:
                    continue  # its seeds are not known
                for place in range(planned - have[b, label, seeds]):
                    state = FAILED if place < failed else WAITING
                    yield -1, b, view.placed[b].family_id, -1, -1, -1, -1, label, seeds, state, -1

    def _fill(self, ids: NDArray[np.int32], keys: dict[int, str]) -> None:
        stream = pair_values.values(self._view.study, self.system.id, list(keys))
        while chunk := list(islice(stream, _CHUNK)):
            pair_ids, metric_ids, values = np.array(chunk, float).T
            places = np.minimum(np.searchsorted(ids, pair_ids), len(ids) - 1)
            for metric_id, key in keys.items():
                own = (metric_ids == metric_id) & (ids[places] == pair_ids)
                self.values[key][places[own]] = values[own]
                self._failed[key][places[own]] = np.isnan(values[own])

    def of(self, condition: Condition, seeds: int | None = None) -> Index:
        if condition not in self._chosen:
            meets = np.array([label.meets(condition) for label in self._labels], bool)
            self._chosen[condition] = np.flatnonzero(meets[self.rows["label"]])
        index = self._chosen[condition]
        return index if seeds is None else index[self.rows["seeds"][index] == seeds]

    def seeds_of(self, condition: Condition) -> list[int]:
        """How the seeds of its made pairs stand to each other, the papers' way first."""
        index = self.of(condition)
        present = self.rows["seeds"][index][self.rows["state"][index] <= SILENT]
        return [seeds for seeds in SEED_TITLES if (present == seeds).any()]

    def cut(self, measure: Measure, index: Index) -> Cut:
        state, valued = self.rows["state"][index], ~np.isnan(self.values[measure.key][index])
        # A silent clip has a level, but no spectrum or embedding worth comparing.
        silent = (state == SILENT) & measure.metric.has_shift
        failed = ((state == FAILED) | self._failed[measure.key][index]) & ~silent
        lacks = ~(valued | silent | failed | (state == DROPPED)), failed, silent
        return Cut(self, measure, index[valued & ~silent], *(int(each.sum()) for each in lacks))

    def as_in_the_papers(self, measure: Measure, condition: Condition) -> Cut:
        """Clips of the same seed, or of different ones where seeds are not known."""
        seeds = next(iter(self.seeds_of(condition)), SAME)
        return self.cut(measure, self.of(condition, seeds))

    def unmeasured(self, measure: Measure) -> bool:
        return bool(np.isnan(self.values[measure.key][self.rows["state"] == MADE]).any())

    def labels(self, relation: str) -> Iterable[_Label]:
        return (label for label in self._labels if label.relation == relation)


def _planned(view: View) -> list[tuple[str, Any, int]]:
    """(relation, prompt A or None for the recording, prompt B) of what `measure` will pair."""
    recorded = pair_values.recorded_families(view.study)
    by_family: dict[int, list[PlacedPrompt]] = defaultdict(list)
    for prompt in view.admitted.values():
        by_family[prompt.family_id].append(prompt)
    planned: list[tuple[str, Any, int]] = []
    edits = {"negation": pairing.POSITIVE_NEGATIVE, "omission": pairing.POSITIVE_OMISSION}
    originals = {"positive": pairing.ORIGINAL_POSITIVE, "negation": pairing.ORIGINAL_NEGATIVE}
    for family_id, own in by_family.items():
        if own[0].kind in KIND_TITLES:
            planned += [(pairing.PERTURBATION, a.id, b.id) for a, b in pairwise(own)]
            planned += [(pairing.LADDER_ENDS, own[0].id, own[-1].id)] if len(own) > 2 else []
        for positive in (prompt for prompt in own if prompt.kind == "positive"):
            planned += [(edits[b.kind], positive.id, b.id) for b in own if b.kind in edits]
        if family_id in recorded:
            planned += [(originals[b.kind], None, b.id) for b in own if b.kind in originals]
    return planned


def cluster_numbers(view: View) -> dict[int, int]:
    """Each family's cluster, numbered in the order of the clusters' names."""
    numbers = {name: n for n, name in enumerate(sorted(set(view.clusters.values())))}
    return {family_id: numbers[name] for family_id, name in view.clusters.items()}


def measures(view: View) -> list[Measure]:
    found = metrics.measured(view.study, PAIR)
    models = Counter(metric.name for metric in found)
    return [
        Measure(m, m.name, m.title) if models[m.name] == 1 else Measure(m, m.key, m.label)
        for m in found
    ]


def every(view: View) -> list[Pairs]:
    """Use it through `view.once`."""
    with view.study.snapshot():
        chosen = view.once(measures)
        return [Pairs(view, system, chosen) for system in view.systems] if chosen else []
