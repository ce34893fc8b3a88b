"""The prompts that have been given to a system, with what results group them by."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from workbench.store.study import Study


class PlacedPrompt(NamedTuple):
    id: int
    family_id: int
    kind: str
    type: str | None
    scope: str | None
    event_count: int | None
    writer: str


def last_prompt_id(study: Study) -> int:
    return int(study.value("SELECT coalesce(max(prompt_id), 0) FROM placements"))


def prompts(study: Study) -> Iterator[tuple[Any, ...]]:
    """The fields of each `PlacedPrompt`. Typing a prompt to hear it must not move a figure."""
    return study.stream(
        """SELECT p.id, p.family_id, p.kind, p.type, p.scope, f.event_count, p.writer
        FROM (SELECT DISTINCT prompt_id FROM placements) l
        CROSS JOIN prompts p ON p.id = l.prompt_id JOIN families f ON f.id = p.family_id
        WHERE NOT p.retired AND p.writer != 'scratch'"""
    )


def progress(study: Study) -> Iterator[tuple[Any, ...]]:
    """(prompt id, system id), and how many of those clips are (made, failed, waiting)."""
    return study.stream(
        """SELECT l.prompt_id, l.system_id, count(c.audio_id), count(c.error),
            count(*) - count(c.audio_id) - count(c.error)
        FROM placements l CROSS JOIN clips c ON c.id = l.clip_id GROUP BY 1, 2"""
    )
