"""Measures of one clip, alone or against a text. Like all measures, they belong to content."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.store import measures
from workbench.store.study import Study

PLACED = (
    "prompts t CROSS JOIN placements l ON l.prompt_id = t.id AND NOT t.retired "
    "CROSS JOIN clips c ON c.id = l.clip_id"
)
_OF_FAMILY = f"""SELECT c.id, c.audio_id FROM {PLACED} WHERE t.family_id = :family
    UNION SELECT c.id, c.audio_id FROM recordings r JOIN clips c ON c.id = r.clip_id
    WHERE r.family_id = :family"""
_OWN_VALUE = """CROSS JOIN clip_measures m ON m.audio_id = c.audio_id AND m.metric_id = ?
    AND m.subject IN ('', t.text) AND m.value IS NOT NULL"""


class Row(NamedTuple):
    audio_id: int
    metric_id: int
    subject: str
    value: float | None
    error: str | None = None


class ClipTotal(NamedTuple):
    """The sum of one metric over the like clips of one family."""

    system_id: int
    family_id: int
    kind: str
    type: str | None
    scope: str | None
    sum: float
    clips: int
    above_zero: int


def add(study: Study, rows: Sequence[Row]) -> None:
    """A failure never erases a value."""
    with study.writing():
        study.run_many(
            "INSERT INTO clip_measures VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET value = excluded.value, error = excluded.error WHERE error IS NOT NULL",
            rows,
        )
        measures.note_valued(study, {row.metric_id for row in rows if row.value is not None})


def audio_of_family(study: Study, family_id: int) -> list[int]:
    """The audio of a family's clips and recordings."""
    sql = f"SELECT DISTINCT audio_id FROM ({_OF_FAMILY}) WHERE audio_id IS NOT NULL ORDER BY 1"
    return study.column(sql, {"family": family_id})


def done(
    study: Study, audio_ids: Iterable[int], metric_ids: Iterable[int]
) -> set[tuple[int, int, str]]:
    """(audio id, metric id, subject) of what needs no other try."""
    return set(
        study.rows(
            """SELECT audio_id, metric_id, subject FROM clip_measures
            WHERE audio_id IN (SELECT value FROM json_each(?))
            AND metric_id IN (SELECT value FROM json_each(?)) AND error IS NULL""",
            [json.dumps(list(audio_ids)), json.dumps(list(metric_ids))],
        )
    )


def of_family(study: Study, family_id: int) -> dict[tuple[int, str, str], float]:
    """Values by (clip id, metric key, subject)."""
    rows = study.rows(
        f"""SELECT c.id, {measures.METRIC_KEY}, m.subject, m.value FROM ({_OF_FAMILY}) c
        CROSS JOIN clip_measures m ON m.audio_id = c.audio_id JOIN metrics k ON k.id = m.metric_id
        WHERE m.value IS NOT NULL ORDER BY k.version""",
        {"family": family_id},
    )
    return {(clip, key, subject): value for clip, key, subject, value in rows}


def totals(study: Study, metric: int) -> Iterator[ClipTotal]:
    """Of a metric of one clip, or of a clip against its own prompt."""
    rows = study.stream(
        f"""SELECT l.system_id, t.family_id, t.kind, t.type, t.scope, sum(m.value), count(*),
            sum(m.value > 0)
        FROM {PLACED} {_OWN_VALUE} GROUP BY 2, 1, 3, 4, 5""",
        [metric],
    )
    return map(ClipTotal._make, rows)


def families_by(study: Study, metric: int, system_id: int) -> list[tuple[int, float]]:
    """(family id, mean over its clips), largest first."""
    return study.rows(
        f"""SELECT t.family_id, avg(m.value) FROM {PLACED} {_OWN_VALUE}
        WHERE l.system_id = ? GROUP BY 1 ORDER BY 2 DESC, 1""",
        [metric, system_id],
    )
