"""Clips that someone is waiting to hear, which a run in any process makes first."""

import json
from collections.abc import Sequence

from workbench.store.study import Study

_MOST = 500


def add(study: Study, clip_keys: Sequence[str]) -> None:
    """The latest wish comes first, and within it the clips keep their order."""
    with study.writing():
        study.run_many(
            "INSERT OR REPLACE INTO wishes (clip_key) VALUES (?)",
            [(key,) for key in reversed(clip_keys)],
        )
        study.run(
            "DELETE FROM wishes WHERE id <= "
            "(SELECT id FROM wishes ORDER BY id DESC LIMIT 1 OFFSET ?)",
            [_MOST],
        )


def since(study: Study, system_id: int, last: int) -> list[tuple[int, int]]:
    """(wish id, clip id) of the system's waiting clips that were wished for after wish `last`."""
    return study.rows(
        "SELECT w.id, c.id FROM wishes w CROSS JOIN clips c ON c.key = w.clip_key "
        "WHERE w.id > ? AND c.system_id = ? AND c.audio_id IS NULL AND c.error IS NULL "
        "ORDER BY w.id DESC",
        [last, system_id],
    )


def retry(study: Study, clip_keys: Sequence[str]) -> None:
    """Make failed clips wait again."""
    sql = "UPDATE clips SET error = NULL WHERE key IN (SELECT value FROM json_each(?))"
    study.run(sql, [json.dumps(list(clip_keys))])
