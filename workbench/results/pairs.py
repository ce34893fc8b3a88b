"""One system's pairs as blocks of columns, from which every cell is cut one block at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.prompts.model import SCOPES
from workbench.results import metrics
from workbench.results.conditions import UNLABELLED, Condition
from workbench.results.evidence import MOST_EXAMPLES, Evidence, Example
from workbench.results.expected import DIFFERENT, SAME, UNSEEDED, Expected
from workbench.results.metric import PAIR, Metric
from workbench.results.prompt_index import Labels, Mask, chunks
from workbench.results.spool import Fetch, Spool
from workbench.results.table import Column
from workbench.results.values import Ids, Values
from workbench.results.view import View
from workbench.store import pair_values
from workbench.store.systems import System

SEED_TITLES = {SAME: "same", DIFFERENT: "different", UNSEEDED: None}
_MADE, _DROPPED, _SILENT, _WAITING, _FAILED = range(5)  # dropped audio can be measured no further

_STORED = np.dtype(
    [
        *(("relation", "O"), ("id", "i8"), ("seeds", "i1"), ("prompt", "i4"), ("family_a", "i4")),
        *(("clip_a", "i4"), ("clip_b", "i4"), ("seed", "i8"), ("silent", "?"), ("dropped", "?")),
    ]
)
_VALUE = np.dtype([("pair", "i8"), ("metric", "i4"), ("value", "f8")])

_Columns = dict[str | int, NDArray[Any]]  # a metric's values are under its id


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


class Rows:
    """Some of the pairs of one block."""

    def __init__(self, block: dict[str | int, Fetch], places: Ids) -> None:
        self._block, self._places = block, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, column: str | int) -> NDArray[Any]:
        return self._block[column]()[self._places]

    def only(self, kept: Mask | Ids) -> "Rows":
        return Rows(self._block, self._places[kept])


class Cut:
    """The pairs of one cell that have a value, and the counts of those that lack one."""

    def __init__(
        self, system: System, measure: Measure, parts: Callable[[], Iterable[Rows]]
    ) -> None:
        self.system, self.measure, self._parts = system, measure, parts
        counts = sum(
            (np.count_nonzero(self._sorted(rows), axis=1) for rows in parts()), np.zeros(4)
        )
        self.n, self.missing, self.failed, self.silent = map(int, counts)

    def _sorted(self, rows: Rows) -> tuple[Mask, Mask, Mask, Mask]:
        """Which have a value, are missing, failed, and hold a silent clip."""
        state, values = rows["state"], rows[self.measure.metric.id]
        # A silent clip has a level, but no spectrum or embedding worth comparing.
        silent = (state == _SILENT) & self.measure.metric.has_shift
        failed = ((state == _FAILED) | (values == pair_values.FAILED)) & ~silent
        valued = np.isfinite(values) & ~silent
        return valued, ~(valued | silent | failed | (state == _DROPPED)), failed, silent

    def _valued(self) -> Iterator[Rows]:
        return filter(len, (rows.only(self._sorted(rows)[0]) for rows in self._parts()))

    def by(self, column: str) -> Values:
        """Its values, summed by "prompt", "family", "family_a" or "seed"."""
        return Values.joined(
            Values.of(rows[column], rows[self.measure.metric.id]) for rows in self._valued()
        )

    def among(self, column: str, wanted: Iterable[int] | Ids, *, invert: bool = False) -> "Cut":
        def parts() -> Iterator[Rows]:
            return (r.only(np.isin(r[column], ids, invert=invert)) for r in self._parts())

        ids = np.fromiter(wanted, int)
        return Cut(self.system, self.measure, parts)

    def of_each_prompt(self) -> dict[int, "Cut"]:
        """In one pass, for a table that has a row for each prompt."""
        parts: dict[int, list[Rows]] = defaultdict(list)
        for rows in self._parts():
            order = np.argsort(rows["prompt"], kind="stable")
            ids, starts = np.unique(rows["prompt"][order], return_index=True)
            for id_, places in zip(ids.tolist(), np.split(order, starts[1:]), strict=True):
                parts[id_].append(rows.only(places))
        return {id_: Cut(self.system, self.measure, own.copy) for id_, own in parts.items()}

    def lacks(self) -> dict[str, Any]:
        return {"missing": self.missing, "failed": self.failed, "silent": self.silent}

    def facts(self) -> dict[str, Any]:
        """The fields of an `Estimate` that say what it rests on."""
        return {"n": self.n, **self.lacks(), "evidence": self.evidence()}

    def evidence(self) -> Evidence | None:
        return (lambda _: islice(self.examples(), MOST_EXAMPLES)) if self.n else None

    def examples(self) -> Iterator[Example]:
        columns: tuple[str | int, ...] = ("clip_a", "clip_b", "prompt", self.measure.metric.id)
        for rows in self._valued():
            rest = zip(*(rows[column].tolist() for column in columns), strict=True)
            for family, pair in zip(rows["family"].tolist(), rest, strict=True):
                yield Example(family, self.system.id, *pair)


class Pairs:
    """A pair that is planned and cannot be made yet is a row too, so that cells can count it."""

    def __init__(self, view: View, system: System, measures: list[Measure], spool: Spool) -> None:
        self.system, self._spool, self._prompts = system, spool, view.prompts
        self._metric_ids = [each.metric.id for each in measures]
        self._labels = [each for labels in view.placed.labels for each in _two_ways(labels)]
        self._meets: dict[Condition, Mask] = {}
        self._blocks: dict[tuple[str, int], list[dict[str | int, Fetch]]] = defaultdict(list)
        self._paired: dict[tuple[str, int], set[int]] = defaultdict(set)  # the labels that occur
        self.unmeasured: set[int] = set()  # the ids of metrics that some made pair lacks
        expected = Expected(view, system.id)
        for relation, seeds, columns in self._made(view):
            expected.count(relation, seeds, columns["prompt"])
            self._paired[relation, seeds].update(np.unique(columns["label"]).tolist())
            made = columns["state"] == _MADE
            self.unmeasured |= {
                m for m in self._metric_ids if not np.isfinite(columns[m][made]).all()
            }
            self._keep(relation, seeds, columns)
        for relation, seeds, failed, waiting in expected.unmade():
            if len(ids := np.concatenate([failed, waiting])):
                states = np.repeat([_FAILED, _WAITING], [len(failed), len(waiting)])
                columns = self._columns(ids, states) | {"seed": np.full(len(ids), -1)}
                self._keep(relation, seeds, columns)

    def _columns(self, prompt_ids: Ids, states: Ids) -> _Columns:
        columns: _Columns = {id_: np.full(len(prompt_ids), np.nan) for id_ in self._metric_ids}
        columns["prompt"], columns["state"] = prompt_ids, states.astype("i1")
        columns["family"] = self._prompts.family_of[prompt_ids]
        columns["label"] = 2 * self._prompts.label_of[prompt_ids]
        return columns

    def _made(self, view: View) -> Iterator[tuple[str, int, _Columns]]:
        free = view.placed.of_kind("free").families()
        for chunk in chunks(pair_values.pairs(view.study, self.system.id), _STORED):
            rows = chunk[self._prompts.holds(chunk["prompt"])]
            if not len(rows):
                continue
            states = np.select([rows["silent"], rows["dropped"]], [_SILENT, _DROPPED], _MADE)
            columns = self._columns(rows["prompt"], states)
            columns["label"] += np.isin(rows["family_a"], free)
            columns |= {name: rows[name] for name in ("family_a", "clip_a", "clip_b", "seed")}
            self._fill(view, rows["id"].copy(), columns)
            for relation, seeds in dict.fromkeys(rows[["relation", "seeds"]].tolist()):
                own = np.flatnonzero((rows["relation"] == relation) & (rows["seeds"] == seeds))
                yield relation, seeds, {name: column[own] for name, column in columns.items()}

    def _fill(self, view: View, ids: Ids, columns: _Columns) -> None:
        between = int(ids[0]), int(ids[-1])
        stream = pair_values.values(view.study, self.system.id, self._metric_ids, between)
        for found in chunks(stream, _VALUE):
            places = np.searchsorted(ids, found["pair"])
            kept = ids[places] == found["pair"]
            for metric_id in self._metric_ids:
                own = kept & (found["metric"] == metric_id)
                columns[metric_id][places[own]] = found["value"][own]

    def _keep(self, relation: str, seeds: int, columns: _Columns) -> None:
        block = {name: self._spool.keep(column) for name, column in columns.items()}
        self._blocks[relation, seeds].append(block)

    def _meeting(self, condition: Condition) -> Mask:
        if condition not in self._meets:
            self._meets[condition] = np.array(list(map(condition.admits, self._labels)), bool)
        return self._meets[condition]

    def _parts(self, condition: Condition, seeds: int) -> Iterator[Rows]:
        for block in self._blocks.get((condition.relation, seeds), ()):
            if len(places := np.flatnonzero(self._meeting(condition)[block["label"]()])):
                yield Rows(block, places)

    def seeds_of(self, condition: Condition) -> list[int]:
        """How the seeds of its made pairs stand to each other, the papers' way first."""
        return [
            seeds
            for seeds in SEED_TITLES
            if self._meeting(condition)[list(self._paired[condition.relation, seeds])].any()
        ]

    def silent(self, condition: Condition, seeds: int) -> int:
        return sum(int((rows["state"] == _SILENT).sum()) for rows in self._parts(condition, seeds))

    def cut(self, measure: Measure, condition: Condition, seeds: int) -> Cut:
        return Cut(self.system, measure, partial(self._parts, condition, seeds))

    def as_in_the_papers(self, measure: Measure, condition: Condition) -> Cut:
        """Clips of the same seed, or of different ones where seeds are not known."""
        return self.cut(measure, condition, next(iter(self.seeds_of(condition)), SAME))

    def labels(self, relation: str) -> list[Labels]:
        return [self._labels[n] for seeds in SEED_TITLES for n in self._paired[relation, seeds]]


def _two_ways(labels: Labels) -> tuple[Labels, Labels]:
    """As they are, and for a pair with a free prompt, which stays out of the captions' baseline."""
    scoped = labels if labels.scope in SCOPES else labels._replace(scope=UNLABELLED)
    return scoped, scoped._replace(kind="free")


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
        chosen, spool = view.once(measures), Spool()
        return [Pairs(view, system, chosen, spool) for system in view.systems] if chosen else []
