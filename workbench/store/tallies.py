"""Counts of the prompt set, and the prompts and clips that stand behind them."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.store.study import Study

_NEGATIONS = (
    "FROM families f CROSS JOIN prompts p ON p.family_id = f.id "
    "WHERE p.kind = 'negation' AND NOT p.retired"
)
_CHUNK = 5000


class Labels(NamedTuple):
    type: str | None = None
    scope: str | None = None
    event_count: int | None = None
    writer: str | None = None


def negations(study: Study) -> Iterator[tuple[Labels, int]]:
    """In short reads that hold up no writer, so that the same labels come more than once."""
    for first in range(0, study.value("SELECT coalesce(max(id), 0) FROM families") + 1, _CHUNK):
        for *labels, count in study.rows(
            f"SELECT p.type, p.scope, f.event_count, p.writer, count(*) {_NEGATIONS} "
            "AND f.id >= ? AND f.id < ? GROUP BY 1, 2, 3, 4",
            [first, first + _CHUNK],
        ):
            yield Labels(*labels), count


def negations_with(study: Study, labels: Labels) -> Iterator[tuple[int, int]]:
    """(family id, prompt id) in the shuffled order. An empty label matches any."""
    return study.stream(
        f"""SELECT f.id, p.id {_NEGATIONS} AND (:type IS NULL OR p.type = :type)
        AND (:scope IS NULL OR p.scope = :scope) AND (:writer IS NULL OR p.writer = :writer)
        AND (:event_count IS NULL OR f.event_count = :event_count) ORDER BY f.key""",
        labels._asdict(),
    )


def made_clips(study: Study, system_id: int) -> Iterator[tuple[int, int, int | None]]:
    """(family id, clip id, prompt id), each clip in one of its places."""
    return study.stream(
        """SELECT p.family_id, c.id, p.id FROM clips c
        JOIN prompts p ON p.id = (SELECT min(prompt_id) FROM placements WHERE clip_id = c.id)
        WHERE c.system_id = :system AND c.audio_id IS NOT NULL
        UNION ALL SELECT r.family_id, c.id, NULL FROM recordings r JOIN clips c ON c.id = r.clip_id
        WHERE c.system_id = :system""",
        {"system": system_id},
    )


def family_keys(study: Study) -> Iterator[tuple[int, str]]:
    return study.stream("SELECT id, key FROM families")
