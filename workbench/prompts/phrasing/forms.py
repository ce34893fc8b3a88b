"""The ready-made pieces of English from which a prompt is assembled."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

_ALREADY_FAINT = re.compile(
    r"\b(?=[abdfghlmqsw])"  # only for speed
    r"(?:faint(?:ly)?|distan(?:t|tly|ce)|(?:far|farther|further|afar|faraway)|quiet(?:ly)?"
    r"|soft(?:ly)?(?! (?:surface|ground))|muffled|muted|barely|background|whisper\w*|hushed"
    r"|slight(?:ly)?|light(?:ly)?|gentl[ey]|subtle|weak(?:ly)?|low volume)\b"
)


@lru_cache(maxsize=1 << 14)
def is_faint(phrase: str) -> bool:
    """Whether a phrase already calls its sound faint or distant."""
    return _ALREADY_FAINT.search(phrase.lower()) is not None


class Statement(NamedTuple):
    """Ways to say that a sound is there."""

    noun: str  # "a dog barking", "loud applause"
    plural: bool
    clauses: tuple[str, ...] = ()  # "a dog barks", "a dog is barking"; none for a bare noun
    faint: bool = False
    subject: str = ""  # how its noun and clauses begin
    ongoing: bool = False  # "a car is driving", never a bare "a car drives"
    named: str = ""  # the source in a noun such as "the faint sound of a dog barking"
    mute: bool = False  # as in Denial

    @property
    def source(self) -> str:
        return self.subject or self.named

    @property
    def phrase(self) -> str:
        return self.clauses[0] if self.clauses else self.noun

    def reworded(self, change: Callable[[str], str]) -> "Statement":
        return self._replace(noun=change(self.noun), clauses=tuple(map(change, self.clauses)))


class Denial(NamedTuple):
    """Ways to name a sound in order to deny it, free of modifiers that could take the negation."""

    the: str  # "the sound of a dog barking"
    the_plural: bool
    any: str  # "a dog barking"
    no: str  # "no dog barking"
    no_plural: bool
    no_clauses: tuple[str, ...]  # "no dog barks", "no dog is barking"
    unheard: str  # "no dog can be heard barking"
    subject: str = ""  # "a dog"; empty for a bare noun
    name: str = ""  # what can follow "the sound of"; empty for "a strange noise"
    # These two only where a definite subject reads well.
    not_clauses: tuple[str, ...] = ()  # "the dog does not bark", "the dog is not barking"
    never: str = ""  # "the dog never barks"
    is_other: bool = False  # "no other dog", which leans on a sound that is named before it
    mute: bool = False  # its name is no sound without "the sound of", as "a wrapper" is not

    @property
    def definite(self) -> bool:
        return bool(self.never)

    @property
    def doing(self) -> str:
        """What its subject does, to compare with what another does."""
        doing = self.name.removeprefix(self.subject) if self.subject else ""
        return doing.replace(" speaking", " talking")

    def reworded(self, change: Callable[[str], str]) -> "Denial":
        """The result has no definite forms, and leans on nothing."""
        the, any_, no, unheard = map(change, (self.the, self.any, self.no, self.unheard))
        clauses, name = tuple(map(change, self.no_clauses)), self.name and change(self.name)
        texts = (the, self.the_plural, any_, no, self.no_plural, clauses, unheard)
        return Denial(*texts, self.subject, name, mute=self.mute)


class Forms(NamedTuple):
    """Everything that the writer needs to know about one event."""

    present: Statement
    faint: tuple[Statement, ...]
    absent: Denial
    # "no other speech", for when an event that stays is itself a case of this one
    absent_otherwise: Denial | None = None
    follows: bool = False  # the caption puts it after the event before
    markers: frozenset[str] = frozenset()  # negation words that its own wording holds
    number: int = 0  # its place among the caption's groups of mentions
    takes_in: frozenset[int] = frozenset()  # the events that are a case of this one
    # "someone else talks", present and faint, for when one of those is denied
    otherwise: tuple[Statement, ...] = ()
    source: str = ""  # "dog"; empty if it names none
    phrase: str = ""  # the event's name, if it is not its plain statement
    # For "a second man", the number of the first. `otherwise` then has it as plain "a man".
    after: int | None = None
    pronoun: str = ""  # of its subject, where there is no doubt about it

    @property
    def name(self) -> str:
        """What the event is called in a split."""
        return self.phrase or self.present.phrase
