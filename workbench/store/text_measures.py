"""Measures of two texts. A measure belongs to their content, whichever clips they came from."""

import json
from collections.abc import Iterable, Mapping

from workbench.ids import content_id
from workbench.store import measures
from workbench.store.study import Study

Texts = tuple[str, str]  # reference and candidate


def get(study: Study, metric_id: int, wanted: Iterable[Texts]) -> dict[Texts, float]:
    by_key = {content_id("texts", *texts): texts for texts in set(wanted)}
    rows = study.rows(
        "SELECT texts, value FROM text_measures "
        "WHERE metric_id = ? AND texts IN (SELECT value FROM json_each(?))",
        [metric_id, json.dumps(list(by_key))],
    )
    return {by_key[key]: value for key, value in rows}


def add(study: Study, metric_id: int, values: Mapping[Texts, float]) -> None:
    with study.writing():
        study.run_many(
            "INSERT OR IGNORE INTO text_measures VALUES (?, ?, ?)",
            [(metric_id, content_id("texts", *texts), value) for texts, value in values.items()],
        )
        if values:
            measures.note_valued(study, [metric_id])


def measured(study: Study) -> list[tuple[int, str, int, str]]:
    """(id, name, version, model) of every metric that has a value here."""
    return study.rows(
        """SELECT id, name, version, model FROM metrics k
        WHERE EXISTS (SELECT 1 FROM text_measures WHERE metric_id = k.id) ORDER BY 2, 3, 4"""
    )
