"""What the study knows about the clips that listeners have judged."""

from typing import NamedTuple

from workbench.store.audio import SILENCE_DB
from workbench.store.study import Study


class Place(NamedTuple):
    family_id: int
    system_id: int | None  # this and the prompt are None for a recording
    prompt_id: int | None


def places(study: Study, clip_id: int) -> list[Place]:
    rows = study.rows(
        """SELECT p.family_id, l.system_id, p.id FROM placements l
        JOIN prompts p ON p.id = l.prompt_id WHERE l.clip_id = :clip
        UNION ALL SELECT family_id, NULL, NULL FROM recordings WHERE clip_id = :clip""",
        {"clip": clip_id},
    )
    return [Place._make(row) for row in rows]


def pair_values(study: Study, clip_a: int, clip_b: int) -> dict[int, float] | None:
    """By metric id, in whichever order they were measured. None if a clip is silent."""
    sides = study.rows(
        "SELECT a.id, a.level_db FROM clips c JOIN audio a ON a.id = c.audio_id "
        "WHERE c.id IN (?, ?)",
        [clip_a, clip_b],
    )
    if any(level < SILENCE_DB for _, level in sides):
        return None
    return dict(
        study.rows(
            "SELECT metric_id, value FROM measures WHERE value IS NOT NULL "
            "AND (audio_a = :a AND audio_b = :b OR audio_a = :b AND audio_b = :a)",
            {"a": sides[0][0], "b": sides[-1][0]},
        )
    )


def clip_values(study: Study, clip_id: int, subject: str | None) -> dict[int, float]:
    """By metric id, against an event's phrase or else the clip's own prompt."""
    return dict(
        study.rows(
            """SELECT m.metric_id, m.value FROM clips c JOIN clip_measures m USING (audio_id)
            WHERE c.id = ? AND m.subject = coalesce(?, c.text) AND m.value IS NOT NULL""",
            [clip_id, subject],
        )
    )


def positive_beside(study: Study, clip_id: int, family_id: int) -> int | None:
    """The clip that a negated clip is paired with, of the same seed if there is one."""
    found: int | None = study.value(
        "SELECT clip_a FROM pairs WHERE clip_b = ? AND +family_id = ? "
        "AND relation = 'positive-negative' ORDER BY same_seed DESC",
        [clip_id, family_id],
    )
    return found
