"""Tables of what the measures say."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from workbench.prompts.model import KIND_TITLES, SCOPES, TYPES
from workbench.results import pairing
from workbench.results.metrics import METRICS, Metric
from workbench.results.shift import Baselines, Shift, shift
from workbench.results.table import Cell, Column, Estimate, Table
from workbench.store import families, measures, systems
from workbench.store.measures import Total
from workbench.store.study import Study

_UNLABELLED = "unlabelled"
_SCOPE_TITLES = {"full": "Full", "partial": "Partial", "mixed": "Mixed-scope"}
_SCOPE_TITLES[_UNLABELLED] = "Unscoped"
_UNGROUPED = ("positive", "free")

SHIFT_NOTE = (
    "Shift is (edited − other seed) ÷ (unrelated − other seed), all between clips of different "
    "seeds. At 0 the edit changed nothing; at 1, as much as an unrelated prompt. It measures "
    "change, not obedience, so do not rank systems by it. Brackets hold 95% intervals from a "
    "bootstrap over clusters. Pairs with a silent clip are left out. Full omissions share a few "
    "quiet scenes, so their interval holds for those clips only."
)
_DISTANCE_NOTE = (
    "Means over pairs. The papers compare clips of the same seed; the baselines are Earmark's. "
    "Pairs with a silent clip are counted apart and left out of the distances, but not of the "
    "level change. Log-mel is blind to loudness and MFCC-DTW is dominated by it."
)


class Condition(NamedTuple):
    """Which pairs a row is about. An empty field matches any."""

    title: str
    relation: str
    scope: str | None = None
    type: str | None = None
    kinds: tuple[str, ...] = ()
    writer: str | None = None

    def holds(self, total: Total) -> bool:
        return (
            self.scope in (None, total.scope if total.scope in SCOPES else _UNLABELLED)
            and self.type in (None, total.type)
            and self.writer in (None, total.writer)
            and (not self.kinds or total.kind in self.kinds)
        )


def _negations(type_: str | None = None) -> list[Condition]:
    return [
        Condition(f"{_SCOPE_TITLES[scope]} negation", pairing.POSITIVE_NEGATIVE, scope, type_)
        for scope in _SCOPE_TITLES
    ]


_EDITS = [
    *_negations(),
    *(Condition(f"{_SCOPE_TITLES[s]} omission", pairing.POSITIVE_OMISSION, s) for s in SCOPES),
    *(Condition(title, pairing.PERTURBATION, kinds=(k,)) for k, title in KIND_TITLES.items()),
    Condition("Ladder ends (IS)", pairing.LADDER_ENDS, kinds=("is",)),
]
_BY_TYPE = sorted(
    (c for t in TYPES for c in _negations(t)),
    key=lambda c: list(_SCOPE_TITLES).index(c.scope or ""),
)
_ALL_NEGATIONS = Condition("All negations", pairing.POSITIVE_NEGATIVE)
_REFERENCES = [
    Condition("Original and positive", pairing.ORIGINAL_POSITIVE),
    Condition("Original and negated", pairing.ORIGINAL_NEGATIVE),
    Condition("Baseline: other seed", pairing.OTHER_SEED, kinds=_UNGROUPED),
    Condition("Baseline: unrelated", pairing.UNRELATED, kinds=_UNGROUPED),
    Condition("Group baseline: other seed", pairing.OTHER_SEED, kinds=tuple(KIND_TITLES)),
    Condition("Group baseline: unrelated", pairing.UNRELATED, kinds=tuple(KIND_TITLES)),
]


class Measured:
    """Every system's totals, read once for all the tables."""

    def __init__(self, study: Study) -> None:
        latest = measures.latest_metrics(study)
        self._totals: dict[tuple[int, str, str], list[Total]] = defaultdict(list)
        for name, (metric_id, _) in latest.items():
            for total in measures.totals(study, metric_id):
                self._totals[total.system_id, name, total.relation].append(total)
        present = {name for _, name, _ in self._totals}
        self.metrics = [
            m._replace(version=latest[n][1]) for n, m in METRICS.items() if n in present
        ]
        self.pairs = dict.fromkeys(present, 0)
        writers = set()
        for (_, name, relation), like in self._totals.items():
            self.pairs[name] += sum(total.pairs for total in like)
            writers |= {total.writer for total in like if relation == pairing.POSITIVE_NEGATIVE}
        self.writers = sorted(writers)
        self.systems = systems.generators(study)
        self.clusters = families.clusters(study)

    def totals(self, system: systems.System, metric: Metric, condition: Condition) -> list[Total]:
        like = self._totals.get((system.id, metric.name, condition.relation), [])
        return [total for total in like if condition.holds(total)]

    def baselines(self, system: systems.System, metric: Metric) -> Baselines:
        return Baselines(
            total
            for relation in (pairing.OTHER_SEED, pairing.UNRELATED)
            for total in self._totals.get((system.id, metric.name, relation), [])
        )


