"""Audio questions: which description did people and models choose?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from workbench.campaigns import takes
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import AQA
from workbench.campaigns.judging import NO_OPTION
from workbench.campaigns.ledger import Ledger
from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.results.panels import (
    ALL,
    LEAD,
    UNLABELLED,
    Panel,
    Rated,
    grouped,
    over_answers,
    system_cells,
)
from workbench.results.table import LISTENERS, Column, Estimate, Row, Table
from workbench.results.view import View
from workbench.store import prompts
from workbench.store.campaigns import CONTROL, MODEL, SCORED, Answer, Item

CHOICES = {
    "right": "Its prompt",
    "caption": "The caption",
    "other_negation": "Another negation",
    "distractor": "A distractor",
    "cannot_tell": "Cannot tell",
    "no_option": "No option named",
}

_NEEDS = "Nobody has answered an AQA campaign. Create one on the Rate page."
_SYSTEM, _CLIPS = Column("system_title", "System"), Column("clips", "Clips")
_ANSWERS, _RECALL = Column("answers", "Answers", 0), Column("recall", "Recall", 1, percent=True)
_FIGURES = [
    _ANSWERS,
    _RECALL,
    Column("chose_original", "Chose the caption", 1, percent=True),
    Column("event_score", "Events right", 1, percent=True),
    Column("chance", "Chance", 1, percent=True),
]


def _with_truths(view: View, rated: Rated) -> Rated:
    """Items of format 1 do not hold what each option says of each event."""
    item, facts = rated.item, rated.item.facts
    if "truths" in facts:
        return rated
    everything = [PRESENT] * len(facts["events"])
    known = {p.text: p.truth for p in prompts.of_family(view.study, rated.family_id)}
    described = item.question["options"][: item.question["shuffled"]]
    truths = {text: known.get(text, ()) for text in described} | {facts["caption"]: everything}
    truth = facts["truth"] if facts["clip"] == "negation" else everything
    truths[facts["expected"]] = truth
    return rated._replace(item=item._replace(facts=facts | {"truths": truths, "truth": truth}))


def _choice(item: Item, answer: Answer) -> str:
    named = {CANNOT_TELL: "cannot_tell", NO_OPTION: "no_option", item.facts["caption"]: "caption"}
    named[item.facts["expected"]] = "right"
    other = "other_negation" if answer.answer in item.facts["truths"] else "distractor"
    return named.get(answer.answer, other)


def _events(item: Item, answer: Answer) -> list[tuple[str, str | None]]:
    """Each event's truth, and what the chosen option says of it. Empty if either is unknown."""
    truth = item.facts["truth"]
    said = item.facts["truths"].get(answer.answer, [None] * len(truth))
    return list(zip(truth, said, strict=True)) if len(said) == len(truth) else []


def _event_score(item: Item, answer: Answer) -> float | None:
    events = _events(item, answer)
    return fmean(truth == said for truth, said in events) if events else None


def _figures(view: View, panel: Panel, rated: Sequence[Rated]) -> Row:
    chances = [1 / each.item.facts["options"] for each in rated for _ in each.said]
    return panel.cells() | {
        **system_cells(rated),
        "answers": len(chances),
        "recall": over_answers(view, rated, lambda i, a: a.answer == i.facts["expected"]),
        "chose_original": over_answers(view, rated, lambda i, a: a.answer == i.facts["caption"]),
        "event_score": over_answers(view, rated, _event_score),
        "chance": fmean(chances),
    }


def _by_type(facts: dict[str, Any]) -> list[tuple[str, str]]:
    negated = facts["clip"] == "negation"
    labels = (ALL, facts["type"] or UNLABELLED) if negated else (facts["clip"],)
    return [(facts["system"], label) for label in labels]


def _clip_cells(label: str, rated: Sequence[Rated]) -> Row:
    kind = rated[0].item.facts["clip"]
    negated = kind == "negation"
    return {"clips": f"negated, {label}" if negated else label, "kind": kind} | {
        "type": label if negated else None
    }


