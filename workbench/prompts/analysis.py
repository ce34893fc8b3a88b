"""Splits a caption into sound events."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.prompts.forms import Denial, Forms, Statement
from workbench.prompts.model import Event

_JOIN = re.compile(r",|\b(?:and|then|while|as|with|followed by)\b", re.IGNORECASE)


class Analysis(NamedTuple):
    caption: str
    events: tuple[Event, ...] = ()
    set_aside: str | None = None
    forms: tuple[Forms, ...] = ()


def analyse(caption: str) -> Analysis:
    parts = (part.strip(" .") for part in _JOIN.split(caption))
    return analyse_split(caption, list(dict.fromkeys(filter(None, parts))))


def analyse_split(caption: str, phrases: Sequence[str]) -> Analysis:
    if not phrases:
        return Analysis(caption, set_aside="It names no sound.")
    events, forms = [], []
    for phrase in phrases:
        start = caption.find(phrase)
        name = phrase.lower()
        events.append(Event(name, ((start, start + len(phrase)),) if start >= 0 else ()))
        the, no = f'the sound "{name}"', f'no sound "{name}"'
        denial = Denial(
            the, False, the, no, False, (f"{no} occurs",), (f"{the} does not occur",),
            f"{the} never occurs", f"{no} can be heard", False,
        )  # fmt: skip
        forms.append(Forms(Statement(the, False), (Statement(f"{the} faintly", False),), denial))
    return Analysis(caption, tuple(events), None, tuple(forms))
