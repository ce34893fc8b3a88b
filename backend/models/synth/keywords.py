"""Which voice an event's phrase asks for."""

import re

from backend.models.synth import music, people
from backend.models.synth.dsp import Voice

_RULES = [(re.compile("music"), music.play), (re.compile("speak|talk"), people.speech)]


def voice_for(phrase: str) -> Voice | None:
    return next((voice for pattern, voice in _RULES if pattern.search(phrase)), None)


def split(text: str) -> list[str]:
    return [text]
