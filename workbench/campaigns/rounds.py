"""The rating loop, wherever its items come from and its answers go."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from workbench.campaigns import wording
from workbench.campaigns.design import MOST_SECONDS, Design
from workbench.campaigns.questions import Question, swapped
from workbench.errors import EarmarkError
from workbench.store import campaigns
from workbench.store.campaigns import PERSON, SIMULATED, Item
from workbench.store.packs import Shape
from workbench.store.study import Study

KEPT = {PERSON: "answered and saved", SIMULATED: "answered, and saved as simulated"}

_HIGHEST_RATE = 48_000


class Briefing(NamedTuple):
    """What a rater is told before the first item, and how items are put to them."""

    campaign: str
    instructions: str
    consent: str
    spectrogram: bool
    break_every: int

    @classmethod
    def of(cls, name: str, design: Design) -> "Briefing":
        own, consent = design.instructions, design.consent
        return cls(
            name,
            wording.INSTRUCTIONS[design.kind] if own is None else own,
            wording.CONSENT if consent is None else consent,
            design.spectrogram,
            design.break_every,
        )


class StudyCue(NamedTuple):
    """Where an item's sounds are, so that another thread can fetch them."""

    path: Path
    audio_ids: tuple[int, ...]
    shape: Shape
    match_loudness: str

    @classmethod
    def of(cls, study: Study, design: Design, shape: Shape, item: Item, salt: str) -> "StudyCue":
        """With a pair's sides in one rater's order."""
        ids = tuple(campaigns.audio_ids(study, item))
        ids = ids[::-1] if swapped(item, salt) else ids
        return cls(study.path, ids, shape, design.match_loudness)


class PackCue(NamedTuple):
    path: Path
    position: int


Cue = StudyCue | PackCue


def formats(study: Study, items: Sequence[Item]) -> list[tuple[int, int, int]]:
    heard = (item for item in items if item.clip_id is not None)
    return campaigns.audio_formats(study, {a for i in heard for a in campaigns.audio_ids(study, i)})


def common_shape(study: Study, design: Design, items: Sequence[Item]) -> Shape | None:
    """One rate, width and length for every clip, since each would tell the systems apart."""
    if not (found := formats(study, items)):
        return None
    rate = min(max(rate for rate, _, _ in found), _HIGHEST_RATE)
    longest = max(frames / rate for rate, _, frames in found)
    seconds = min(longest, design.seconds or MOST_SECONDS)
    # Mono and stereo clips together are all played in mono.
    channels = 2 if all(channels == 2 for _, channels, _ in found) else 1
    return Shape(rate, channels, max(1, round(seconds * rate)))


class Given(NamedTuple):
    """What a rater gave to one item. Without an answer, it takes the earlier one back."""

    answer: str | None
    seconds: float | None = None
    plays: int = 0
    details: Mapping[str, Any] | None = None


class Round:
    """One rater's way through their items. The next item waits for the save."""

    kept = KEPT[PERSON]

    def __init__(
        self,
        rater: str,
        briefing: Briefing,
        shape: Shape | None,
        answered: Sequence[int],
        waiting: Sequence[int],
    ) -> None:
        self.rater, self.briefing, self.shape = rater, briefing, shape
        self.steps: set[str] = set()  # consent and the sound check, once they are behind them
        self.warnings: list[str] = []
        self.farewell = "That was the last item. Thank you."
        self._answered, self._waiting = list(answered), list(reversed(waiting))

    def _question(self, item: int) -> Question:
        raise NotImplementedError

    def _cue(self, item: int) -> Cue:
        raise NotImplementedError

    def _save(self, item: int, given: Given) -> None:
        """It is on disk when this returns."""
        raise NotImplementedError

    def take_step(self, step: str) -> None:
        self.steps.add(step)

    @property
    def done(self) -> int:
        return len(self._answered)

    @property
    def total(self) -> int:
        return len(self._answered) + len(self._waiting)

    def question(self) -> Question | None:
        return self._question(self._waiting[-1]) if self._waiting else None

    def cues(self) -> list[Cue]:
        """The sounds of this item, and of the next."""
        return [self._cue(item) for item in self._waiting[:-3:-1]] if self.shape else []

    def answer(
        self,
        answer: str,
        seconds: float | None = None,
        plays: int = 0,
        details: Mapping[str, Any] | None = None,
    ) -> None:
        """Save, then advance. If the save fails, this raises and the item stays."""
        question = self.question()
        if question is None:
            raise EarmarkError("Every item has its answer.")
        kept = question.checked(answer, details or {})
        self._save(self._waiting[-1], Given(answer, seconds, plays, kept))
        self._answered.append(self._waiting.pop())

    def postpone(self) -> None:
        """Put the current item last, so that one whose sound is lost holds up no other."""
        if self._waiting:
            self._waiting.insert(0, self._waiting.pop())

    def undo(self) -> None:
        """Take back the last answer, and ask that item again."""
        if self._answered:
            self._save(self._answered[-1], Given(None))
            self._waiting.append(self._answered.pop())
