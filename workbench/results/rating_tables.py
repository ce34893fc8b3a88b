"""Tables of what raters said. People, models and scripts are never pooled."""

from collections import defaultdict

from workbench.campaigns import aqa, validity
from workbench.prompts.model import TYPES
from workbench.results.intervals import proportion
from workbench.results.table import Column, Table
from workbench.store import campaigns
from workbench.store.campaigns import Answer
from workbench.store.study import Study

_SOURCES = {"person": "people", "model": "a model", "simulated": "a script (simulated)"}
_LEAD = [Column("campaign", "Campaign"), Column("answered_by", "Answered by")]
_ALL = "all"


def _in_order(label: str) -> tuple[int, str]:
    order = (_ALL, *TYPES)
    return order.index(label) if label in order else len(order), label


def validity_table(study: Study) -> Table:
    table = Table(
        "validity",
        "Prompt validity",
        "A prompt is valid when most of its raters say that it contradicts its caption. "
        "“Cannot tell” counts against it. Brackets hold exact 95% intervals. A campaign of "
        "doubted prompts is no fair sample of the whole. While items await raters, the figure "
        "is provisional.",
        [
            *_LEAD,
            Column("sample", "Sample"),
            Column("writer", "Writer"),
            Column("type", "Type"),
            Column("items", "Items rated", 0),
            Column("awaiting_raters", "Awaiting raters", 0),
            Column("answers", "Answers", 0),
            Column("cannot_tell", "Cannot tell", 0),
            Column("valid", "Valid", 1, percent=True),
        ],
    )
    for campaign in (c for c in campaigns.every(study) if c.kind == validity.KIND):
        groups: dict[tuple[str, str, str], dict[int, list[str]]]
        groups = defaultdict(lambda: defaultdict(list))
        answers = list(campaigns.answers(study, campaign.id))
        several_writers = len({answer.facts["writer"] for answer in answers}) > 1
        for answer in answers:
            labels = [(_ALL, _ALL), (_ALL, answer.facts["type"] or "unlabelled")]
            labels += [(answer.facts["writer"], _ALL)] if several_writers else []
            for label in labels:
                groups[(answer.source, *label)][answer.item_id].append(answer.answer)
        for key in sorted(groups, key=lambda key: (key[0], *map(_in_order, key[1:]))):
            (source, writer, type_), items = key, list(groups[key].values())
            valid = sum(2 * said.count(validity.CONTRADICTION) > len(said) for said in items)
            table.rows.append(
                {
                    "campaign": campaign.name,
                    "source": source,
                    "answered_by": _SOURCES[source],
                    "sample": "doubted" if campaign.design["doubtful"] else "random",
                    "writer": writer,
                    "type": type_,
                    "items": len(items),
                    "awaiting_raters": sum(len(s) < campaign.raters_per_item for s in items),
                    "answers": sum(map(len, items)),
                    "cannot_tell": sum(said.count(validity.CANNOT_TELL) for said in items),
                    "valid": proportion(valid, len(items)),
                }
            )
    return table


def aqa_table(study: Study) -> Table:
    table = Table(
        "aqa",
        "Audio questions (AQA)",
        "Recall is the share of answers that chose the prompt the clip was made from. "
        "Chance is one over the number of options, averaged over the answers.",
        [
            *_LEAD,
            Column("system_title", "System"),
            Column("clips", "Clips"),
            Column("answers", "Answers", 0),
            Column("recall", "Recall", 1, percent=True),
            Column("chose_original", "Chose the caption", 1, percent=True),
            Column("chance", "Chance", 1, percent=True),
        ],
    )
    for campaign in (c for c in campaigns.every(study) if c.kind == aqa.KIND):
        groups: dict[tuple[str, str, str], list[Answer]] = defaultdict(list)
        for answer in campaigns.answers(study, campaign.id):
            facts = answer.facts
            negated = facts["clip"] == "negation"
            for label in (_ALL, facts["type"] or "unlabelled") if negated else (facts["clip"],):
                groups[answer.source, facts["system"], label].append(answer)
        for key in sorted(groups, key=lambda key: (key[:2], _in_order(key[2]))):
            (source, system, label), answers = key, groups[key]
            count = len(answers)
            table.rows.append(
                {
                    "campaign": campaign.name,
                    "source": source,
                    "answered_by": _SOURCES[source],
                    "system": system,
                    "system_title": answers[0].facts["system_title"],
                    "clips": label if label in ("positive", "original") else f"negated, {label}",
                    "kind": answers[0].facts["clip"],
                    "type": label if answers[0].facts["clip"] == "negation" else None,
                    "answers": count,
                    "recall": sum(a.answer == a.facts["expected"] for a in answers) / count,
                    "chose_original": sum(a.answer == a.facts["caption"] for a in answers) / count,
                    "chance": sum(1 / a.facts["options"] for a in answers) / count,
                }
            )
    return table
