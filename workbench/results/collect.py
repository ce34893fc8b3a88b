"""All of a study's results, read at one moment."""

import json
from dataclasses import dataclass
from typing import Any

from workbench.results import audio_tables, dataset_tables, rating_tables
from workbench.results.metrics import METRICS, Metric
from workbench.results.table import Cell, Column, Estimate, Table
from workbench.store import counts, freshness, systems
from workbench.store.study import Study

TABLE_KEYS = (
    *("shift", "shift_by_type", "shift_by_writer", "distances", "validity", "aqa"),
    *("negations", "diversity", "events", "screening", "clips"),
)
CONTROLS_NOTE = (
    "The controls are not models. They synthesise simple sounds: control-deaf renders every "
    "sound that a prompt mentions, and control-aware obeys the prompt. They show what a measure "
    "gives for ignoring a negation and for obeying it."
)


@dataclass
class Results:
    findings: list[str]
    cautions: list[str]
    tables: dict[str, Table]  # only those that have rows
    metrics: list[Metric]
    systems: list[dict[str, Any]]

    def as_json(self) -> dict[str, Any]:
        return {
            "findings": self.findings,
            "cautions": self.cautions,
            "metrics": {metric.name: {"version": metric.version} for metric in self.metrics},
            "systems": self.systems,
            "tables": {key: list(table.flat_rows()) for key, table in self.tables.items()},
        }


def collect(study: Study) -> Results:
    # Outside the snapshot, which under a rollback journal would hold up answers.
    every = [dataset_tables.prompt_table(study), dataset_tables.diversity_table(study)]
    with study.snapshot():
        measured = audio_tables.Measured(study)
        clips = dataset_tables.clip_table(study)
        described = [_describe(study, system) for system in measured.systems]
        cautions = _cautions(study, measured)
    every += [
        *audio_tables.shift_tables(measured),
        audio_tables.distance_table(measured),
        rating_tables.validity_table(study),
        rating_tables.aqa_table(study),
        dataset_tables.event_table(study),
        dataset_tables.screening_table(study),
        clips,
    ]
    by_key = {table.key: table for table in every}
    tables = {key: by_key[key] for key in TABLE_KEYS if by_key[key].rows}
    return Results(_findings(tables), cautions, tables, measured.metrics, described)


def _describe(study: Study, system: systems.System) -> dict[str, Any]:
    spec = json.loads(system.spec or "{}")
    return {
        "system": system.label,
        "title": system.title,
        "nature": system.nature,
        "checkpoint": spec.get("checkpoint"),
        "settings": spec.get("settings", {}),
        "runs": systems.runs(study, system.id),
    }


def _cautions(study: Study, measured: audio_tables.Measured) -> list[str]:
    cautions = []
    for found in systems.counts(study):
        if found.waiting or found.failed:
            cautions.append(
                f"{found.system.label} is unfinished: of its clips, {found.waiting:,} are "
                f"waiting and {found.failed:,} failed. Resume it, or discard them."
            )
    if measured.metrics and freshness.pairs_are_stale(study):
        cautions.append(
            "These figures are out of date: clips, recordings or prompts have changed since the "
            "study was measured. Measure again."
        )
    pairs = counts.pairs(study)
    if partial := [m.title for m in measured.metrics if measured.pairs[m.name] < pairs]:
        cautions.append(
            f"Some pairs have no value yet for {', '.join(partial)}. Measure again to finish."
        )
    if len(measured.writers) > 1:
        cautions.append(
            f"Audio figures pool the negations of {', '.join(measured.writers)}, except by writer."
        )
    if any(system.nature == systems.CONTROL for system in systems.every(study)):
        cautions.append(CONTROLS_NOTE)
    return cautions


def _spoken(estimate: Estimate, column: Column) -> str:
    assert estimate.value is not None and estimate.low is not None and estimate.high is not None
    value, low, high = map(column.number, (estimate.value, estimate.low, estimate.high))
    return f"{value} (95% interval {low} to {high})"


def _rows(tables: dict[str, Table], key: str) -> list[dict[str, Cell]]:
    return tables[key].rows if key in tables else []


def _findings(tables: dict[str, Table]) -> list[str]:
    findings = []
    first_rows = {row["system"]: row for row in reversed(_rows(tables, "shift"))}
    for row in reversed(first_rows.values()):
        name, estimate = next((k, v) for k, v in row.items() if isinstance(v, Estimate))
        edit = str(row["comparison"])
        subject = f"under {edit[0].lower()}{edit[1:]}, the {METRICS[name].title} shift"
        size = f"{row[f'{name}_families']:,} {'groups' if row['kind'] else 'captions'}"
        findings.append(
            f"{row['system_title']}: {subject} is undefined. {estimate.why}"
            if estimate.value is None
            else f"{row['system_title']}: {subject} is {_spoken(estimate, Column(name, '', 2))}, "
            f"over {size}."
        )
        if silent := row[f"{name}_silent_pairs"]:
            findings[-1] += f" Pairs left out for holding a silent clip: {silent:,}."
    for row in _rows(tables, "aqa"):
        if (row["kind"], row["type"]) == ("negation", "all"):
            findings.append(
                f"In “{row['campaign']}”, answered by {row['answered_by']}, negated clips of "
                f"{row['system_title']} were matched to their prompt in {row['recall']:.0%} of "
                f"answers (n = {row['answers']:,}; chance is {row['chance']:.0%})."
            )
    for row in _rows(tables, "validity"):
        if (row["type"], row["writer"], row["sample"]) == ("all", "all", "random"):
            assert isinstance(row["valid"], Estimate)
            findings.append(
                f"In “{row['campaign']}”, answered by {row['answered_by']}, the share of valid "
                f"prompts is {_spoken(row['valid'], tables['validity'].columns[-1])} "
                f"of {row['items']:,} rated."
            )
            if awaiting := row["awaiting_raters"]:
                findings[-1] += f" This is provisional: {awaiting:,} of them await more raters."
    return findings
