"""Counted answers, grouped by who gave them. People, each model and scripts are never pooled."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from workbench.campaigns.design import IMPORTED, VALIDITY
from workbench.campaigns.judging import NO_AUDIO
from workbench.campaigns.ledger import Ledger
from workbench.prompts.model import SCOPES, TYPES
from workbench.results import bootstrap
from workbench.results.evidence import Evidence, Example
from workbench.results.table import Column, Estimate, Row
from workbench.results.view import View
from workbench.store import campaigns, prompts, systems
from workbench.store.campaigns import MODEL, PERSON, SIMULATED, Answer, Item
from workbench.store.study import Study

ALL, UNLABELLED = "all", "unlabelled"
LEAD = [Column("campaign", "Campaign"), Column("answered_by", "Answered by")]
SOURCES = {PERSON: "people", MODEL: "a model", SIMULATED: "a script (simulated)"}


class Rated(NamedTuple):
    item: Item
    said: list[Answer]
    family_id: int


class Panel(NamedTuple):
    ledger: Ledger
    source: str
    judge: str | None  # a model's name as a rater
    rated: list[Rated]

    @property
    def kind(self) -> str:
        return self.ledger.campaign.kind

    @property
    def who(self) -> str:
        return f"a model, {self.judge}" if self.judge else SOURCES[self.source]

    def cells(self) -> Row:
        """How each of its rows begins."""
        return {
            "campaign": self.ledger.campaign.name,
            "source": self.source,
            "answered_by": self.who,
            "judge": self.judge and self.judge.removesuffix(NO_AUDIO),
            "audio": self.kind != VALIDITY and not (self.judge or "").endswith(NO_AUDIO),
        }


def in_order(label: object) -> tuple[int, str]:
    order = (ALL, *SCOPES[:2], *TYPES)
    return order.index(label) if label in order else len(order), f"{label:>3}"


def grouped(
    rated: Iterable[Rated], labels: Callable[[dict[str, Any]], Iterable[tuple[Any, ...]]]
) -> Iterator[tuple[tuple[Any, ...], list[Rated]]]:
    """Each item goes under every one of the `labels` of its facts."""
    groups = defaultdict(list)
    for each in rated:
        for label in labels(each.item.facts):
            groups[label].append(each)
    return ((key, groups[key]) for key in sorted(groups, key=lambda key: list(map(in_order, key))))


def system_cells(rated: Sequence[Rated]) -> Row:
    return {key: rated[0].item.facts[key] for key in ("system", "system_title")}


def _passes(view: View, kind: str, item: Item) -> bool:
    facts, chosen = item.facts, view.filter.systems
    if kind == IMPORTED:
        return True
    labels = facts["type"], facts["scope"], len(facts["events"])
    if kind == VALIDITY:  # without the rejected prompts, validity would always be perfect
        return view.admits("negation", *labels)
    own = "positive" if facts["clip"] == "original" else facts["clip"]
    wanted = not chosen or facts["system"] in chosen
    return wanted and view.admits(own, *labels) and item.prompt_id not in view.rejected


def of_ledger(view: View, ledger: Ledger) -> list[Panel]:
    # Items of format 1 do not hold their family.
    older = [i.prompt_id for i in ledger.items.values() if i.prompt_id and "family" not in i.facts]
    family_of = {p.id: p.family_id for p in prompts.get_many(view.study, older)}
    found: dict[tuple[str, str], dict[int, Rated]] = defaultdict(dict)
    for source, by_item in ledger.counted.items():
        for item, said in ((ledger.items[item_id], said) for item_id, said in by_item.items()):
            family_id = item.facts.get("family") or family_of.get(item.prompt_id or 0, 0)
            for answer in said if _passes(view, ledger.campaign.kind, item) else ():
                own = found[source, answer.rater if source == MODEL else ""]
                own.setdefault(item.id, Rated(item, [], family_id)).said.append(answer)
    return [
        Panel(ledger, source, judge or None, list(found[source, judge].values()))
        for source, judge in sorted(found, key=lambda who: (who[0] != PERSON, who))
    ]


def ledgers(view: View) -> list[Ledger]:
    return [Ledger(view.study, campaign) for campaign in campaigns.every(view.study)]


def every(view: View) -> list[Panel]:
    return [panel for ledger in view.once(ledgers) for panel in of_ledger(view, ledger)]


def evidence(rated: Sequence[Rated]) -> Evidence:
    def examples(study: Study) -> Iterator[Example]:
        ids = {system.label: system.id for system in systems.generators(study)}
        for item, _, family_id in rated:
            paired = item.other_clip_id is not None
            a, b = (item.clip_id, item.other_clip_id) if paired else (None, item.clip_id)
            yield Example(family_id, ids.get(item.facts.get("system", "")), a, b, item.prompt_id)

    return examples


def over_answers(
    view: View,
    rated: Sequence[Rated],
    value: Callable[[Item, Answer], float | None],
    figure: Callable[[Iterable[tuple[str, float]]], Estimate] = bootstrap.share,
) -> Estimate:
    """A share of the answers that have a `value`, with an interval over clusters."""
    values = (
        (view.clusters[each.family_id], value(each.item, answer))
        for each in rated
        for answer in each.said
    )
    found = figure((cluster, float(each)) for cluster, each in values if each is not None)
    return found._replace(unit="answers", evidence=evidence(rated))
