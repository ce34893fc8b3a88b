"""The prompts that have been given to a system, with what results group them by."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.store.study import Study


class PlacedPrompt(NamedTuple):
    id: int
    family_id: int
    kind: str
    type: str | None
    scope: str | None
    event_count: int | None
    writer: str


class Progress(NamedTuple):
    """How far one system has come with one prompt, in clips."""

    prompt_id: int
    system_id: int
    made: int
    failed: int
    waiting: int


def prompts(study: Study) -> Iterator[PlacedPrompt]:
    rows = study.stream(
        """SELECT p.id, p.family_id, p.kind, p.type, p.scope, f.event_count, p.writer
        FROM (SELECT DISTINCT prompt_id FROM placements) l
        CROSS JOIN prompts p ON p.id = l.prompt_id JOIN families f ON f.id = p.family_id
        WHERE NOT p.retired ORDER BY p.id"""
    )
    return map(PlacedPrompt._make, rows)


def progress(study: Study) -> Iterator[Progress]:
    rows = study.stream(
        """SELECT l.prompt_id, l.system_id, count(c.audio_id), count(c.error),
            count(*) - count(c.audio_id) - count(c.error)
        FROM placements l CROSS JOIN clips c ON c.id = l.clip_id GROUP BY 1, 2"""
    )
    return map(Progress._make, rows)
