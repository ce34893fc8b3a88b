"""What the catalogue says of a model."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workbench.errors import EarmarkError

Value = bool | int | float | str

_SWITCH = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Setting:
    """Something that decides a model's sound. Its type is the type of its default."""

    default: Value
    least: float = -math.inf
    most: float = math.inf
    help: str = ""
    choices: tuple[str, ...] = ()  # for text: the only values, if there are any

    def parse(self, key: str, given: object) -> Value:
        """One spelling per value, so that 3, 3.0 and the default name the same clips."""
        text = str(given).strip()
        if self.choices:
            for choice in self.choices:
                if choice.casefold() == text.casefold():
                    return choice
            raise EarmarkError(f"{key} must be one of {', '.join(self.choices)}, not '{text}'.")
        if isinstance(self.default, str):
            return str(given)
        if isinstance(self.default, bool):
            if text.lower() not in _SWITCH:
                raise EarmarkError(f"{key} must be true or false, not '{text}'.")
            return _SWITCH[text.lower()]
        whole = isinstance(self.default, int)
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        fits = math.isfinite(number) and self.least <= number <= self.most
        if not fits or (whole and not number.is_integer()):
            wanted = "a whole number" if whole else "a number"
            raise EarmarkError(
                f"{key} must be {wanted} from {self.least:g} to {self.most:g}, not '{text}'."
            )
        return int(number) if whole else number + 0.0  # adding zero turns -0.0 into 0.0


@dataclass(frozen=True)
class Environment:
    """The packages that a model needs, each pinned as name==version."""

    name: str
    requirements: tuple[str, ...]
    overrides: tuple[str, ...] = ()  # these replace what any package asks for
    excludes: tuple[str, ...] = ()  # these are left out, whichever package asks for them
    python: str = ""  # such as ">=3.10,<3.12"; Earmark's own if it fits
    size_gb: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Facts:
    """What a model of any role may say of itself. Zero and "" mean that it is not known."""

    files: tuple[str, ...] = ()  # patterns of the files to fetch; by default, transformers' own
    companions: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    size_gb: float = 0.0
    memory_gb: float = 0.0
    licence: str = ""
    gated: bool = False
    remote_code: bool = False  # it runs code that comes with its weights
    run_with: str = ""
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)  # for its adapter


@dataclass(frozen=True)
class Entry(Facts):
    """A generator."""

    name: str
    title: str
    summary: str
    adapter: str  # "module:Class", imported by the host alone
    settings: Mapping[str, Setting] = field(hash=False)  # always holds "seconds"
    environment: Environment | None = None  # None runs in Earmark's own interpreter
    weights: str = ""  # a Hugging Face repository
    batch_size: int = 1  # the most at once
    aliases: tuple[str, ...] = ()
    is_control: bool = False
    takes_negative: bool = False
    paid: bool = False  # a service, which is called without a host
    clip_gb: float = 0.0  # memory for each clip of a batch, at the default length
    rate: int = 0
    channels: int = 0

    @property
    def role(self) -> str:
        return "generator"


@dataclass(frozen=True)
class Model(Facts):
    """A model of any other role."""

    name: str
    role: str
    title: str
    summary: str
    adapter: str
    environment: Environment | None = None
    weights: str = ""
    batch_size: int = 1
    aliases: tuple[str, ...] = ()
    folder: Path | None = None  # the user's own checkpoint, in place of `weights`

    def identity(self) -> str:
        """The name that its work is stored under. Reads the whole of a user's checkpoint."""
        from backend.models import folders, weights  # a plug-in's host imports this module

        name = self.name.partition("=")[0]
        if self.folder:
            return f"{name}@{folders.checkpoint_digest(self.folder)}"
        if not self.weights:
            return name
        fetched = weights.folder(self.weights, self.files)
        if fetched is None:
            raise not_installed(self)
        return f"{self.name}@{fetched.name[:12]}"  # the hub names the folder after its revision


Listed = Entry | Model


def install_command(model: Listed) -> str:
    name = f'"{model.name}"' if " " in model.name else model.name
    return f"earmark models install {name}"


def not_installed(model: Listed) -> EarmarkError:
    return EarmarkError(f"{model.name} is not installed. Run: {install_command(model)}")
