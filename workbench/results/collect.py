"""All of a study's results under one filter."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from workbench.results import (
    audio_tables,
    cautions,
    clip_tables,
    comparison_tables,
    contrast_tables,
    dataset_tables,
    fad_table,
    fragility_tables,
    methods,
    metric_agreement,
    metrics,
    pairs,
    plots,
    presence_tables,
    published,
    rating_tables,
    similarity_tables,
    text_tables,
)
from workbench.results.filter import Filter
from workbench.results.metric import Metric
from workbench.results.plot import Plot
from workbench.results.table import DATASET, FRAGILITY, NEGATION, SECTIONS, Table
from workbench.results.view import View
from workbench.store import counts, systems
from workbench.store.study import Study
from workbench.store.systems import System

BUILDERS: list[Callable[[View], list[Table]]] = [
    presence_tables.tables,
    similarity_tables.tables,
    audio_tables.tables,
    fad_table.tables,
    fragility_tables.tables,
    contrast_tables.tables,
    comparison_tables.tables,
    text_tables.tables,
    metric_agreement.tables,
    rating_tables.tables,
    dataset_tables.tables,
    clip_tables.tables,
]
_UNEDITED = {"positive", "omission", "free"}


@dataclass
class Results:
    filter: Filter
    findings: list[str]
    cautions: list[str]
    unsupported: dict[str, str]  # each analysis that the data cannot support, and why
    methods: str
    tables: dict[str, Table]  # only those that have rows
    plots: list[Plot]
    metrics: list[Metric]
    systems: list[dict[str, Any]]
    every_system: list[System]  # these two are what a filter can choose from
    event_counts: list[int]

    def by_reason(self) -> dict[str, list[str]]:
        """The unsupported analyses, with those that lack the same thing together."""
        grouped: dict[str, list[str]] = {}
        for analysis, why in self.unsupported.items():
            grouped.setdefault(why, []).append(analysis)
        return grouped

    def sections(self) -> dict[str, list[Table]]:
        found = {s: [t for t in self.tables.values() if t.section == s] for s in SECTIONS}
        return {section: tables for section, tables in found.items() if tables}

    def as_json(self) -> dict[str, Any]:
        versions: dict[str, dict[str, Any]] = {}
        for metric in self.metrics:
            entry = versions.setdefault(metric.name, {"version": metric.version})
            if metric.model:
                entry.setdefault("models", []).append(metric.model)
        return {
            "findings": self.findings,
            "cautions": self.cautions,
            "unsupported": [{"analysis": a, "why": why} for a, why in self.unsupported.items()],
            "methods": self.methods,
            "filter": asdict(self.filter) | {"systems": list(self.filter.systems)},
            "metrics": versions,
            "systems": self.systems,
            "tables": {key: list(table.flat_rows()) for key, table in self.tables.items()},
        }


def _unsupported(tables: list[Table]) -> dict[str, str]:
    found = {}
    for table in tables:
        figures = [each for each in table.estimates() if each.n is not None]
        if not table.rows and table.needs:
            found[table.title] = table.needs
        elif figures and all(each.why and not each.has_interval for each in figures):
            found[table.title] = " ".join(table.reasons())
        found |= table.lacks
    return found


def _papers_studied(view: View) -> set[str]:
    kinds = {labels.kind for labels in view.prompts.labels_held()}
    return {NEGATION if kind == "negation" else FRAGILITY for kind in kinds - _UNEDITED}


def collect(study: Study, chosen: Filter | None = None) -> Results:
    view = View(study, chosen)
    # Only these are read at one moment: under a rollback journal a long snapshot holds up answers.
    with study.snapshot():
        view.read()
        progress = [each for each in systems.counts(study) if each.system in view.systems]
        said = cautions.every(view, progress)
    built = [table for build in BUILDERS for table in build(view)]
    built.sort(key=lambda table: SECTIONS.index(table.section))
    filled = [table for table in built if table.rows]
    said += [caution for table in filled for caution in table.cautions]
    if any(system.nature == systems.CONTROL for system in view.systems):
        said.append(cautions.CONTROLS_NOTE)
    described = [methods.describe(view, each) for each in progress]
    measured = any(table.section != DATASET for table in filled)
    beside = published.tables(_papers_studied(view)) if measured else []
    tables = {table.key: table for table in (*filled, *beside)}
    return Results(
        view.filter,
        list(dict.fromkeys(finding for table in filled for finding in table.findings)),
        list(dict.fromkeys(said)),
        _unsupported(built),
        methods.paragraph(view, described, filled),
        tables,
        plots.every(tables, view.once(pairs.measures)),
        metrics.measured(study),
        described,
        systems.generators(study),
        [count for count, _ in counts.captions_by_event_count(study)],
    )
