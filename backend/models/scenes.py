"""What a control is to render. A scene is part of a clip's identity."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from workbench.prompts.model import ABSENT, FAINT, PRESENT

# Where a scene's sounds come from.
EVENTS = "events"  # the listed events; none leaves room tone
MOOD = "mood"  # music in the mood of the text
TEXT = "text"  # every sound that the text mentions
PLAIN_TEXT = "plain-text"  # the same, but a text that denies something is refused
NO_TRUTH = "no-truth"  # nothing: the clip fails

_PERTURBATIONS = ("mls", "is", "sr")


class Scene(NamedTuple):
    source: str
    present: tuple[str, ...] = ()
    faint: tuple[str, ...] = ()

    def to_json(self) -> str:
        return json.dumps(self._asdict(), sort_keys=True, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Scene":
        data = json.loads(text)
        return cls(data["source"], tuple(data["present"]), tuple(data["faint"]))


def mentioned(kind: str, events: Sequence[str], truth: Sequence[str]) -> Scene:
    """Everything that the prompt names, at full level, denied or not."""
    if kind == "omission":
        known = true(kind, events, truth)
        if known.source != EVENTS:
            return known
        return Scene(EVENTS, tuple(sorted({*known.present, *known.faint})))
    if events:
        return _listed(events, [PRESENT] * len(events))
    return Scene(MOOD if kind in _PERTURBATIONS else TEXT)


def true(kind: str, events: Sequence[str], truth: Sequence[str]) -> Scene:
    """What a system that understood the prompt would play."""
    if truth and len(truth) == len(events) and set(truth) <= {PRESENT, FAINT, ABSENT}:
        return _listed(events, truth)
    if not events and set(truth) == {ABSENT}:
        return Scene(EVENTS)
    if kind == "negation":
        return Scene(NO_TRUTH)
    if events and kind != "omission":
        return _listed(events, [PRESENT] * len(events))
    if kind == "free":
        return Scene(PLAIN_TEXT)
    return Scene(MOOD if kind in _PERTURBATIONS else TEXT)


def canonical(phrase: str) -> str:
    return " ".join(phrase.casefold().split()).strip(" .,;")


def _listed(events: Sequence[str], truth: Sequence[str]) -> Scene:
    pairs = [(canonical(event), state) for event, state in zip(events, truth, strict=True)]
    present = {event for event, state in pairs if state == PRESENT}
    faint = {event for event, state in pairs if state == FAINT} - present
    return Scene(EVENTS, tuple(sorted(present)), tuple(sorted(faint)))
