"""Captions that describe the same recording."""

import json
from collections.abc import Iterator, Sequence

from workbench.store.study import Study


def captions(study: Study) -> Iterator[tuple[int, str]]:
    """(family id, text) of every caption, in the shuffled order."""
    return study.stream("SELECT id, text FROM families WHERE kind = 'caption' ORDER BY key")


def next_captions(study: Study, family_ids: Sequence[int]) -> dict[int, str]:
    """For each family, the caption that follows it among those of its recordings."""
    rows = study.rows(
        """SELECT f.id, g.text, min(g.key) FROM json_each(?) j
        CROSS JOIN families f ON f.id = j.value
        CROSS JOIN recordings r ON r.family_id = f.id
        CROSS JOIN recordings s ON s.name = r.name
        CROSS JOIN families g ON g.id = s.family_id
        WHERE g.key > f.key GROUP BY f.id""",
        [json.dumps(list(family_ids))],
    )
    return {family_id: text for family_id, text, _ in rows}
