"""Measures between two sets of clips."""

import json
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from workbench.store.audio import AudioFacts
from workbench.store.clip_measures import PLACED
from workbench.store.rejections import kept
from workbench.store.study import Study

ORIGINAL = "original"


class SetMeasure(NamedTuple):
    metric_id: int
    system_id: int
    relation: str
    inputs: str  # a digest of the audio in both sets
    reference_clips: int
    clips: int
    dimensions: int
    value: float | None
    matched_clips: int  # the n of the next two
    matched: float | None
    floor: float | None
    changes: int = 0  # the study's count of changes when the sets were last looked at


def members(study: Study, system_id: int, kind: str) -> Sequence[int]:
    """The audio of a system's clips of one kind of prompt, in an order that follows from ids.

    `ORIGINAL` gives the recordings of the captions that the system has made a clip of.
    """
    made = f"""FROM {PLACED}
        WHERE l.system_id = ? AND t.kind = ? AND c.audio_id IS NOT NULL AND {kept("t")}"""
    sql = f"SELECT c.audio_id {made} GROUP BY c.key ORDER BY c.key"
    if kind == ORIGINAL:
        kind = "positive"
        sql = f"""SELECT a.id FROM recordings r JOIN clips o ON o.id = r.clip_id
            JOIN audio a ON a.id = o.audio_id WHERE r.family_id IN (SELECT t.family_id {made})
            GROUP BY a.id ORDER BY a.sha256, a.rate, a.channels"""
    return array("q", (row[0] for row in study.stream(sql, [system_id, kind])))


def facts(study: Study, audio_ids: Sequence[int]) -> list[AudioFacts]:
    rows = study.rows(
        f"SELECT {', '.join(AudioFacts._fields)} FROM json_each(?) j "
        "CROSS JOIN audio a ON a.id = j.value ORDER BY j.key",
        [json.dumps(list(audio_ids))],
    )
    return [AudioFacts._make(row) for row in rows]


def of_metric(study: Study, metric_id: int) -> list[SetMeasure]:
    rows = study.rows("SELECT * FROM set_measures WHERE metric_id = ?", [metric_id])
    return [SetMeasure._make(row) for row in rows]


def put(study: Study, measure: SetMeasure) -> None:
    marks = ", ".join("?" * len(measure))
    study.run(f"INSERT OR REPLACE INTO set_measures VALUES ({marks})", measure)


def drop(study: Study, metric_id: int, system_id: int, relation: str) -> None:
    study.run(
        "DELETE FROM set_measures WHERE metric_id = ? AND system_id = ? AND relation = ?",
        [metric_id, system_id, relation],
    )
