"""The vocabulary that prompt writers, the store and the results share."""

from typing import NamedTuple

TYPES = ("lexical", "semantic", "syntactic", "mixed")
SCOPES = ("full", "partial", "mixed")
KIND_TITLES = {"mls": "Word swap (MLS)", "is": "Intensity shift (IS)", "sr": "Rephrasing (SR)"}
PRESENT, FAINT, ABSENT = "present", "faint", "absent"


class Event(NamedTuple):
    """One sound that a listener could deny on its own."""

    phrase: str  # affirmative and able to stand alone, such as "a dog barks"
    spans: tuple[tuple[int, int], ...] = ()  # where the caption mentions it, as text[start:end]


class Prompt(NamedTuple):
    """A text and its place in a family."""

    text: str
    kind: str  # positive, negation, omission, mls, is, sr or free
    type: str | None = None  # negations only
    scope: str | None = None  # negations and omissions
    truth: tuple[str, ...] = ()  # one per event of the caption
    variant: int = 0  # which wording of the same type and truth
