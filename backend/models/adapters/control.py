"""The two controls. They differ only in the scenes that they are given."""

import functools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from backend.audio.sound import Sound
from backend.models import scenes, synth
from backend.models.generator import Made, Request, Setup
from backend.models.synth import dsp, keywords, music, textures
from backend.models.synth.dsp import RATE, Signal, Take
from workbench.errors import EarmarkError

if TYPE_CHECKING:
    from backend.models.synth.bank import Bank

_STEPS = 32768  # samples on 16-bit steps compress to a fraction
_KEPT_SAMPLES = 6_000_000
_DENIAL = re.compile(
    r"\b(no|not|non|never|without|nothing|nobody|none|neither|nor|cannot|absent|absence"
    r"|lack\w*|devoid|inaudible|silent|silently)\b|n['’]t\b"
)


class Control:
    def __init__(self, setup: Setup) -> None:
        self._frames = round(setup.settings["seconds"] * RATE)
        self._faint = dsp.gain(-setup.settings["faint_db"])
        self._room = dsp.gain(setup.settings["room_db"])
        # The prompts of a family share their events, so most clips only need mixing.
        self._event = functools.lru_cache(_KEPT_SAMPLES // self._frames)(self._perform)
        self._bank: Bank | None = None
        if setup.folder:
            from backend.models.synth import bank  # the decoders are slow to import

            self._bank = bank.Bank(setup.folder, setup.digest)

    def info(self) -> dict[str, str]:
        return {"synthesiser": str(synth.VERSION)}

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        results = []
        for request in requests:
            try:
                results.append(self._render(request))
            except EarmarkError as error:
                results.append(Made(None, str(error)))
        return results

    def _render(self, request: Request) -> Made:
        text = scenes.canonical(request.text)
        if not request.scene:
            raise EarmarkError("A control needs a scene, and this clip was planned without one.")
        scene = scenes.Scene.from_json(request.scene)
        if scene.source == scenes.NO_TRUTH or (
            scene.source == scenes.PLAIN_TEXT and _DENIAL.search(text)
        ):
            raise EarmarkError(
                "control-aware plays a prompt's truth, and this negation has none. "
                "Say which of its events are present, faint or absent."
            )
        if scene.source == scenes.MOOD:
            parts = [(self._mood(text, request.seed), 1.0)]
        else:
            present = scene.present if scene.source == scenes.EVENTS else keywords.split(text)
            parts = [
                (self._event(sound, request.seed), level)
                for phrases, level in ((present, 1.0), (scene.faint, self._faint))
                for phrase in phrases
                for sound in keywords.sounds(phrase)
            ]
        mix = self._room * textures.room(Take(self._frames, request.seed, request.text))
        for (signal, _), level in parts:
            mix += level * signal
        samples = (np.round(mix * _STEPS) / _STEPS).astype(np.float32)
        known = not scene.confusable and all(known for (_, known), _ in parts)
        return Made(Sound(samples[:, None], RATE), None, known)

    def _mood(self, text: str, seed: int) -> tuple[Signal, bool]:
        return dsp.levelled(music.play(Take(self._frames, seed, text))), music.has_mood(text)

    def _perform(self, phrase: str, seed: int) -> tuple[Signal, bool]:
        take = Take(self._frames, seed, phrase)
        if self._bank and (label := self._bank.label_for(phrase)):
            return dsp.levelled(self._bank.play(label, take)), True
        voice = keywords.voice_for(phrase)
        return dsp.levelled((voice or textures.unknown)(take)), voice is not None
