"""Measures of one clip, alone or against a text. Like all measures, they belong to content."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.store import measures
from workbench.store.study import Study

PLACED = (
    "prompts t CROSS JOIN placements l ON l.prompt_id = t.id AND NOT t.retired "
    "CROSS JOIN clips c ON c.id = l.clip_id"
)
_OF_FAMILY = f"""SELECT c.id, c.audio_id, t.text FROM {PLACED} WHERE t.family_id = :family
    UNION SELECT c.id, c.audio_id, c.text FROM recordings r JOIN clips c ON c.id = r.clip_id
    WHERE r.family_id = :family"""
_OWN_VALUE = "m.audio_id = c.audio_id AND m.metric_id = ? AND m.subject IN ('', t.text)"


class Row(NamedTuple):
    audio_id: int
    metric_id: int
    subject: str
    value: float | None
    error: str | None = None


class Value(NamedTuple):
    system_id: int
    prompt_id: int
    clip_id: int
    value: float | None
    undefined: bool
    failed: bool


def own_values(text: str) -> str:
    """Joins metrics `k` and the values `m` of clip `c` that belong to `text` and to `:family`.

    The subjects are looked up, since one quiet scene can be scored against every family's events.
    """
    return f"""CROSS JOIN metrics k ON k.valued CROSS JOIN clip_measures m
        ON m.audio_id = c.audio_id AND m.metric_id = k.id AND m.value IS NOT NULL AND m.subject IN (
            SELECT iif(k.model = '', '', {text}) WHERE k.name != 'clap_presence'
            UNION ALL SELECT json_extract(e.value, '$[0]') FROM families f, json_each(f.events) e
            WHERE k.name = 'clap_presence' AND f.id = :family)"""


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


def prompts_of_family(study: Study, family_id: int) -> list[tuple[int, str]]:
    """The same audio, each with its prompt or caption."""
    sql = f"SELECT DISTINCT audio_id, text FROM ({_OF_FAMILY}) WHERE audio_id IS NOT NULL"
    return study.rows(sql, {"family": family_id})


def lacking(study: Study, wanted: Iterable[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """Those of (audio id, metric id, subject) that are yet to be measured, or that failed."""
    sql = (
        "SELECT 1 FROM clip_measures "
        "WHERE audio_id = ? AND metric_id = ? AND subject = ? AND error IS NULL"
    )
    with study.snapshot():
        return [row for row in wanted if not study.rows(sql, row)]


def of_family(study: Study, family_id: int) -> dict[tuple[int, str, str], float]:
    """Values by (clip id, metric key, subject)."""
    rows = study.rows(
        f"""SELECT c.id, {measures.METRIC_KEY}, m.subject, m.value FROM ({_OF_FAMILY}) c
        {own_values("c.text")} ORDER BY k.version""",
        {"family": family_id},
    )
    return {(clip, key, subject): value for clip, key, subject, value in rows}


def values(study: Study, metric: int) -> Iterator[Value]:
    """Of every made clip, under a metric of one clip or of a clip against its own prompt."""
    rows = study.stream(
        f"""SELECT l.system_id, t.id, c.id, m.value,
            m.audio_id IS NOT NULL AND m.value IS NULL AND m.error IS NULL, m.error IS NOT NULL
        FROM {PLACED} LEFT JOIN clip_measures m ON {_OWN_VALUE} WHERE c.audio_id IS NOT NULL""",
        [metric],
    )
    return map(Value._make, rows)


def refused_for_nan(study: Study) -> dict[int, int]:
    """How many clips of each system were not stored, because their samples were not numbers."""
    return dict(
        study.rows(
            "SELECT system_id, count(*) FROM clips "
            "WHERE audio_id IS NULL AND instr(error, 'NaN') GROUP BY 1"
        )
    )


def families_by(study: Study, metric: int, system_id: int) -> list[tuple[int, float]]:
    """(family id, mean over its clips), largest first."""
    return study.rows(
        f"""SELECT t.family_id, avg(m.value) FROM {PLACED}
        CROSS JOIN clip_measures m ON {_OWN_VALUE}
        WHERE l.system_id = ? AND m.value IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1""",
        [metric, system_id],
    )
