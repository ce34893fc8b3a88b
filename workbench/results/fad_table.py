"""Fréchet audio distance, beside what it is between two samples of the reference."""

from collections.abc import Iterable

from workbench.results import metrics, pairing
from workbench.results.metric import SET
from workbench.results.table import NEGATION, Column, Estimate, Row, Table
from workbench.results.view import View, system_cells
from workbench.store import freshness, set_measures
from workbench.store.set_measures import SetMeasure

_SETS = {
    pairing.ORIGINAL_POSITIVE: "Original to positive",
    pairing.ORIGINAL_NEGATIVE: "Original to negated",
    pairing.POSITIVE_NEGATIVE: "Positive to negated",
    pairing.POSITIVE_OMISSION: "Positive to omission",
}
_COLUMNS = [
    Column("system_title", "System"),
    Column("comparison", "Reference to set"),
    Column("reference_clips", "Reference clips", 0),
    Column("clips", "Clips", 0),
    Column("fad", "FAD, all clips", 3),
    Column("same_n", "Same n", 0),
    Column("fad_same_n", "FAD at that n", 3),
    Column("fad_floor", "Floor at that n", 3),
]
_NOTE = (
    "FAD is 0 for sets that are alike, and is strongly biased upward when they are small. The "
    "floor is the FAD between two samples of the reference that share no clip; read it beside the "
    "FAD at the same n. Both are means of five draws. FAD is comparable only under one encoder. "
    "It is worked out on whole sets, with one embedding a clip, and has no interval."
)
_NEEDS = "FAD needs clips of captions, and an audio encoder. Install one, and measure again."
_TOO_FEW = "FAD needs two clips in each set, and its floor four in the reference."


def _figure(value: float | None, clips: int) -> Estimate:
    return Estimate(value, why=_TOO_FEW if value is None else None, n=clips, unit="clips")


def small_sets(model: str, found: Iterable[SetMeasure]) -> list[str]:
    """A warning, if a set has too few clips to fill its embeddings' dimensions."""
    for each in found:
        if min(each.reference_clips, each.clips) <= each.dimensions:
            return [
                f"FAD under {model} rests on sets with no more clips than its {each.dimensions} "
                "dimensions, so it is biased upward. Read it only beside its same-n floor."
            ]
    return []


def tables(view: View) -> list[Table]:
    table = Table("fad", "Fréchet audio distance", _NOTE, _COLUMNS, [], NEGATION, _NEEDS)
    table.facet = "encoder"
    for metric in metrics.measured(view.study, SET):
        stored = {
            (m.system_id, m.relation): m for m in set_measures.of_metric(view.study, metric.id)
        }
        shown = [
            (system, stored[system.id, relation])
            for relation in _SETS
            for system in view.systems
            if (system.id, relation) in stored
        ]
        for system, found in shown:
            row: Row = {
                "model": metric.model,
                "encoder": metric.model_title,
                "relation": found.relation,
                "comparison": _SETS[found.relation],
                "reference_clips": found.reference_clips,
                "clips": found.clips,
                "dimensions": found.dimensions,
                "fad": _figure(found.value, found.clips),
                "same_n": found.matched_clips,
                "fad_same_n": _figure(found.matched, found.matched_clips),
                "fad_floor": _figure(found.floor, found.matched_clips),
            }
            table.rows.append(system_cells(system) | row)
        table.cautions += small_sets(metric.model, (found for _, found in shown))
        if any(found.changes < freshness.changes(view.study) for _, found in shown):
            table.cautions.append(
                f"FAD under {metric.model} is out of date: clips or prompts have changed since. "
                "Measure it again."
            )
        table.methods.append(f"FAD was computed on one embedding a clip ({metric.model_title}).")
    if table.rows and len(view.prompts) < len(view.placed):
        table.cautions.append("FAD is of all of a system's clips, whichever prompts are chosen.")
    return [table]
