"""Places in a study that can be listened to, and what is known of the clips there."""

from typing import NamedTuple

from workbench.store.audio import SILENCE_DB
from workbench.store.measures import PAIR_AUDIO
from workbench.store.study import Study


class Stop(NamedTuple):
    """A family, narrowed as far as is known: to a system, a prompt, a clip (B) or a pair."""

    family_id: int
    system: str | None = None
    prompt_id: int | None = None
    clip_a: int | None = None
    clip_b: int | None = None
    seed: int | None = None


class Take(NamedTuple):
    """A clip, found by its id alone."""

    id: int
    system_id: int
    text: str
    scene: str
    seed: int | None
    audio_id: int | None
    known: bool
    error: str | None


def take(study: Study, clip_id: int) -> Take | None:
    rows = study.rows(f"SELECT {', '.join(Take._fields)} FROM clips WHERE id = ?", [clip_id])
    return Take._make(rows[0]) if rows else None


def values_between(study: Study, clip_a: int, clip_b: int) -> dict[int, float]:
    """The stored measures of B against A, by metric id."""
    return dict(
        study.rows(
            """SELECT m.metric_id, m.value FROM clips a JOIN clips b
            JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id
            WHERE a.id = ? AND b.id = ? AND m.value IS NOT NULL""",
            [clip_a, clip_b],
        )
    )


def baselines(study: Study, system_id: int, captions: bool) -> dict[tuple[int, str], float]:
    """Means by (metric id, relation) of a system's other-seed and unrelated pairs.

    Captions and perturbation groups are kept apart, and silent clips left out, as in Results.
    """
    rows = study.rows(
        f"""SELECT m.metric_id, p.relation, avg(m.value) FROM {PAIR_AUDIO}
        JOIN families f ON f.id = p.family_id
        JOIN audio x ON x.id = a.audio_id JOIN audio y ON y.id = b.audio_id
        CROSS JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id
        WHERE p.system_id = ? AND p.relation IN ('other-seed', 'unrelated') AND NOT p.same_seed
            AND (f.kind IN ('caption', 'free')) = ? AND min(x.level_db, y.level_db) >= ?
            AND m.value IS NOT NULL
        GROUP BY 1, 2""",
        [system_id, captions, SILENCE_DB],
    )
    return {(metric, relation): mean for metric, relation, mean in rows}
