"""Rounds over a study's own items: rating, previewing a design, and ruling on disputes."""

from collections import Counter
from collections.abc import Sequence

from workbench.campaigns import enrolment, exposure, questions, schedule
from workbench.campaigns.design import IMPORTED, Design
from workbench.campaigns.ledger import Ledger
from workbench.campaigns.questions import Question
from workbench.campaigns.rounds import KEPT, Briefing, Given, Round, StudyCue, common_shape
from workbench.errors import EarmarkError
from workbench.store import campaigns, raters
from workbench.store.campaigns import PERSON, SCORED, Answer, Campaign, Item
from workbench.store.study import Study, now


class _InStudy(Round):
    """Items are known by their place in `items`."""

    def __init__(
        self,
        study: Study,
        rater: str,
        name: str,
        design: Design,
        items: Sequence[Item],
        answered: Sequence[Item],
        waiting: Sequence[Item],
    ) -> None:
        self.study, self._design, self._items = study, design, [*answered, *waiting]
        places = range(len(self._items))
        briefing, shape = Briefing.of(name, design), common_shape(study, design, items)
        super().__init__(rater, briefing, shape, places[: len(answered)], places[len(answered) :])

    def _question(self, item: int) -> Question:
        return questions.shown(self._items[item], self.rater)

    def _cue(self, item: int) -> StudyCue:
        assert self.shape
        return StudyCue.of(self.study, self._design, self.shape, self._items[item], self.rater)


def require_items(campaign: Campaign) -> None:
    if campaign.kind == IMPORTED:
        raise EarmarkError(
            f"“{campaign.name}” holds answers collected elsewhere, and no questions to ask. "
            "Create a campaign in this study."
        )


class Sitting(_InStudy):
    def __init__(self, study: Study, campaign: Campaign, rater: str, source: str = PERSON) -> None:
        require_items(campaign)
        self._withdrawals = raters.withdrawals(study)
        campaigns.refuse_if_discarded(study, campaign)
        rater, ledger = enrolment.admitted(study, rater), Ledger(study, campaign)
        design, items = ledger.design, list(ledger.items.values())
        known = ledger.raters.get((rater, source))
        self._campaign, self._source, self._new_seat = campaign, source, None
        own = [a.item_id for a in ledger.answers if (a.rater, a.source) == (rater, source)]
        answered = set(own)
        if design.seats > design.raters_per_item or (known and known.seat is not None):
            self._new_seat, _ = enrolment.seat_for(ledger, rater, source)
            share = schedule.share(design, items, self._new_seat)
        else:
            said = ledger.counted.get(source, {})
            needy = [
                item
                for item in items
                if item.role == SCORED
                and (item.id in answered or len(said.get(item.id, ())) < design.raters_per_item)
            ]
            share = schedule.with_checks(items, needy) if needy else []
        in_order = schedule.ordered(share, rater, as_drawn=design.doubtful)
        waiting = [item for item in in_order if item.id not in answered]
        done = [ledger.items[item_id] for item_id in own]
        super().__init__(study, rater, campaign.name, design, items, done, waiting)
        self.steps = {step for step in raters.STEPS if known and getattr(known, step)}
        self.kept = KEPT.get(source, self.kept)
        self.warnings = exposure.warnings(study, campaign.kind, waiting, rater)

    def _note(self, field: str, value: str | int) -> None:
        raters.note(self.study, self._campaign.id, self.rater, self._source, field, value)

    def _refuse_if_withdrawn(self) -> None:
        """The check is slow, so it waits for another withdrawal."""
        if self._withdrawals != (count := raters.withdrawals(self.study)):
            enrolment.admitted(self.study, self.rater)
            self._withdrawals = count

    def take_step(self, step: str) -> None:
        with self.study.writing():
            campaigns.refuse_if_discarded(self.study, self._campaign)
            self._refuse_if_withdrawn()
            self._note(step, now())
        super().take_step(step)

    def _save(self, item: int, given: Given) -> None:
        with self.study.writing():
            campaigns.refuse_if_discarded(self.study, self._campaign)
            self._refuse_if_withdrawn()
            if self._new_seat is not None:
                self._note("seat", self._new_seat)
            campaigns.record(self.study, self._items[item].id, self.rater, self._source, *given)
        self._new_seat = None


class Preview(_InStudy):
    """What the first rater of a design would get. Nothing is stored."""

    kept = "answered, and not saved"

    def __init__(self, study: Study, name: str, design: Design, items: Sequence[Item]) -> None:
        waiting = schedule.ordered(schedule.share(design, items, 0), "", as_drawn=design.doubtful)
        super().__init__(study, "Preview", name, design, items, [], waiting)

    def _save(self, item: int, given: Given) -> None:
        pass


def _told(question: Question, said: Sequence[Answer]) -> list[tuple[str, str]]:
    """What the raters said, without their names."""
    labels = dict(question.options)

    def spoken(each: Answer) -> str:
        marks = zip(question.events, each.details.get("events", ()), strict=False)
        marked = "; ".join(f"{event}: {mark}" for event, mark in marks)
        return labels.get(each.answer, each.answer).partition(":")[0] + (marked and f" ({marked})")

    votes = Counter(map(spoken, said))
    lines = [f"{count} × {answer}" for answer, count in votes.most_common()]
    for name in ("comment", "correction"):
        lines += [f"{name.title()}: {each.details[name]}" for each in said if name in each.details]
    return [("The raters said", "\n".join(lines))]


class Adjudication(_InStudy):
    """The queue of disputed items. Each answer is a ruling."""

    kept = "ruled on"

    def __init__(self, study: Study, campaign: Campaign, source: str = PERSON) -> None:
        require_items(campaign)
        ledger = Ledger(study, campaign)
        self._source, self._said = source, ledger.counted.get(source, {})
        ruled = [item_id for item_id, of in ledger.rulings if of == source]
        queue = [i for i in ledger.disputed(source) if (i, source) not in ledger.rulings]
        done, waiting = ([ledger.items[i] for i in ids] for ids in (ruled, queue))
        items = list(ledger.items.values())
        super().__init__(study, "Adjudicator", campaign.name, ledger.design, items, done, waiting)
        self.briefing = self.briefing._replace(instructions="", consent="", break_every=0)
        self.steps = set(raters.STEPS)
        self.farewell = "No dispute is waiting."

    def _question(self, item: int) -> Question:
        asked = super()._question(item)
        told = _told(asked, self._said.get(self._items[item].id, []))
        return asked._replace(texts=asked.texts + told, flags=[], tags=[], correctable=False)

    def _save(self, item: int, given: Given) -> None:
        campaigns.rule(
            self.study, self._items[item].id, self._source, given.answer, given.details or {}
        )
