"""Campaigns, their frozen items, and the append-only answers."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from workbench.errors import EarmarkError
from workbench.store.study import Study, now

PERSON, MODEL, SIMULATED = "person", "model", "simulated"


class Campaign(NamedTuple):
    id: int
    name: str
    kind: str
    raters_per_item: int
    design: dict[str, Any]
    items: int
    answers: int


class Item(NamedTuple):
    key: str
    prompt_id: int | None
    clip_id: int | None
    question: dict[str, Any]
    facts: dict[str, Any]


class Answer(NamedTuple):
    item_id: int
    facts: dict[str, Any]
    rater: str
    source: str
    answer: str


def add(
    study: Study,
    name: str,
    kind: str,
    raters_per_item: int,
    design: Mapping[str, Any],
    items: Sequence[Item],
) -> None:
    with study.writing():
        campaign_id = study.value(
            "INSERT OR IGNORE INTO campaigns VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
            [name, kind, raters_per_item, json.dumps(dict(design)), now()],
        )
        if campaign_id is None:
            raise EarmarkError(f"This study has a campaign called {name!r}. Choose another name.")
        study.run_many(
            "INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            [(campaign_id, *i[:3], json.dumps(i.question), json.dumps(i.facts)) for i in items],
        )


def every(study: Study) -> list[Campaign]:
    rows = study.rows(
        """SELECT id, name, kind, raters_per_item, design,
            (SELECT count(*) FROM items WHERE campaign_id = c.id),
            (SELECT count(*) FROM items i JOIN standing_answers a ON a.item_id = i.id
                WHERE i.campaign_id = c.id)
        FROM campaigns c ORDER BY id"""
    )
    return [Campaign._make((*row[:4], json.loads(row[4]), *row[5:])) for row in rows]


def find(study: Study, name: str) -> Campaign | None:
    return next((campaign for campaign in every(study) if campaign.name == name), None)


def open_items(study: Study, campaign: Campaign, rater: str, source: str) -> list[tuple[int, str]]:
    """(id, key) of items that this rater has not answered and that still need an answer."""
    return study.rows(
        """SELECT id, key FROM items i WHERE campaign_id = :campaign AND (
            SELECT count(*) < :needed AND NOT coalesce(max(rater = :rater), 0)
            FROM standing_answers WHERE item_id = i.id AND source = :source) ORDER BY id""",
        {
            "campaign": campaign.id,
            "needed": campaign.raters_per_item,
            "rater": rater,
            "source": source,
        },
    )


def answered_items(study: Study, campaign_id: int, rater: str, source: str) -> list[int]:
    return study.column(
        "SELECT i.id FROM items i JOIN standing_answers a ON a.item_id = i.id "
        "WHERE i.campaign_id = ? AND a.rater = ? AND a.source = ? ORDER BY a.id",
        [campaign_id, rater, source],
    )


def raters(study: Study) -> list[str]:
    return study.column("SELECT DISTINCT rater FROM answers ORDER BY id")


def question(study: Study, item_id: int) -> tuple[str, dict[str, Any], int | None]:
    """An item's key, question and audio id: nothing that gives the answer away."""
    key, shown, audio_id = study.rows(
        "SELECT i.key, i.question, c.audio_id FROM items i "
        "LEFT JOIN clips c ON c.id = i.clip_id WHERE i.id = ?",
        [item_id],
    )[0]
    return key, json.loads(shown), audio_id


def record(
    study: Study,
    item_id: int,
    rater: str,
    source: str,
    answer: str | None,
    seconds: float | None = None,
    plays: int = 0,
) -> None:
    """Append an answer, or with None take one back. It is on disk when this returns."""
    with study.writing():
        study.run(
            "INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            [item_id, rater, answer, seconds, plays, source, now()],
        )


def answers(study: Study, campaign_id: int) -> Iterator[Answer]:
    for item_id, facts, rater, source, answer in study.stream(
        "SELECT i.id, i.facts, a.rater, a.source, a.answer FROM items i "
        "JOIN standing_answers a ON a.item_id = i.id WHERE i.campaign_id = ? ORDER BY i.id",
        [campaign_id],
    ):
        yield Answer(item_id, json.loads(facts), rater, source, answer)
