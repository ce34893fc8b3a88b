"""Items and answers, as exported."""

import json
from collections.abc import Callable

from workbench import ids
from workbench.store.exports.table import Export, Rows
from workbench.store.study import Study


def _answers_from(table: str) -> Callable[[Study], Rows]:
    return lambda study: study.stream(
        f"""SELECT c.name, i.key, a.rater, a.answer, a.seconds, a.source, a.answered_at, a.plays
        FROM {table} a JOIN items i ON i.id = a.item_id
        JOIN campaigns c ON c.id = i.campaign_id ORDER BY a.id"""
    )


def _items(study: Study) -> Rows:
    for name, key, kind, text, clip, question, stored in study.stream(
        """SELECT c.name, i.key, c.kind, p.text, k.key, i.question, i.facts
        FROM items i JOIN campaigns c ON c.id = i.campaign_id
        LEFT JOIN prompts p ON p.id = i.prompt_id LEFT JOIN clips k ON k.id = i.clip_id
        ORDER BY c.id, i.key"""
    ):
        facts = json.loads(stored)
        labels = (facts.get(fact) for fact in ("system", "type", "scope", "caption", "expected"))
        prompt_id = text and ids.prompt_id(text)
        yield (
            name,
            key,
            kind,
            prompt_id,
            text,
            clip,
            *labels,
            json.loads(question)["options"],
            facts["writer"],
        )


_ANSWER_COLUMNS = "campaign item rater answer seconds source answered_at plays"

EXPORTS = {
    "items": Export.of(
        "campaign item kind prompt_id prompt clip_id system type scope caption expected options "
        "writer",
        _items,
    ),
    "answers": Export.of(_ANSWER_COLUMNS, _answers_from("standing_answers")),
    "answer-log": Export.of(_ANSWER_COLUMNS, _answers_from("answers")),
}