def _by_the_rest(facts: dict[str, Any]) -> list[tuple[Any, ...]]:
    system, count, type_ = facts["system"], len(facts["events"]), facts["type"] or UNLABELLED
    labels = [(ALL, facts["scope"] or UNLABELLED, ALL), (ALL, ALL, count), (type_, ALL, count)]
    return [(system, *label) for label in labels] if facts["clip"] == "negation" else []


def _event_rows(panel: Panel) -> Iterator[Row]:
    for _, rated in grouped(panel.rated, lambda f: [(f["system"],)] * (f["clip"] == "negation")):
        counts = Counter(pair for r in rated for a in r.said for pair in _events(r.item, a))
        for truth in (PRESENT, FAINT, ABSENT):
            said = {s or "nothing": counts[truth, s] for s in (PRESENT, FAINT, ABSENT, None)}
            if total := sum(said.values()):
                shares = {f"said_{state}": count / total for state, count in said.items()}
                yield {
                    **panel.cells(),
                    **system_cells(rated),
                    "truth": truth,
                    "events": total,
                } | shares


def _judge_rows(view: View, ledgers: Sequence[Ledger]) -> Iterator[Row]:
    """Over every campaign, with control clips, and whatever systems the filter chose."""
    heard: dict[str, dict[str, tuple[Ledger, Rated]]] = {}
    for ledger in ledgers:
        for answer in (each for each in ledger.answers if each.source == MODEL):
            item = ledger.items[answer.item_id]
            if item.role in (SCORED, CONTROL) and takes.is_aware(item.facts["system"]):
                family_id = item.facts.get("family")
                family_id = family_id or prompts.get_many(view.study, [item.prompt_id or 0])[0][1]
                rated = _with_truths(view, Rated(item, [answer], family_id))
                heard.setdefault(answer.rater, {})[item.key] = ledger, rated
    for judge, found in sorted(heard.items()):
        books, every = zip(*found.values(), strict=True)
        names = ", ".join(dict.fromkeys(book.campaign.name for book in books))
        panel = Panel(books[0], MODEL, judge, list(every))
        for (label,), own in grouped(every, lambda facts: [each[1:] for each in _by_type(facts)]):
            row = _figures(view, panel, own) | _clip_cells(label, own) | {"campaign": names}
            yield row | {"accuracy": row["recall"]}


def _question_rows(ledgers: Sequence[Ledger]) -> Iterator[Row]:
    for ledger in ledgers:
        items = (Rated(item, [], 0) for item in ledger.items.values() if item.role == SCORED)
        for (count, label), rated in grouped(
            items, lambda facts: [(len(facts["events"]), _by_type(facts)[-1][1])]
        ):
            options = [each.item.facts["options"] for each in rated]
            yield {"campaign": ledger.campaign.name, "event_count": count} | {
                **_clip_cells(label, rated),
                "questions": len(rated),
                "options": fmean(options),
                "fewest_options": min(options),
                "most_options": max(options),
                "chance": fmean(1 / each for each in options),
            }


def _finding(row: Row) -> str:
    assert isinstance(row["recall"], Estimate)
    return (
        f"In “{row['campaign']}”, answered by {row['answered_by']}, negated clips of "
        f"{row['system_title']} were matched to their prompt in {_RECALL.spoken(row['recall'])} "
        f"of answers (n = {row['answers']:,}; chance is {row['chance']:.0%})."
    )


