"""Prompts that raters rejected, while the user wants them out of generation and results."""

import json
from collections.abc import Sequence, Set

from workbench.store import freshness
from workbench.store.study import Study


def kept(alias: str) -> str:
    """An SQL condition on a row of `prompts`."""
    return f"{alias}.id NOT IN (SELECT prompt_id FROM kept_out)"


def kept_out(study: Study) -> set[int]:
    return set(study.column("SELECT prompt_id FROM kept_out"))


def of_families(study: Study, family_ids: Sequence[int]) -> set[int]:
    sql = f"""SELECT p.id FROM json_each(?) j CROSS JOIN prompts p ON p.family_id = j.value
        WHERE NOT {kept("p")}"""
    return set(study.column(sql, [json.dumps(list(family_ids))]))


def is_on(study: Study) -> bool:
    return bool(study.value("SELECT keep_out FROM rating_choices"))


def store(study: Study, on: bool, prompt_ids: Set[int]) -> None:
    if (on, prompt_ids) == (is_on(study), kept_out(study)):
        return
    with study.writing():
        if prompt_ids != kept_out(study) and study.value("SELECT 1 FROM pairs LIMIT 1"):
            freshness.note_change(study)
        study.run("UPDATE rating_choices SET keep_out = ?", [on])
        study.run("DELETE FROM kept_out")
        study.run_many("INSERT INTO kept_out VALUES (?)", [(each,) for each in prompt_ids])
