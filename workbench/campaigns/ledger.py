"""A campaign's answers read at one moment: who is excluded, what counts, what is disputed."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from workbench.campaigns import checks
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import IMPORTED, VALIDITY, Design
from workbench.campaigns.validity import CONTRADICTION
from workbench.store import campaigns, raters, rejections
from workbench.store.campaigns import (
    CONTROL,
    MODEL,
    PERSON,
    PLANTED,
    PRACTICE,
    REPEAT,
    SCORED,
    Answer,
    Campaign,
    Item,
)
from workbench.store.study import Study

FEWEST_JUDGED = 3  # a rule waits for this many checks, repeats or timed answers, or for all


class Record(NamedTuple):
    """How one rater has done. Each list holds a pass or a fail for each item answered."""

    answers: list[Answer]  # to scored items
    practice: list[bool]
    checks: list[bool]
    repeats: list[bool]
    median_seconds: float | None
    excluded_for: list[str]


class Remark(NamedTuple):
    prompt_id: int | None
    rater: str
    about: str
    answer: str
    flags: str
    comment: str
    correction: str


def _is_due(answered: int, most: int) -> bool:
    return answered >= max(1, min(FEWEST_JUDGED, most))


def is_valid(said: Sequence[Answer]) -> bool:
    return 2 * sum(each.answer == CONTRADICTION for each in said) > len(said)


def confirms_truth(item: Item, said: Sequence[Answer]) -> bool | None:
    """Whether most of those who marked the events marked them as stored. None if nobody did."""
    marks = [each.details["events"] for each in said if "events" in each.details]
    if not (marks and item.facts["truth"]):
        return None
    return 2 * marks.count(list(item.facts["truth"])) > len(marks)


class Ledger:
    def __init__(self, study: Study, campaign: Campaign) -> None:
        self.campaign, self.design = campaign, Design.of(campaign)
        with study.snapshot():
            self.items = {item.id: item for item in campaigns.items(study, campaign.id)}
            self.answers = list(campaigns.answers(study, campaign.id))
            self.rulings = campaigns.rulings(study, campaign.id)
            self.raters = raters.of_campaign(study, campaign.id)

    @cached_property
    def records(self) -> dict[tuple[str, str], Record]:
        """By (rater, source)."""
        given: dict[tuple[str, str], list[Answer]] = {who: [] for who in self.raters}
        for answer in self.answers:
            given.setdefault((answer.rater, answer.source), []).append(answer)
        return {who: self._record(who[1], given[who]) for who in sorted(given)}

    @cached_property
    def _roles(self) -> Counter[str]:
        return Counter(item.role for item in self.items.values())

    def _record(self, source: str, given: list[Answer]) -> Record:
        by_key = {self.items[each.item_id].key: each.answer for each in given}
        passes: dict[str, list[bool]] = defaultdict(list)
        for each in given:
            role, facts = self.items[each.item_id].role, self.items[each.item_id].facts
            if "accepted" in facts:
                passes[role].append(each.answer in facts["accepted"])
            elif (first := by_key.get(facts.get("repeats", ""))) is not None:
                passes[role].append(checks.alike(self.campaign.kind, [first, each.answer]))
        scored = [each for each in given if self.items[each.item_id].role == SCORED]
        times = [each.seconds for each in scored if each.seconds is not None]
        median = statistics.median(times) if times else None
        checked, design, roles = passes[PLANTED] + passes[CONTROL], self.design, self._roles
        own_repeats = roles[REPEAT] * design.raters_per_item // design.seats
        rules = (
            ("checks", checked, roles[PLANTED] + roles[CONTROL], design.min_checks),
            ("repeats", passes[REPEAT], own_repeats, design.min_repeats),
        )
        broken = [
            name
            for name, results, most, least in rules
            if least and _is_due(len(results), most) and statistics.fmean(results) < least
        ]
        timed = median is not None and _is_due(len(times), roles[SCORED])
        if timed and (median or 0) < (design.min_seconds or 0):
            broken.append("speed")
        if any(each.details.get("excluded") for each in given):
            broken.append("where collected")
        if source == MODEL:  # a judge's failures are its result
            broken = []
        return Record(scored, passes[PRACTICE], checked, passes[REPEAT], median, broken)

    def is_excluded(self, rater: str, source: str) -> bool:
        record = self.records.get((rater, source))
        return bool(record and record.excluded_for)

    @cached_property
    def counted(self) -> dict[str, dict[int, list[Answer]]]:
        """Each source's answers to each scored item, without those of excluded raters."""
        found: dict[str, dict[int, list[Answer]]] = {}
        for (_, source), record in self.records.items():
            for answer in () if record.excluded_for else record.answers:
                found.setdefault(source, {}).setdefault(answer.item_id, []).append(answer)
        return {source: dict(sorted(found[source].items())) for source in sorted(found)}

    def _complete(self, source: str) -> dict[int, list[Answer]]:
        needed = self.campaign.raters_per_item
        return {i: said for i, said in self.counted.get(source, {}).items() if len(said) >= needed}

    def disputed(self, source: str) -> list[int]:
        """Items that have all their answers, and whose raters differ or could not tell."""
        if self.campaign.kind == IMPORTED or source == MODEL:
            return []
        return [
            item_id
            for item_id, said in self._complete(source).items()
            if not checks.alike(self.campaign.kind, (each.answer for each in said))
            or said[0].answer == CANNOT_TELL
            or len({tuple(a.details["events"]) for a in said if "events" in a.details}) > 1
        ]

    def remarks(self) -> list[Remark]:
        """The answers that came with a flag, a comment or a correction, oldest first."""
        found = []
        for answer in self.answers:
            item, details = self.items[answer.item_id], answer.details
            written = [details.get(name, "") for name in ("comment", "correction")]
            if any(said := [", ".join(details.get("flags", ())), *written]):
                about = dict(item.question.get("texts", ())).get("Prompt")
                about = about or item.facts.get("phrase") or item.facts.get("caption", item.key)
                found.append(Remark(item.prompt_id, answer.rater, about, answer.answer, *said))
        return found

    def rejected(self) -> set[int]:
        """Prompts that people found invalid, or to deny other sounds than the stored ones."""
        if self.campaign.kind != VALIDITY:
            return set()
        verdicts = self._complete(PERSON)
        verdicts |= {i: [said] for (i, source), said in self.rulings.items() if source == PERSON}
        items = ((self.items[item_id], said) for item_id, said in verdicts.items())
        return {
            item.prompt_id
            for item, said in items
            if item.prompt_id and (not is_valid(said) or confirms_truth(item, said) is False)
        }


def rejected_prompts(study: Study) -> set[int]:
    chosen = (campaign for campaign in campaigns.every(study) if campaign.kind == VALIDITY)
    return set().union(*(Ledger(study, campaign).rejected() for campaign in chosen))


def refresh_rejections(study: Study) -> None:
    """Call this after answers have changed."""
    if rejections.is_on(study):
        rejections.store(study, True, rejected_prompts(study))
