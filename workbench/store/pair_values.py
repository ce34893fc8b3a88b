"""One system's pairs and their values, as results read them."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.store.audio import SILENCE_DB
from workbench.store.measures import PAIR_AUDIO
from workbench.store.study import Study

FAILED = math.inf  # stands for the value of a measure that failed


def pairs(study: Study, system_id: int) -> Iterator[tuple[Any, ...]]:
    """(relation, id, same seed or -1, prompt, family A, clip A, clip B, seed, silent, dropped)."""
    return study.stream(
        f"""SELECT p.relation, p.id, coalesce(p.same_seed, -1), p.prompt_b, p.family_a,
            p.clip_a, p.clip_b, coalesce(b.seed, -1), min(x.level_db, y.level_db) < ?,
            EXISTS (SELECT 1 FROM dropped_audio WHERE audio_id IN (x.id, y.id))
        FROM {PAIR_AUDIO} JOIN audio x ON x.id = a.audio_id JOIN audio y ON y.id = b.audio_id
        WHERE p.system_id = ? ORDER BY p.id""",
        [SILENCE_DB, system_id],
    )


def values(
    study: Study, system_id: int, metric_ids: Sequence[int], between: tuple[int, int]
) -> Iterator[tuple[int, int, float]]:
    """(pair id, metric id, value), from one pair id to another."""
    return study.stream(
        f"""SELECT p.id, m.metric_id, coalesce(m.value, ?) FROM {PAIR_AUDIO}
        CROSS JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id
        WHERE p.id BETWEEN ? AND ? AND p.system_id = ?
            AND +m.metric_id IN (SELECT value FROM json_each(?))""",
        [FAILED, *between, system_id, json.dumps(list(metric_ids))],
    )


def recorded_families(study: Study) -> set[int]:
    return set(study.column("SELECT family_id FROM recordings WHERE clip_id IS NOT NULL"))
