"""A model's score for each event in each clip, as leakage and retention need it."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.store.study import Study

_PHRASE = "json_extract(e.value, '$[0]')"
# Every (clip, event) that is scored: a family's own clips, then its floors.
SCORED = f"""SELECT f.id AS family_id, e.key AS event, {_PHRASE} AS phrase, l.system_id,
        l.clip_id, t.id AS prompt_id
    FROM families f, json_each(f.events) e CROSS JOIN prompts t ON t.family_id = f.id
    CROSS JOIN placements l ON l.prompt_id = t.id WHERE f.id = :family AND NOT t.retired
    UNION ALL SELECT f.id, e.key, o.event, o.system_id, o.clip_id, NULL
    FROM families f, json_each(f.events) e
    CROSS JOIN floors o ON o.family_id = f.id AND o.event = {_PHRASE}
    WHERE f.id = :family"""


class Score(NamedTuple):
    system_id: int
    event: int
    prompt_id: int | None  # None for a clip of another caption, which lacks the event
    clip_id: int
    seed: int | None
    value: float | None  # None until it is measured
    failed: bool


def of_family(study: Study, family_id: int, metric_id: int) -> Iterator[Score]:
    rows = study.rows(
        f"""SELECT s.system_id, s.event, s.prompt_id, c.id, c.seed, m.value,
            coalesce(m.error, c.error) IS NOT NULL
        FROM ({SCORED}) s CROSS JOIN clips c ON c.id = s.clip_id LEFT JOIN clip_measures m
            ON m.audio_id = c.audio_id AND m.metric_id = :metric AND m.subject = s.phrase
        ORDER BY s.system_id, s.event, c.key, s.prompt_id""",
        {"family": family_id, "metric": metric_id},
    )
    return map(Score._make, rows)
