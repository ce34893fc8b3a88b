"""What goes into a pack, and rating in one.

A pack's ids, order and sides come from the campaign's secret, which stays in the study. So they
tell a rater nothing, and an id cannot be made up for an item that the pack does not hold.
"""

import hmac
from typing import Any, NamedTuple

from workbench.campaigns.design import MOST_SECONDS
from workbench.campaigns.questions import Question, is_text
from workbench.campaigns.rounds import KEPT, Briefing, Given, PackCue, Round
from workbench.store import packs
from workbench.store.campaigns import PERSON, SIMULATED, Entry
from workbench.store.packs import Pack, Shape

LAST_CLOCK = 2**62


def seal(secret: str, *parts: str) -> str:
    return hmac.digest(secret.encode(), "\x1f".join(parts).encode(), "sha256").hex()[:24]


class Seals(NamedTuple):
    """One rater's tokens in one campaign."""

    secret: str
    rater: str
    source: str

    def _own(self, *parts: str) -> str:
        return seal(self.secret, self.rater.casefold(), self.source, *parts)

    @property
    def pack(self) -> str:
        return self._own("pack")

    @property
    def salt(self) -> str:
        return self._own("order")

    def item(self, key: str) -> str:
        return self._own("item", key)


class About(NamedTuple):
    """A pack's own account of itself. Only `Seals` can confirm it."""

    briefing: Briefing
    rater: str
    source: str
    campaign_seal: str
    pack_seal: str
    shape: Shape | None
    after: int  # the clock of the rater's last entry in the study, which all of the pack's follow

    def stored(self) -> dict[str, Any]:
        shape = self.shape and self.shape._asdict()
        return self._asdict() | {"briefing": self.briefing._asdict(), "shape": shape}

    @classmethod
    def of(cls, pack: Pack) -> "About":
        stored: Any = pack.about()
        try:
            shape = Shape(**stored["shape"]) if stored["shape"] is not None else None
            about = cls(**stored | {"briefing": Briefing(**stored["briefing"]), "shape": shape})
        except (TypeError, KeyError) as error:
            raise packs.damaged(pack.path) from error
        texts, numbers = (*about.briefing[:3], *about[1:5]), (*about.briefing[3:], *(shape or ()))
        sound = all(map(is_text, texts)) and all(isinstance(n, int) and n >= 0 for n in numbers)
        if sound and shape:
            sound = 1000 <= shape.rate <= 48_000 and shape.channels in (1, 2)
            sound = sound and 0 < shape.frames <= shape.rate * MOST_SECONDS
        if not (sound and is_clock(about.after)) or about.source not in (PERSON, SIMULATED):
            raise packs.damaged(pack.path)
        return about


def is_clock(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < LAST_CLOCK


def question_in(pack: Pack, position: int) -> Question:
    try:
        return Question.read(pack.question(position))
    except ValueError as error:
        raise packs.damaged(pack.path) from error


class PackSitting(Round):
    """Items are known by their position."""

    def __init__(self, pack: Pack, source: str = PERSON) -> None:
        """A script gives SIMULATED as `source`."""
        about, self._pack, self._ids = About.of(pack), pack, pack.item_ids()
        pack.begin_rating()
        self._source, self._clock = source if about.source == PERSON else SIMULATED, about.after
        positions = {item: position for position, item in self._ids.items()}
        answered: dict[int, None] = {}
        for item, given_as, entry in pack.log():
            if is_clock(entry.clock):
                self._clock = max(self._clock, entry.clock)
            if item in positions and given_as == self._source:
                answered.pop(positions[item], None)
                if entry.answer is not None:
                    answered[positions[item]] = None
        waiting = [position for position in self._ids if position not in answered]
        super().__init__(about.rater, about.briefing, about.shape, list(answered), waiting)
        self.steps, self.kept = set(pack.steps()), KEPT[self._source]
        self.farewell += f"\n\nSend this file back to the researcher:\n{pack.path.resolve()}"

    def take_step(self, step: str) -> None:
        self._pack.note_step(step)
        super().take_step(step)

    def _question(self, item: int) -> Question:
        return question_in(self._pack, item)

    def _cue(self, item: int) -> PackCue:
        return PackCue(self._pack.path, item)

    def _save(self, item: int, given: Given) -> None:
        entry = Entry.made_now(given.answer, given.details, given.seconds, given.plays, self._clock)
        self._pack.record(self._ids[item], self._source, entry)
        self._clock = entry.clock
