"""The generator role, inside the host: loads an adapter and checks what it makes."""

from __future__ import annotations

import importlib
import platform
import time
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from backend.audio.sound import Sound
from backend.models import folders
from backend.models.exhaustion import is_exhaustion
from backend.models.protocol import Message


class Request(NamedTuple):
    text: str
    seed: int
    scene: str = ""
    negative: str = ""  # what to steer away from, for a model that takes it


class Made(NamedTuple):
    """A sound, or why there is none."""

    sound: Sound | None
    error: str | None = None
    known: bool = False  # every sound in it is what its event says, by construction


class Setup(NamedTuple):
    """What an adapter is constructed with."""

    settings: dict[str, Any]
    folder: Path | None  # its weights, or a control's bank
    digest: str  # of the folder, if it is the user's own
    options: Mapping[str, Any] = MappingProxyType({})  # the entry's
    companions: Mapping[str, str] = MappingProxyType({})  # each other repository's folder

    @property
    def revision(self) -> str:
        """The hub names a model's folder after its revision."""
        return self.digest or (self.folder.name if self.folder else "")


class GeneratorRole:
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"]) if options["folder"] else None
        digest = options["digest"]
        self._is_control = options["is_control"]
        # A control checks its bank itself, because it reads the recordings one at a time.
        own_weights = digest and not self._is_control
        if folder and own_weights and folders.checkpoint_digest(folder) != digest:
            raise folders.changed(folder)
        module, _, name = options["adapter"].partition(":")
        adapter = getattr(importlib.import_module(module), name)
        self._adapter = adapter(
            Setup(options["settings"], folder, digest, options["options"], options["companions"])
        )

    def info(self) -> dict[str, str]:
        own = {"device": "cpu", "python": platform.python_version(), "numpy": np.__version__}
        return own | {key: str(value) for key, value in self._adapter.info().items()}

    def handle(self, message: Message) -> Message:
        requests = [Request(*fields) for fields in message.body["requests"]]
        began = time.perf_counter()
        try:
            results = list(self._adapter.generate(requests))
        except Exception as error:
            if not is_exhaustion(error):
                raise
            # The model is still sound, and loading it again for each halving would be slow.
            return Message({"exhausted": f"{type(error).__name__}: {error}"})
        took = time.perf_counter() - began
        results = [_checked(made) for made in results]
        if len(results) != len(requests):
            raise ValueError(f"{len(results)} clips came back for {len(requests)} prompts")
        clips = [
            {"rate": int(made.sound.rate), "known": bool(made.known and self._is_control)}
            if made.sound
            else {"error": made.error or "The model made no audio."}
            for made in results
        ]
        arrays = [made.sound.samples for made in results if made.sound]
        return Message({"clips": clips, "seconds": took}, arrays)


def _checked(made: Made) -> Made:
    sound = made.sound
    if sound is None:
        return made
    if not sound.samples.size or sound.rate <= 0:
        return Made(None, "The model made an empty clip.")
    if not np.isfinite(sound.samples).all():
        return Made(None, "The model made samples that are not numbers (NaN or infinity).")
    if sound.channels > sound.frames:
        return Made(None, "The adapter gave (channels, frames), not (frames, channels).")
    return made
