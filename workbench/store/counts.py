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
            """WITH others AS (
                SELECT id, kind FROM families INDEXED BY groups_by_name WHERE kind != 'caption')
            SELECT (SELECT count(*) FROM families) - (SELECT count(*) FROM others),
                (SELECT count(*) FROM families WHERE set_aside IS NOT NULL),
                (SELECT count(*) FROM others WHERE kind IN ('mls', 'is', 'sr') AND EXISTS (
                    SELECT 1 FROM prompts WHERE family_id = others.id AND NOT retired)),
                EXISTS (SELECT 1 FROM prompts WHERE NOT retired)"""
        )[0]
    )


def negation_figures(study: Study) -> tuple[int, float | None]:
    """The number of negations, and their diversity: distinct over all, per caption, averaged."""
    total, diversity = study.rows(
        """SELECT coalesce(sum(n), 0), avg(1.0 * different / n) FROM (
            SELECT count(*) AS n, count(DISTINCT text) AS different FROM prompts
            WHERE kind = 'negation' AND NOT retired GROUP BY family_id)"""
    )[0]
    return total, diversity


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


def corrected_splits(study: Study) -> int:
    sql = "SELECT count(*) FROM families WHERE split_by = 'user' AND set_aside IS NULL"
    return int(study.value(sql))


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
