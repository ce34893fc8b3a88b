"""The text protocols: what captions, negated prompts and re-captions score against each other."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from workbench.prompts.model import SCOPES, TYPES
from workbench.results import bootstrap, metrics, text_metrics, training_tables
from workbench.results.evidence import Example
from workbench.results.metric import TEXTS, Metric
from workbench.results.table import TEXT, Column, Estimate, Row, Table
from workbench.results.view import View, system_cells
from workbench.store import recaptions, systems, text_measures
from workbench.store.study import Study
from workbench.texts import comparisons
from workbench.texts.comparisons import Comparison

_TITLES = {
    comparisons.CAPTION_ORIGINAL: "Caption and original audio",
    comparisons.CAPTION_POSITIVE: "Caption and positive audio",
    comparisons.CAPTION_NEGATIVE: "Caption and negative audio",
    comparisons.CAPTION_OMISSION: "Caption and omission audio",
    comparisons.NEGATION_NEGATIVE: "Negated prompt and negative audio",
    comparisons.POSITIVE_NEGATIVE: "Positive and negative audio",
    comparisons.ORIGINAL_POSITIVE: "Original and positive audio",
    comparisons.ORIGINAL_NEGATIVE: "Original and negative audio",
}
_OF_NEGATIVES = [relation for relation in _TITLES if relation.endswith("-negative")]
_ALL = "all"
_WHOLE = (_ALL, _ALL, _ALL)
_MEAN = Column("mean", "Mean score", 3)
_SYSTEM = Column("system_title", "System")
_LABELS = [Column("type", "Type"), Column("scope", "Scope"), Column("event_count", "Events", 0)]
# The order in which a protocol is trusted for the overview: the frozen one is blind to negation.
_TRUST = (text_metrics.TUNED, text_metrics.TRAINED, text_metrics.NEGBLEURT, text_metrics.FROZEN)
_UNMEASURED = (
    "No text metric has been measured. Run: earmark models install all-mpnet-base-v2, "
    "then earmark measure STUDY."
)
_UNDESCRIBED = (
    "No re-caption has been scored. Run earmark recaption or earmark import recaptions, "
    "then earmark measure with a text encoder installed."
)

_NOT_OBEDIENCE = (
    "Do not rank systems by “Negated prompt and negative audio”. A re-caption does not say what is "
    "absent, so one that repeats the denied event can match the prompt's words better than a right "
    "one. Compare “Caption and negative audio” with the positive and the omission audio."
)
_LEARNT = (
    "A trained text model may have learnt the very captions and negations that it scores here. "
    "“Trained text models” shows how it does on unseen ones."
)

Labels = tuple[str, str, int | str]  # type, scope and event count


class _Place(NamedTuple):
    """Where in the tables a comparison counts."""

    metric_id: int
    captioner: str | None
    system_id: int | None
    relation: str
    labels: Labels = _WHOLE


class _Kept(NamedTuple):
    """What of a view an evidence function may hold on to."""

    prompts: Mapping[int, object]
    admits: Callable[[str, str | None, str | None, int], bool]
    rejected: set[int]
    families: set[int]
    systems: set[int]

    def scored(
        self, study: Study, metric_ids: list[int]
    ) -> Iterator[tuple[_Place, Comparison, float | None]]:
        captioners = list(recaptions.captioners(study))
        for part in comparisons.sample(study):
            found = [c for c in comparisons.of_families(study, part, captioners) if self._keeps(c)]
            for metric_id in metric_ids:
                values = text_measures.get(study, metric_id, (c.texts for c in found if c.texts))
                for c in found:
                    for labels in _breakdowns(c):
                        place = _Place(metric_id, c.captioner, c.system_id, c.relation, labels)
                        yield place, c, values.get(c.texts) if c.texts else None

    def _keeps(self, each: Comparison) -> bool:
        if each.prompt is None:
            return each.family.id in self.families
        if each.system_id is None:
            labels = each.prompt.kind, each.prompt.type, each.prompt.scope, len(each.family.events)
            return self.admits(*labels) and each.prompt.id not in self.rejected
        return each.prompt.id in self.prompts and each.system_id in self.systems


def _breakdowns(each: Comparison) -> Iterator[Labels]:
    yield _WHOLE
    if each.prompt and each.prompt.kind == "negation":
        if each.prompt.type:
            yield each.prompt.type, _ALL, _ALL
        if each.prompt.scope:
            yield _ALL, each.prompt.scope, _ALL
        if each.family.events:
            yield _ALL, _ALL, len(each.family.events)


def _order(labels: Labels) -> tuple[int, ...]:
    type_, scope, count = labels
    return (
        count if isinstance(count, int) else 0,
        (_ALL, *SCOPES, scope).index(scope),
        (_ALL, *TYPES, type_).index(type_),
    )


def _means(view: View, measured: list[Metric]) -> dict[_Place, Estimate]:
    kept = _Kept(
        view.prompts,
        view.admits,
        view.rejected,
        {prompt.family_id for prompt in view.prompts.values()},
        {system.id for system in view.systems},
    )
    sums: dict[_Place, bootstrap.Sums] = defaultdict(bootstrap.Sums)
    missing: Counter[_Place] = Counter()
    cosines = {metric.id for metric in measured if metric.needs == text_metrics.ENCODER}
    for place, each, value in kept.scored(view.study, [metric.id for metric in measured]):
        if value is None:
            missing[place] += 1
        else:
            sums[place].add(view.clusters.get(each.family.id, each.family.key), value, 1)

    def estimate(place: _Place) -> Estimate:
        def evidence(study: Study) -> Iterator[Example]:
            for at, c, value in kept.scored(study, [place.metric_id]):
                if at == place and value is not None:
                    a, b = (side.clip_id if side else None for side in (c.clip_a, c.clip_b))
                    prompt_id = c.prompt.id if c.prompt else None
                    yield Example(c.family.id, c.system_id, a, b, prompt_id, value)

        found = bootstrap.mean_of_sums(sums[place].array())
        if place.metric_id in cosines and found.low is not None and found.high is not None:
            found = found._replace(low=max(found.low, -1.0), high=min(found.high, 1.0))
        return found._replace(missing=missing[place], evidence=evidence)

    return {place: estimate(place) for place in sums}


def _label_cells(labels: Labels) -> Row:
    return {column.key: label for column, label in zip(_LABELS, labels, strict=True)}


def _metric_cells(metric: Metric, captioner: str | None) -> Row:
    heard = f", re-captions by {captioner}" if captioner else ""
    named: Row = {"metric": metric.name, "model": metric.model, "captioner": captioner}
    return {"protocol": metric.label + heard} | named


def tables(view: View) -> list[Table]:
    written, heard, parts = _empty_tables()
    measured = sorted(metrics.measured(view.study, TEXTS), key=lambda m: _TRUST.index(m.name))
    means = _means(view, measured) if measured else {}
    captioners = recaptions.captioners(view.study) if measured else {}
    every_labels = sorted({place.labels for place in means}, key=_order)
    for metric in measured:
        for labels in every_labels:
            place = _Place(metric.id, None, None, comparisons.CAPTION_NEGATION, labels)
            if place in means:
                cells = _metric_cells(metric, None) | _label_cells(labels)
                written.rows.append(cells | {"mean": means[place]})
        written.methods.append(f"Texts were scored by {metric.label}, version {metric.version}.")
        for captioner in captioners:
            _add_heard(view, heard, parts, metric, captioner, means, every_labels)
    for name, imported in captioners.items():
        heard.methods.append(
            f"Re-captions by {name} were imported."
            if imported
            else f"Clips were re-captioned by {name}, with greedy decoding."
        )
    if any(metric.name in (text_metrics.TUNED, text_metrics.TRAINED) for metric in measured):
        written.cautions.append(_LEARNT)
    heard.findings = _findings(heard.rows)
    if heard.rows:
        heard.cautions.append(_NOT_OBEDIENCE)
    return [written, heard, parts, *training_tables.tables(view)]


def _add_heard(
    view: View,
    heard: Table,
    parts: Table,
    metric: Metric,
    captioner: str,
    means: Mapping[_Place, Estimate],
    every_labels: list[Labels],
) -> None:
    recordings = [s for s in systems.every(view.study) if s.nature == systems.RECORDING]
    for system in (*recordings, *view.systems):
        cells = _metric_cells(metric, captioner) | system_cells(system)
        own = _Place(metric.id, captioner, None if system in recordings else system.id, "")
        for relation, title in _TITLES.items():
            if mean := means.get(own._replace(relation=relation)):
                heard.rows.append(cells | {"relation": relation, "compared": title, "mean": mean})
        for labels in every_labels:
            scores: Row = {
                relation.replace("-", "_"): means.get(
                    own._replace(relation=relation, labels=labels)
                )
                for relation in _OF_NEGATIVES
            }
            if any(scores.values()):
                parts.rows.append(cells | _label_cells(labels) | scores)


def _findings(rows: list[Row]) -> list[str]:
    """One sentence a system, from the most trusted protocol that has both its figures."""
    means = {(row["protocol"], row["system_title"], row["relation"]): row["mean"] for row in rows}
    found: dict[object, str] = {}
    for protocol, system, _ in means:
        negative = means.get((protocol, system, comparisons.CAPTION_NEGATIVE))
        positive = means.get((protocol, system, comparisons.CAPTION_POSITIVE))
        if (
            isinstance(negative, Estimate)
            and isinstance(positive, Estimate)
            and negative.has_interval
            and positive.has_interval
        ):
            found.setdefault(
                system,
                f"Against the original caption, re-captions of the negated clips of {system} score "
                f"{_MEAN.spoken(negative)}, and those of its positive clips "
                f"{_MEAN.spoken(positive)}. Protocol: {protocol}.",
            )
    return list(found.values())


def _empty_tables() -> tuple[Table, Table, Table]:
    written = Table(
        "text_prompts",
        "Captions against their negations",
        "No audio is involved: this shows whether a protocol can see negation at all. A high score "
        "means that it takes a negated prompt for its caption. Prompts with clips are scored; in "
        f"a study with none, those of the first {comparisons.WITHOUT_AUDIO} captions.",
        [*_LABELS, _MEAN],
        needs=_UNMEASURED,
    )
    heard = Table(
        "text_protocols",
        "Re-captions",
        "Each clip stands for its re-caption, and higher is more alike. If a system ignores "
        "negation, its negative audio matches the caption as well as its positive audio does; if "
        "it obeys, no better than its omission audio (Earmark's floor, not the paper's).",
        [_SYSTEM, Column("compared", "Compared"), _MEAN],
        needs=_UNDESCRIBED,
    )
    parts = Table(
        "text_protocols_by_negation",
        "Re-captions, by type, scope and event count",
        "Mean scores of the re-captions of negative audio against each other text. The first "
        "column is the paper's measure. The negated prompt's column does not measure obedience.",
        [_SYSTEM, *_LABELS, *(Column(r.replace("-", "_"), _TITLES[r], 3) for r in _OF_NEGATIVES)],
        needs=_UNDESCRIBED,
    )
    for table in (written, heard, parts):
        table.section, table.facet = TEXT, "protocol"
    return written, heard, parts
