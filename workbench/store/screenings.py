"""What an entailment model made of each negation."""

import json
from collections.abc import Iterable, Sequence

from workbench.store.study import Study


def add(study: Study, model: str, rows: Iterable[tuple[int, float, bool]]) -> None:
    """Store (prompt id, score, doubtful) rows. A low score is a doubt."""
    study.run_many(
        "INSERT OR REPLACE INTO screenings VALUES (?, ?, ?, ?)",
        [(prompt_id, model, score, doubtful) for prompt_id, score, doubtful in rows],
    )


def unscreened(study: Study, model: str, family_ids: Sequence[int]) -> list[int]:
    return study.column(
        """SELECT p.id FROM json_each(?) j CROSS JOIN prompts p ON p.family_id = j.value
        WHERE p.kind = 'negation' AND NOT p.retired
        AND NOT EXISTS (SELECT 1 FROM screenings WHERE prompt_id = p.id AND model = ?)
        ORDER BY j.key, p.id""",
        [json.dumps(list(family_ids)), model],
    )


def doubtful(study: Study) -> list[int]:
    """Ids of doubted prompts, the most doubted first."""
    return study.column(
        "SELECT p.id FROM screenings s JOIN prompts p ON p.id = s.prompt_id "
        "WHERE s.doubtful AND NOT p.retired GROUP BY p.id ORDER BY min(s.score), p.text"
    )


def doubted_in(study: Study, family_id: int) -> set[int]:
    return set(
        study.column(
            "SELECT p.id FROM prompts p JOIN screenings s ON s.prompt_id = p.id "
            "WHERE p.family_id = ? AND s.doubtful",
            [family_id],
        )
    )


def totals(study: Study) -> list[tuple[str, int, int]]:
    """(model, prompts screened, prompts doubted)."""
    return study.rows(
        "SELECT s.model, count(*), sum(s.doubtful) FROM screenings s "
        "JOIN prompts p ON p.id = s.prompt_id WHERE NOT p.retired GROUP BY s.model"
    )


def tally(study: Study, model: str, family_ids: Sequence[int]) -> list[tuple[str, int, int]]:
    """(writer, prompts screened, prompts doubted) in these families."""
    return study.rows(
        """SELECT p.writer, count(*), sum(s.doubtful)
        FROM json_each(?) j CROSS JOIN prompts p ON p.family_id = j.value
        JOIN screenings s ON s.prompt_id = p.id AND s.model = ?
        WHERE NOT p.retired GROUP BY p.writer ORDER BY p.writer""",
        [json.dumps(list(family_ids)), model],
    )
