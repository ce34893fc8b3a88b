"""What a rater is shown of an item, and what they may give back. One shape serves every kind."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.sampling import fraction, shuffled
from workbench.errors import EarmarkError
from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.store.campaigns import PRACTICE, Item

EVENT_OPTIONS = [
    (PRESENT, "Present: it can be heard"),
    (FAINT, "Faint: it is there, but weak or distant"),
    (ABSENT, "Absent: it cannot be heard"),
    (CANNOT_TELL, "Cannot tell"),
]
MOST_WORDS = 2000  # characters of a comment or a correction

Labelled = list[tuple[str, str]]


class Question(NamedTuple):
    """All that a rater is shown."""

    ask: str
    texts: Labelled  # (heading, text)
    options: Labelled  # (stored answer, label), in this rater's order, "cannot tell" last
    sounds: int
    events: list[str]  # each is to be marked present, faint or absent
    flags: Labelled
    tags: Labelled
    correctable: bool
    accepted: list[str]  # only a practice item has these, the best first
    why: str

    @classmethod
    def read(cls, stored: object) -> "Question":
        """From JSON that nobody vouches for. Raises ValueError unless it has this shape."""
        if not isinstance(stored, dict) or set(stored) != set(cls._fields):
            raise ValueError("not a question")
        found = dict(stored)
        for name, kind in (("ask", str), ("why", str), ("sounds", int), ("correctable", bool)):
            if not isinstance(found[name], kind):
                raise ValueError(f"bad {name}")
        for name in ("events", "accepted"):
            found[name] = _texts(found[name])
        for name in ("texts", "options", "flags", "tags"):
            found[name] = [(a, b) for a, b in map(_texts, _list(found[name]))]
        if not (found["options"] and 0 <= found["sounds"] <= 2):
            raise ValueError("nothing to answer")
        return cls(**found)

    def checked(self, answer: object, details: object) -> dict[str, Any]:
        """The details to store with `answer`. Raises unless both fit this question."""
        if not (isinstance(answer, str) and answer in dict(self.options)):
            raise EarmarkError(f"{str(answer)[:80]!r} is not an option of its item.")
        if not isinstance(details, Mapping):
            raise EarmarkError("Its details are not a record.")
        allowed = {"events": EVENT_OPTIONS, "flags": self.flags, "tags": self.tags}
        kept = {name: value for name, value in details.items() if value}
        for name, value in kept.items():
            if name in allowed:
                values = [each for each, _ in allowed[name]]
                fits = isinstance(value, list) and all(each in values for each in value)
                count = len(self.events) if name == "events" else fits and len(set(value))
                fits = fits and len(value) == count
            else:
                fits = name == "comment" or (name == "correction" and self.correctable)
                fits = fits and is_text(value) and len(value) <= MOST_WORDS
            if not fits:
                raise EarmarkError(f"What it gives as {str(name)[:40]!r} does not fit its item.")
        return kept


def is_text(value: object) -> bool:
    """JSON can spell half a surrogate pair, which no file or terminal can hold."""
    return isinstance(value, str) and value.encode(errors="replace").decode() == value


def _list(value: object, most: int = 200) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise ValueError("not a short list")
    return value


def _texts(value: object) -> list[str]:
    if not all(map(is_text, _list(value))):
        raise ValueError("not text")
    return _list(value)


def options_for(item: Item, salt: str) -> list[str]:
    options, mixed = item.question["options"], item.question.get("shuffled", 0)
    return [*shuffled(options[:mixed], item.key + salt, str), *options[mixed:]]


def swapped(item: Item, salt: str) -> bool:
    """Whether this rater hears a pair's second clip first."""
    return fraction("side", item.key, salt) < 0.5


def shown(item: Item, salt: str) -> Question:
    stored, practice = item.question, item.role == PRACTICE
    labels = {CANNOT_TELL: "Cannot tell"} | stored.get("labels", {})
    options = dict.fromkeys([*options_for(item, salt), CANNOT_TELL])
    return Question(
        ask=stored["ask"],
        texts=[(heading, text) for heading, text in stored.get("texts", [])],
        options=[(option, labels.get(option, option)) for option in options],
        sounds=(item.clip_id is not None) + (item.other_clip_id is not None),
        events=list(stored.get("events", [])),
        flags=[(name, label) for name, label in stored.get("flags", [])],
        tags=[(name, label) for name, label in stored.get("tags", [])],
        correctable=stored.get("correctable", False),
        accepted=item.facts["accepted"] if practice else [],
        why=item.facts["why"] if practice else "",
    )
