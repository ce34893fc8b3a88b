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


def prompts_version(study: Study) -> tuple[object, ...]:
    """Changes whenever the prompts do, so that figures about them can be kept until then."""
    return tuple(
        study.rows(
            """SELECT (SELECT min(applied_at) FROM _sqlite_migrations),
                (SELECT max(id) FROM prompts), (SELECT count(*) FROM prompts WHERE retired)"""
        )[0]
    )


def pairs(study: Study) -> int:
    return int(study.value("SELECT count(*) FROM pairs"))
