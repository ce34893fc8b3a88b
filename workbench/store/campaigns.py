"""Campaigns, their frozen items, and the append-only answers."""

import json
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.store import campaign_names
from workbench.store.study import Study, now

PERSON, MODEL, SIMULATED = SOURCES = "person", "model", "simulated"
SCORED, PRACTICE, PLANTED, CONTROL, REPEAT = "scored", "practice", "planted", "control", "repeat"
ROLES = (SCORED, PRACTICE, PLANTED, CONTROL, REPEAT)

MOST_PLAYS = 10**6

_ITEM = "key, prompt_id, clip_id, question, facts, role, other_clip_id, id"


class Campaign(NamedTuple):
    id: int
    name: str
    kind: str
    raters_per_item: int
    design: dict[str, Any]
    items: int  # scored ones
    created_at: str


class Item(NamedTuple):
    key: str
    prompt_id: int | None
    clip_id: int | None
    question: dict[str, Any]  # all that a rater may see
    facts: dict[str, Any]  # the key, and what results group by
    role: str = SCORED
    other_clip_id: int | None = None
    id: int = 0  # until it is stored


class Entry(NamedTuple):
    """One row of a rater's log. Without an answer, it takes the earlier one back."""

    answer: str | None
    details: str | None  # JSON: marks of events, flags, tags, a correction, a comment
    seconds: float | None
    plays: int
    answered_at: str
    clock: int

    @classmethod
    def made_now(
        cls,
        answer: str | None,
        details: Mapping[str, Any] | None,
        seconds: float | None,
        plays: int,
        after: int,
    ) -> "Entry":
        """Later than `after`, even if the machine's clock was set back."""
        clock = max(time.time_ns() // 1000, after + 1)
        return cls(answer, encode_details(details), seconds, plays, now(), clock)


class Answer(NamedTuple):
    item_id: int
    rater: str
    source: str
    answer: str
    details: dict[str, Any]
    seconds: float | None


def encode_details(details: Mapping[str, Any] | None) -> str | None:
    given = {key: value for key, value in (details or {}).items() if value}
    return json.dumps(given, sort_keys=True) if given else None


def add(
    study: Study,
    name: str,
    kind: str,
    raters_per_item: int,
    design: Mapping[str, Any],
    items: Sequence[Item],
) -> None:
    with study.writing():
        campaign_names.refuse_former(study, name)
        campaign_id = study.value(
            "INSERT OR IGNORE INTO campaigns VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
            [name, kind, raters_per_item, json.dumps(dict(design)), now(), secrets.token_hex(16)],
        )
        if campaign_id is None:
            raise EarmarkError(f"This study has a campaign called {name!r}. Choose another name.")
        add_items(study, campaign_id, items)
        if study.value(
            "SELECT 1 FROM items WHERE campaign_id = ? "
            "AND (audio_id IN dropped_audio OR other_audio_id IN dropped_audio)",
            [campaign_id],
        ):
            raise EarmarkError("Audio was dropped while the items were drawn. Draw them again.")


def discard(study: Study, campaign: Campaign) -> bool:
    """Remove a campaign, unless anyone has begun it or been sent a pack of it."""
    with study.writing():
        if study.value(
            """SELECT 1 FROM raters WHERE campaign_id = :id UNION ALL
            SELECT 1 FROM items WHERE campaign_id = :id AND (
                id IN (SELECT item_id FROM rulings)
                OR EXISTS (SELECT 1 FROM answers WHERE item_id = items.id)) LIMIT 1""",
            {"id": campaign.id},
        ):
            return False
        study.run("DELETE FROM items WHERE campaign_id = ?", [campaign.id])
        study.run("DELETE FROM campaigns WHERE id = ?", [campaign.id])
    return True


def refuse_if_discarded(study: Study, campaign: Campaign) -> None:
    """For whoever read it earlier and writes now, since another may have taken its ids."""
    sql = "SELECT created_at FROM campaigns WHERE id = ?"
    if study.value(sql, [campaign.id]) != campaign.created_at:
        raise EarmarkError(f"“{campaign.name}” was discarded. Choose another campaign.")


def add_items(study: Study, campaign_id: int, items: Sequence[Item]) -> None:
    study.run_many(
        """INSERT INTO items VALUES (NULL, :campaign, :key, :prompt_id, :clip_id, :question,
            :facts, :role, :other_clip_id, (SELECT audio_id FROM clips WHERE id = :clip_id),
            (SELECT audio_id FROM clips WHERE id = :other_clip_id))""",
        [
            item._asdict()
            | {"question": json.dumps(item.question), "facts": json.dumps(item.facts)}
            | {"campaign": campaign_id}
            for item in items
        ],
    )


def _select(study: Study, name: str | None) -> list[Campaign]:
    rows = study.rows(
        """SELECT id, name, kind, raters_per_item, design,
            (SELECT count(*) FROM items WHERE campaign_id = c.id AND role = 'scored'), created_at
        FROM campaigns c WHERE name = coalesce(?, name) ORDER BY id""",
        [name],
    )
    return [Campaign._make((*row[:4], json.loads(row[4]), *row[5:])) for row in rows]


def every(study: Study) -> list[Campaign]:
    return _select(study, None)


def find(study: Study, name: str) -> Campaign | None:
    """By its name, or by one that it had."""
    return next(iter(_select(study, campaign_names.owners(study).get(name, name))), None)


def named(study: Study, name: str) -> Campaign:
    if campaign := find(study, " ".join(name.split())):
        return campaign
    known = ", ".join(repr(c.name) for c in every(study)) or "none; create one first"
    raise EarmarkError(f"This study has no campaign called {name!r}. It has: {known}.")


def secret(study: Study, campaign_id: int) -> str:
    return str(study.value("SELECT secret FROM campaigns WHERE id = ?", [campaign_id]))


def _item(row: Sequence[Any]) -> Item:
    return Item._make((*row[:3], json.loads(row[3]), json.loads(row[4]), *row[5:]))


def items(study: Study, campaign_id: int) -> list[Item]:
    """In the order of the draw."""
    sql = f"SELECT {_ITEM} FROM items WHERE campaign_id = ? ORDER BY id"
    return [_item(row) for row in study.stream(sql, [campaign_id])]


def item(study: Study, item_id: int) -> Item:
    return _item(study.rows(f"SELECT {_ITEM} FROM items WHERE id = ?", [item_id])[0])


def audio_ids(study: Study, item: Item) -> list[int]:
    """The audio that the item was drawn with; for one that is not stored yet, its clips'."""
    if item.id:
        found = study.rows("SELECT audio_id, other_audio_id FROM items WHERE id = ?", [item.id])[0]
    else:
        sql = "SELECT audio_id FROM clips WHERE id = ?"
        found = [study.value(sql, [clip]) for clip in (item.clip_id, item.other_clip_id)]
    return [audio_id for audio_id in found if audio_id is not None]


def audio_formats(study: Study, ids: Iterable[int]) -> list[tuple[int, int, int]]:
    """Each distinct (rate, channels, frames) among these audio ids."""
    return study.rows(
        "SELECT DISTINCT rate, channels, frames FROM audio "
        "WHERE id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(ids))],
    )


def dropped_audio(study: Study) -> set[int]:
    return set(study.column("SELECT audio_id FROM dropped_audio"))


def negations(study: Study) -> Iterator[tuple[int, str, str | None, str | None]]:
    """(id, family key and text, type, scope) of every negation."""
    return study.stream(
        "SELECT p.id, f.key || p.text, p.type, p.scope FROM prompts p "
        "JOIN families f ON f.id = p.family_id WHERE p.kind = 'negation' AND NOT p.retired"
    )


def open_items(study: Study, campaign: Campaign, rater: str, source: str) -> list[tuple[int, str]]:
    """(id, key) of the scored and control items that this rater has not answered."""
    return study.rows(
        """SELECT id, key FROM items i WHERE campaign_id = ? AND role IN ('scored', 'control')
        AND NOT EXISTS (
            SELECT 1 FROM standing_answers WHERE item_id = i.id AND rater = ? AND source = ?)
        ORDER BY id""",
        [campaign.id, rater, source],
    )


def record(
    study: Study,
    item_id: int,
    rater: str,
    source: str,
    answer: str | None,
    seconds: float | None = None,
    plays: int = 0,
    details: Mapping[str, Any] | None = None,
) -> None:
    """Append an answer, or with None take one back. It is on disk when this returns."""
    with study.writing():
        entry = Entry.made_now(answer, details, seconds, plays, clock(study, item_id, rater))
        append(study, [(item_id, rater, source, entry)])


def clock(study: Study, item_id: int, rater: str) -> int:
    sql = "SELECT coalesce(max(clock), 0) FROM answers WHERE item_id = ? AND rater = ?"
    return int(study.value(sql, [item_id, rater]))


def last_clock(study: Study, campaign_id: int, rater: str) -> int:
    sql = """SELECT coalesce(max(clock), 0) FROM items i JOIN answers a ON a.item_id = i.id
        WHERE i.campaign_id = ? AND a.rater = ?"""
    return max(int(study.value(sql, [campaign_id, rater])), 0)


def append(study: Study, rows: Iterable[tuple[int, str, str, Entry]]) -> int:
    """Add the (item id, rater, source, entry) rows that are new, and return how many were."""
    return study.run_many(
        "INSERT INTO answers (item_id, rater, source, answer, details, seconds, plays, "
        "answered_at, clock, stamp) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [(*row[:3], *row[3], content_id("answer", json.dumps(row[3]))) for row in rows],
    )


def logged(study: Study, campaign_id: int) -> set[tuple[int, str, str, str | None, str]]:
    """(item id, rater, source, answer, time) of each row of the log."""
    return set(
        study.stream(
            "SELECT i.id, a.rater, a.source, a.answer, a.answered_at FROM items i "
            "JOIN answers a ON a.item_id = i.id WHERE i.campaign_id = ?",
            [campaign_id],
        )
    )


def answers(study: Study, campaign_id: int) -> Iterator[Answer]:
    """The standing answers, oldest first."""
    for *first, details, seconds in study.stream(
        "SELECT i.id, a.rater, a.source, a.answer, a.details, a.seconds FROM items i "
        "JOIN standing_answers a ON a.item_id = i.id WHERE i.campaign_id = ? "
        "ORDER BY a.clock, a.stamp, a.id",
        [campaign_id],
    ):
        yield Answer._make((*first, json.loads(details) if details else {}, seconds))


def answer_counts(study: Study) -> dict[tuple[int, str], int]:
    """Standing answers to scored items, by (campaign id, source)."""
    rows = study.rows(
        "SELECT i.campaign_id, a.source, count(*) FROM items i "
        "JOIN standing_answers a ON a.item_id = i.id WHERE i.role = 'scored' GROUP BY 1, 2"
    )
    return {row[:2]: row[2] for row in rows}


def version(study: Study) -> object:
    """Quick, and changes whenever a campaign, a name, an answer, a ruling or a rater does."""
    tables = ("campaigns", "answers", "rulings", "raters", "withdrawals")
    last = ", ".join(f"(SELECT max(rowid) FROM {t})" for t in tables)
    return study.rows(f"SELECT {last}"), campaign_names.owners(study)


def rule(
    study: Study, item_id: int, source: str, answer: str | None, details: Mapping[str, Any]
) -> None:
    with study.writing():
        study.run(
            "INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?, ?)",
            [item_id, source, answer, encode_details(details), now()],
        )


def rulings(study: Study, campaign_id: int) -> dict[tuple[int, str], Answer]:
    """The standing ruling on each (item id, source of the disputed answers), oldest first."""
    found = {}
    for item_id, source, answer, details in study.stream(
        "SELECT i.id, r.source, r.answer, r.details FROM rulings r "
        "CROSS JOIN items i ON i.id = r.item_id WHERE i.campaign_id = ? ORDER BY r.id",
        [campaign_id],
    ):
        found[item_id, source] = Answer(
            item_id, "", source, answer, json.loads(details or "{}"), None
        )
        if answer is None:
            del found[item_id, source]
    return found
