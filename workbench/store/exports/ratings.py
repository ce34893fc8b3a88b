"""Items, answers and disputes, as exported."""

import json
from collections.abc import Callable

from workbench import ids
from workbench.campaigns.ledger import Ledger
from workbench.store import campaigns
from workbench.store.exports.table import Export, Rows
from workbench.store.study import Study

_DETAILS = ("events", "flags", "tags", "correction", "comment", "reply")


def _answers_from(table: str) -> Callable[[Study], Rows]:
    def rows(study: Study) -> Rows:
        excluded = {
            (campaign.name, *who)
            for campaign in campaigns.every(study)
            for who, record in Ledger(study, campaign).records.items()
            if record.excluded_for
        }
        # Rows of format 1 have no stamp. The order of the others owes nothing to merging.
        for *row, stored in study.stream(
            f"""SELECT c.name, i.key, a.rater, a.answer, a.seconds, a.source, a.answered_at,
                a.plays, i.role, a.details
            FROM {table} a JOIN items i ON i.id = a.item_id
            JOIN campaigns c ON c.id = i.campaign_id
            ORDER BY a.stamp != '', iif(a.stamp = '', a.id, a.clock), c.name, i.key, a.rater,
                a.source, a.stamp"""
        ):
            details = json.loads(stored or "{}")
            yield *row, (row[0], row[2], row[5]) in excluded, *map(details.get, _DETAILS)

    return rows


def _items(study: Study) -> Rows:
    for name, key, kind, text, clip, question, stored, role, other in study.stream(
        """SELECT c.name, i.key, c.kind, p.text, k.key, i.question, i.facts, i.role, o.key
        FROM items i JOIN campaigns c ON c.id = i.campaign_id
        LEFT JOIN prompts p ON p.id = i.prompt_id LEFT JOIN clips k ON k.id = i.clip_id
        LEFT JOIN clips o ON o.id = i.other_clip_id ORDER BY c.id, i.key"""
    ):
        facts, asked = json.loads(stored), json.loads(question)
        text = dict(asked.get("texts", ())).get("Prompt", text)  # a planted one is not stored
        yield (
            *(name, key, kind, text and ids.prompt_id(text), text, clip),
            *map(facts.get, ("system", "type", "scope", "caption", "expected")),
            *(asked["options"], facts.get("writer"), role, asked.get("ask"), other),
            *map(facts.get, ("relation", "phrase", "events", "truth", "repeats")),
        )


def _disputes(study: Study) -> Rows:
    for campaign in campaigns.every(study):
        book = Ledger(study, campaign)
        for source, said in book.counted.items():
            for item in (book.items[item_id] for item_id in book.disputed(source)):
                ruling = book.rulings.get((item.id, source))
                details = ruling.details if ruling else {}
                yield (
                    *(campaign.name, item.key, source, item.facts["caption"]),
                    dict(item.question.get("texts", ())).get("Prompt"),
                    sorted(each.answer for each in said[item.id]),
                    *(ruling and ruling.answer, details.get("events"), details.get("comment")),
                )


_ANSWER_COLUMNS = "campaign item rater answer seconds source answered_at plays role excluded "
_ANSWER_COLUMNS += " ".join(_DETAILS)

EXPORTS = {
    "items": Export.of(
        "campaign item kind prompt_id prompt clip_id system type scope caption expected options "
        "writer role question other_clip_id relation event events truth repeats",
        _items,
    ),
    "answers": Export.of(_ANSWER_COLUMNS, _answers_from("standing_answers")),
    "answer-log": Export.of(_ANSWER_COLUMNS, _answers_from("answers")),
    "disputes": Export.of(
        "campaign item source caption prompt answers ruling ruled_events note", _disputes
    ),
}
