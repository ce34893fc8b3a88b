"""How much a study holds."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from workbench.store.study import Study


class Holdings(NamedTuple):
    captions: int
    set_aside: int
    groups: int
    has_prompts: bool


def holdings(study: Study) -> Holdings:
    return Holdings._make(
        study.rows(
            """SELECT count(*) FILTER (WHERE kind = 'caption'),
                count(set_aside),
                count(*) FILTER (WHERE kind IN ('mls', 'is', 'sr') AND EXISTS (
                    SELECT 1 FROM prompts WHERE family_id = families.id AND NOT retired)),
                EXISTS (SELECT 1 FROM prompts WHERE NOT retired)
            FROM families"""
        )[0]
    )


def prompts_by_label(study: Study) -> list[tuple[str, str | None, str | None, int]]:
    """(kind, type, scope, count)."""
    return study.rows(
        "SELECT kind, type, scope, count(*) FROM prompts WHERE NOT retired GROUP BY 1, 2, 3"
    )


def prompts_of(study: Study, family_ids: Sequence[int]) -> int:
    return int(
        study.value(
            "SELECT count(*) FROM json_each(?) j CROSS JOIN prompts p ON p.family_id = j.value "
            "WHERE NOT p.retired",
            [json.dumps(list(family_ids))],
        )
    )


def captions_by_event_count(study: Study) -> list[tuple[int, int]]:
    return study.rows(
        "SELECT event_count, count(*) FROM families "
        "WHERE event_count > 0 AND set_aside IS NULL GROUP BY 1 ORDER BY 1"
    )


def prompts_version(study: Study) -> tuple[int, int, int]:
    """Changes whenever the prompts do, so that figures about them can be kept until then."""
    version: tuple[int, int, int] = study.rows(
        "SELECT coalesce(max(id), 0), total(retired), (SELECT count(*) FROM families) FROM prompts"
    )[0]
    return version


def unpaired_clips(study: Study) -> int:
    """Made clips that no measured pair holds."""
    measured = (
        "SELECT 1 FROM pairs p JOIN clips a ON a.id = p.clip_a JOIN clips b ON b.id = p.clip_b "
        "JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id "
        "WHERE m.value IS NOT NULL"
    )
    return int(
        study.value(
            f"""SELECT count(*) FROM clips c WHERE audio_id IS NOT NULL
            AND EXISTS (SELECT 1 FROM placements WHERE clip_id = c.id)
            AND NOT EXISTS ({measured} AND p.clip_b = c.id)
            AND NOT EXISTS ({measured} AND p.clip_a = c.id)"""
        )
    )
