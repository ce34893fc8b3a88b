"""Trainings of text models. The study keeps their design and evaluation, but not their weights."""

import json
from typing import Any, NamedTuple

from workbench.store.study import Study


class Training(NamedTuple):
    name: str
    kind: str
    design: dict[str, Any]  # the base model and the settings
    report: dict[str, Any] | None  # None until it is finished


def every(study: Study) -> list[Training]:
    """The newest first."""
    rows = study.rows("SELECT name, kind, design, report FROM trainings ORDER BY id DESC")
    return [
        Training(name, kind, json.loads(design), report and json.loads(report))
        for name, kind, design, report in rows
    ]


def put(study: Study, training: Training) -> None:
    """Store it as the newest."""
    name, kind, design, report = training
    study.run(
        "INSERT OR REPLACE INTO trainings (name, kind, design, report) VALUES (?, ?, ?, ?)",
        [name, kind, json.dumps(design), report and json.dumps(report)],
    )


def forget_unfinished(study: Study, name: str) -> None:
    study.run("DELETE FROM trainings WHERE name = ? AND report IS NULL", [name])
