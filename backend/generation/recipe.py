"""A generator with its settings, plain or wrapped in the remedy: all that makes one system."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from backend.generation import guess, remedy
from backend.models import catalogue
from backend.models.generator import Request
from backend.models.systems import SystemSpec, resolve, scene_for
from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.store.clips import Clip, key_of
from workbench.store.prompts import StoredPrompt
from workbench.store.systems import REMEDY, System

DEFAULT_SEEDS = (0, 1)  # the baselines need two
LARGEST_SEED = 2**32 - 1
SCRATCH = "scratch"  # the writer of a typed prompt, which stays out of samples and baselines


def parse_seeds(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    whole = all(w.isascii() and w.isdigit() and len(w) < 20 for w in words)
    if not (words and whole and max(map(int, words)) <= LARGEST_SEED):
        raise EarmarkError(
            f"Seeds must be whole numbers from 0 to {LARGEST_SEED} with commas between, "
            f"such as 0,1, not {text!r}."
        )
    return tuple(dict.fromkeys(map(int, words)))


def seeds_for(entry: catalogue.Entry, given: Sequence[int] | None = None) -> tuple[int, ...]:
    """The seeds that were given, if the generator takes them, or else its first two."""
    least, most = entry.options.get("seeds", (0, LARGEST_SEED))
    if given is None:
        return tuple(least + seed for seed in DEFAULT_SEEDS)
    seeds = parse_seeds(",".join(map(str, given)))
    if not all(least <= seed <= most for seed in seeds):
        raise EarmarkError(
            f"{entry.name} takes seeds from {least} to {most}: to it, seed 0 means a random clip, "
            f"which could not be made again. Use seeds such as {least},{least + 1}."
        )
    return seeds


def system_key(spec: SystemSpec) -> str:
    """Defaults are left out, so that a setting added in a later release changes no id."""
    return content_id(
        "system", spec.name, spec.checkpoint, json.dumps(spec.changed, sort_keys=True)
    )


@dataclass(frozen=True)
class Recipe:
    spec: SystemSpec
    remedied: bool = False

    @classmethod
    def chosen(
        cls,
        name: str,
        *,
        remedied: bool = False,
        seconds: float | None = None,
        checkpoint: str | None = None,
        settings: Mapping[str, str] | None = None,
        bank: Path | None = None,
    ) -> Self:
        if name.strip().lower().endswith(REMEDY):
            name, remedied = name.strip()[: -len(REMEDY)], True
        if checkpoint and catalogue.find(name).paid:
            raise EarmarkError(f"{name} is a service, so it takes no --checkpoint. Leave it out.")
        spec = resolve(name, seconds=seconds, checkpoint=checkpoint, settings=settings, bank=bank)
        return cls(spec, remedied)

    @classmethod
    def of(cls, system: System) -> Self:
        if system.spec is None:
            raise EarmarkError(
                f"The clips of {system.label} were made elsewhere, so Earmark cannot make more. "
                "Export a manifest, fill it, and import it."
            )
        return cls(SystemSpec.from_json(system.spec), system.remedy_of is not None)

    @cached_property
    def entry(self) -> catalogue.Entry:
        return catalogue.find(self.spec.name)

    @property
    def name(self) -> str:
        return self.spec.name + REMEDY * self.remedied

    @cached_property
    def key(self) -> str:
        plain = system_key(self.spec)
        return content_id("remedy", plain) if self.remedied else plain

    def scene(self, prompt: StoredPrompt, events: Sequence[str]) -> str:
        if not self.remedied:
            is_guess = prompt.writer == SCRATCH and self.spec.name == "control-aware"
            if is_guess and (guessed := guess.scene(prompt.text)):
                return guessed
            return scene_for(self.spec, prompt.kind, events, prompt.truth)
        return remedy.scene(
            prompt.text,
            prompt.kind,
            is_control=self.spec.is_control,
            takes_negative=self.entry.takes_negative,
        )

    def request(self, clip: Clip) -> Request:
        if self.remedied:
            return remedy.request(clip)
        return Request(clip.text, clip.seed or 0, clip.scene)

    def request_key(self, clip: Clip) -> str:
        """Names what a model is sent. If the plain system sends it too, this is that clip's key."""
        if not self.remedied or self.spec.is_control:
            return clip.key
        sent = self.request(clip)
        return key_of(system_key(self.spec), sent.text, sent.negative, sent.seed)