def tables(view: View, ledgers: Sequence[Ledger], panels: Sequence[Panel]) -> list[Table]:
    rows: dict[str, list[Row]] = {key: [] for key in ("type", "rest", "choices", "events")}
    for panel in (each for each in panels if each.kind == AQA):
        panel = panel._replace(rated=[_with_truths(view, each) for each in panel.rated])
        for (_, label), rated in grouped(panel.rated, _by_type):
            clips = _clip_cells(label, rated)
            chosen = Counter(_choice(each.item, answer) for each in rated for answer in each.said)
            apart = {name: chosen[name] for name in ("cannot_tell", "no_option")}
            rows["type"].append(_figures(view, panel, rated) | clips | apart)
            shares = {f"chose_{name}": chosen[name] / chosen.total() for name in CHOICES}
            rows["choices"].append(
                {**panel.cells(), **system_cells(rated), **clips, "answers": chosen.total()}
                | shares
            )
        for (_, *labels), rated in grouped(panel.rated, _by_the_rest):
            named = dict(zip(("type", "scope", "event_count"), labels, strict=True))
            rows["rest"].append(_figures(view, panel, rated) | named)
        rows["events"] += _event_rows(panel)
    asked = [each for each in ledgers if each.campaign.kind == AQA and each.answers]
    sure = [r for r in rows["type"] if r["type"] == ALL and r["audio"]]

    def table(key: str, title: str, note: str, columns: list[Column], found: list[Row]) -> Table:
        return Table(key, title, note, columns, found, LISTENERS, _NEEDS)

    main = table(
        "aqa",
        "Audio questions (AQA)",
        "Recall is the share of answers that chose the prompt the clip was made from. “Events "
        "right” is the share of events that the chosen option has as the prompt does. “Cannot "
        "tell”, a distractor and a reply that names no option score nothing. Chance is one over "
        "the number of options. Brackets hold 95% intervals over clusters.",
        [*LEAD, _SYSTEM, _CLIPS, *_FIGURES],
        rows["type"],
    )
    main.findings = [
        _finding(r) for r in sure if isinstance(r["recall"], Estimate) and r["recall"].has_interval
    ]
    judges = table(
        "judges",
        "Judges on clips of known truth",
        "Each model's accuracy on control-aware's clips. A judge that fails here is itself deaf "
        "to negation, and its recall on other systems says nothing about them.",
        [LEAD[1], _CLIPS, _ANSWERS, Column("accuracy", "Accuracy", 1, percent=True), *_FIGURES[2:]],
        list(_judge_rows(view, asked)),
    )
    judges.needs = "No model has answered audio questions about control-aware's clips."
    untested = {r["judge"] for r in sure if r["judge"]} - {r["judge"] for r in judges.rows}
    main.cautions = [
        f"The judge {judge} has not been tried on control-aware's clips, so a low recall may be "
        "its own deafness to negation."
        for judge in sorted(map(str, untested))
    ]
    labels = [Column("type", "Type"), Column("scope", "Scope"), Column("event_count", "Events", 0)]
    states = {PRESENT: "Said present", FAINT: "Said faint", ABSENT: "Said absent"}
    return [
        main,
        table(
            "aqa_breakdown",
            "AQA by scope and number of events",
            "Negated clips only. The figures are those of the table of audio questions.",
            [*LEAD, _SYSTEM, *labels, *_FIGURES],
            rows["rest"],
        ),
        table(
            "aqa_confusion",
            "AQA: what was chosen",
            "Shares of the answers. For a positive or original clip, its prompt is the caption.",
            [*LEAD, _SYSTEM, _CLIPS, _ANSWERS]
            + [Column(f"chose_{key}", title, 1, percent=True) for key, title in CHOICES.items()],
            rows["choices"],
        ),
        table(
            "aqa_events",
            "AQA: event by event",
            "What the chosen option says of each event of a negated clip, by what its prompt says.",
            [*LEAD, _SYSTEM, Column("truth", "In the prompt"), Column("events", "Events", 0)]
            + [
                Column(f"said_{key}", title, 1, percent=True)
                for key, title in (states | {"nothing": "No description"}).items()
            ],
            rows["events"],
        ),
        judges,
        table(
            "aqa_questions",
            "AQA: questions and options",
            "The questions that were drawn, and the mean number of options that each offers.",
            [
                *(LEAD[0], labels[2], _CLIPS),
                *(Column("questions", "Questions", 0), Column("options", "Options", 1)),
                _FIGURES[-1],
            ],
            list(_question_rows(asked)),
        ),
    ]
