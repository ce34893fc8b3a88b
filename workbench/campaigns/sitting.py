"""One rater's way through a campaign. The next item waits for the save."""

from typing import NamedTuple

from workbench.campaigns.sampling import shuffled
from workbench.errors import EarmarkError
from workbench.store import campaigns
from workbench.store.campaigns import PERSON, Campaign
from workbench.store.study import Study
from workbench.tables.cells import clean_text


class Question(NamedTuple):
    """All that a rater is shown."""

    item_id: int
    ask: str
    texts: list[tuple[str, str]]  # (heading, text)
    options: list[tuple[str, str]]  # (stored answer, label), in this rater's order
    audio_id: int | None


class Sitting:
    def __init__(self, study: Study, campaign: Campaign, rater: str, source: str = PERSON) -> None:
        typed = clean_text(rater)  # "ann" is "Ann", or one person could make a majority
        known = (name for name in campaigns.raters(study) if name.casefold() == typed.casefold())
        self.rater = next(known, typed)
        if not self.rater:
            raise EarmarkError("Enter a rater name. A pseudonym will do.")
        self._study, self._source = study, source
        self._answered = campaigns.answered_items(study, campaign.id, self.rater, source)
        waiting = campaigns.open_items(study, campaign, self.rater, source)
        if not campaign.design["doubtful"]:  # those are stored with the most doubted first
            waiting = shuffled(waiting, self.rater, lambda item: item[1])
        self._waiting = [item_id for item_id, _ in reversed(waiting)]

    @property
    def done(self) -> int:
        return len(self._answered)

    @property
    def total(self) -> int:
        return len(self._answered) + len(self._waiting)

    def question(self) -> Question | None:
        if not self._waiting:
            return None
        key, stored, audio_id = campaigns.question(self._study, self._waiting[-1])
        options, mixed = stored["options"], stored.get("shuffled", 0)
        options = shuffled(options[:mixed], key + self.rater, str) + options[mixed:]
        return Question(
            self._waiting[-1],
            stored["ask"],
            [(heading, text) for heading, text in stored.get("texts", [])],
            [(option, stored.get("labels", {}).get(option, option)) for option in options],
            audio_id,
        )

    def answer(self, answer: str, seconds: float | None = None, plays: int = 0) -> None:
        """Save, then advance. If the save fails, this raises and the item stays."""
        question = self.question()
        if question is None or answer not in dict(question.options):
            raise EarmarkError(f"{answer!r} is not an option of the current item.")
        campaigns.record(
            self._study, question.item_id, self.rater, self._source, answer, seconds, plays
        )
        self._answered.append(self._waiting.pop())

    def undo(self) -> None:
        """Take back the last answer, and ask that item again."""
        if self._answered:
            campaigns.record(self._study, self._answered[-1], self.rater, self._source, None)
            self._waiting.append(self._answered.pop())
