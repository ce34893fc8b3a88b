"""What a control is to render. A scene is part of a clip's identity."""

import json
from collections.abc import Sequence
from functools import lru_cache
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
    confusable: bool = False  # a denied event has the voice of one that stays

    def to_json(self) -> str:
        fields = self._asdict()
        if not self.confusable:
            del fields["confusable"]
        return json.dumps(fields, sort_keys=True, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Scene":
        data = json.loads(text)
        present, faint = tuple(data["present"]), tuple(data["faint"])
        return cls(data["source"], present, faint, data.get("confusable", False))


def mentioned(kind: str, events: Sequence[str], truth: Sequence[str]) -> Scene:
    """Everything that the prompt names, at full level, denied or not."""
    if kind == "omission":
        known = true(kind, events, truth)
        if known.source != EVENTS:
            return known
        return known._replace(present=tuple(sorted({*known.present, *known.faint})), faint=())
    if events:
        confusable = true(kind, events, truth).confusable
        return _listed(events, [PRESENT] * len(events))._replace(confusable=confusable)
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
    denied = {voice for event, state in pairs if state == ABSENT for voice in _voices(event)}
    confusable = any(denied & _voices(event) for event in present | faint)
    return Scene(EVENTS, tuple(sorted(present)), tuple(sorted(faint)), confusable)


@lru_cache(maxsize=4096)
def _voices(phrase: str) -> frozenset[object]:
    from backend.models.synth import keywords  # listing models should not load the synthesiser

    return frozenset(filter(None, map(keywords.voice_for, keywords.sounds(phrase))))
