"""The negation paper's audio protocol: how alike original, positive and negated clips are."""

from collections.abc import Iterator

from workbench.prompts.model import SCOPES, TYPES
from workbench.results import conditions, pairing, pairs
from workbench.results.audio_tables import SYSTEM, mean_of
from workbench.results.conditions import Condition
from workbench.results.pairs import Measure, Pairs
from workbench.results.table import NEGATION, Column, Row, Table
from workbench.results.view import View, system_cells

ALL = "all"

_RELATIONS = {
    Column("original_positive", "Original–positive"): conditions.ORIGINAL_POSITIVE,
    Column("original_negative", "Original–negated"): conditions.ORIGINAL_NEGATIVE,
    Column("positive_negative", "Positive–negated"): conditions.ALL_NEGATIONS,
    Column("other_seed", "Other seed"): conditions.BASELINES[0]._replace(kinds=("positive",)),
    Column("unrelated", "Unrelated"): conditions.BASELINES[1]._replace(kinds=("positive",)),
}
_NEGATED = (pairing.ORIGINAL_NEGATIVE, pairing.POSITIVE_NEGATIVE)
_NOTE = (
    "Positive and negated clips share a seed, as in the paper, unless their seeds are not known. "
    "The other-seed and unrelated baselines are Earmark's. A system that ignores a negation puts "
    "its negated clips no further from the positive than another seed is."
)


def _breakdowns(own: Pairs) -> Iterator[Condition]:
    labels = [label for relation in _NEGATED for label in own.labels(relation)]
    types = {label.type for label in labels if label.type}
    yield Condition("All", "")
    for type_ in (*(t for t in TYPES if t in types), *sorted(types - set(TYPES))):
        yield Condition(f"Type: {type_}", "", type=type_)
    for scope in (s for s in SCOPES if any(label.scope == s for label in labels)):
        yield Condition(f"Scope: {scope}", "", scope=scope)
    for count in sorted({label.event_count for label in labels if label.event_count}):
        yield Condition(f"Events: {count}", "", event_count=count)


def _row(view: View, own: Pairs, measure: Measure, part: Condition) -> Row | None:
    figures: Row = {}
    for column, whole in _RELATIONS.items():
        narrowed = whole._replace(event_count=part.event_count)
        if whole.relation in _NEGATED:
            narrowed = narrowed._replace(type=part.type, scope=part.scope)
        elif part.type or part.scope:
            continue
        if own.seeds_of(narrowed):
            figures[column.key] = mean_of(view, own.as_in_the_papers(measure, narrowed), narrowed)
    if not figures.keys() - {"other_seed", "unrelated"}:
        return None
    labels: Row = {"prompts": part.title, "type": part.type or ALL, "scope": part.scope or ALL}
    labels["event_count"] = part.event_count or ALL
    return system_cells(own.system) | measure.cells() | labels | figures


def _table(view: View, key: str, title: str, measures: list[Measure], digits: int) -> Table:
    rows = [
        row
        for measure in measures
        for own in view.once(pairs.every)
        for part in _breakdowns(own)
        if (row := _row(view, own, measure, part))
    ]
    shown = [c._replace(digits=digits) for c in _RELATIONS if any(c.key in row for row in rows)]
    columns = [SYSTEM, Column("prompts", "Prompts"), *shown]
    return Table(key, title, _NOTE, columns, rows, NEGATION, facet="metric_title")


def tables(view: View) -> list[Table]:
    usable = [each for each in view.once(pairs.measures) if each.metric.has_shift]
    cosines = [each for each in usable if not each.metric.is_distance]
    distances = [each for each in usable if each.metric.is_distance]
    similarity = _table(view, "audio_similarity", "Audio similarity", cosines, 3)
    apart = _table(view, "audio_distance", "Audio distance", distances, 2)
    no_pairs = "No clip has been measured against a recording or a negation of its caption."
    similarity.needs = (
        no_pairs
        if cosines
        else "No audio encoder has been run. Install HuBERT, wav2vec 2.0, WavLM or CLAP "
        "(earmark models), then measure."
    )
    if not any(own.seeds_of(conditions.ALL_NEGATIONS) for own in view.once(pairs.every)):
        apart.lacks["Positive against negated audio"] = (
            "No negated prompt has a measured clip, so nothing here is about negation. Negate "
            "the captions, generate or import their audio, then measure."
        )
    if apart.rows and not any("original_positive" in row for row in apart.rows):
        apart.lacks["Comparison with original recordings"] = (
            "No caption has its recording. Import the captions with their audio, then measure."
        )
    return [similarity, apart]