def _labels(system: systems.System, condition: Condition) -> dict[str, Cell]:
    return {
        "system": system.label,
        "system_title": system.title,
        "nature": system.nature,
        "comparison": condition.title,
        "relation": condition.relation,
        "scope": condition.scope,
        "type": condition.type,
        "writer": condition.writer,
        "kind": condition.kinds[0] if len(condition.kinds) == 1 else None,
    }


def _shift_rows(measured: Measured, conditions: Iterable[Condition]) -> Iterator[dict[str, Cell]]:
    distances = [metric for metric in measured.metrics if metric.is_distance]
    for system in measured.systems:
        baselines = {metric: measured.baselines(system, metric) for metric in distances}
        for condition in conditions:
            edits = {metric: measured.totals(system, metric, condition) for metric in distances}
            if not any(edits.values()):
                continue
            shifts = {
                metric.name: shift(edits[metric], baselines[metric], measured.clusters)
                for metric in distances
                if edits[metric]
            }
            row = _labels(system, condition) | _sizes(min(shifts.values(), key=lambda s: s.pairs))
            for name, found in shifts.items():  # metrics can differ in how far they have run
                row |= {name: found.estimate} | _sizes(found, f"{name}_")
            yield row


def _sizes(found: Shift, prefix: str = "") -> dict[str, Cell]:
    return {prefix + size: getattr(found, size) for size in Shift._fields[1:]}


def shift_tables(measured: Measured) -> list[Table]:
    lead = [Column("system_title", "System"), Column("comparison", "Edit")]
    figures = [Column("families", "Families", 0), Column("silent_pairs", "Silent pairs", 0)]
    figures += [Column(m.name, m.title, 2) for m in measured.metrics if m.is_distance]
    by_type = [*lead, Column("type", "Type"), *figures]
    writers = measured.writers if len(measured.writers) > 1 else []
    by_writer = [condition._replace(writer=w) for condition in _negations() for w in writers]
    return [
        Table("shift", "Shift", SHIFT_NOTE, lead + figures, list(_shift_rows(measured, _EDITS))),
        Table(
            "shift_by_type",
            "Shift by negation type",
            SHIFT_NOTE,
            by_type,
            list(_shift_rows(measured, _BY_TYPE)),
        ),
        Table(
            "shift_by_writer",
            "Shift by writer",
            SHIFT_NOTE,
            [*lead, Column("writer", "Writer"), *figures],
            list(_shift_rows(measured, by_writer)),
        ),
    ]


def _mean(totals: list[Total], metric: Metric) -> Estimate:
    kept = [total for total in totals if not (total.silent and metric.is_distance)]
    if not kept:
        return Estimate(None, why="Where every pair holds a silent clip, there is no distance.")
    return Estimate(sum(total.sum for total in kept) / sum(total.pairs for total in kept))


def _distance_rows(measured: Measured) -> Iterator[dict[str, Cell]]:
    for system in measured.systems:
        for condition in [_ALL_NEGATIONS, *_EDITS, *_REFERENCES]:
            found = {m: measured.totals(system, m, condition) for m in measured.metrics}
            for same_seed, seeds in ((True, "same"), (False, "different"), (None, None)):
                like = {m: [t for t in found[m] if t.same_seed == same_seed] for m in found}
                like = {metric: totals for metric, totals in like.items() if totals}
                if not like:
                    continue
                least = min(like.values(), key=lambda totals: sum(t.pairs for t in totals))
                yield (
                    _labels(system, condition)
                    | {"seeds": seeds, "pairs": sum(total.pairs for total in least)}
                    | {"silent_pairs": sum(total.pairs for total in least if total.silent)}
                    | {metric.name: _mean(totals, metric) for metric, totals in like.items()}
                )


def distance_table(measured: Measured) -> Table:
    columns = [
        Column("system_title", "System"),
        Column("comparison", "Comparison"),
        Column("seeds", "Seeds"),
        Column("pairs", "Pairs", 0),
        Column("silent_pairs", "Silent", 0),
        *(
            Column(m.name, m.title, m.digits)
            for m in sorted(measured.metrics, key=lambda m: m.is_distance)
        ),
    ]
    rows = list(_distance_rows(measured))
    return Table("distances", "Distances and baselines", _DISTANCE_NOTE, columns, rows)
