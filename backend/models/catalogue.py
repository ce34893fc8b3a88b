"""Which models exist: those of resources/models.toml, and those that plug-ins add."""

import math
import tomllib
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import metadata
from typing import Any

import resources
from workbench.errors import EarmarkError

ENTRY_POINTS = "earmark.generators"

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

    def parse(self, key: str, given: object) -> Value:
        """One spelling per value, so that 3, 3.0 and the default name the same clips."""
        if isinstance(self.default, str):
            return str(given)
        text = str(given).strip()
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


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    summary: str
    adapter: str  # "module:Class", imported by the host alone
    settings: Mapping[str, Setting] = field(hash=False)  # always holds "seconds"
    environment: Environment | None = None  # None runs in Earmark's own interpreter
    weights: str = ""  # a Hugging Face repository
    batch_size: int = 1
    aliases: tuple[str, ...] = ()
    is_control: bool = False


def read() -> dict[str, Any]:
    return tomllib.loads((resources.ROOT / "models.toml").read_text(encoding="utf-8"))


def environment(name: str) -> Environment:
    return Environment(name, tuple(read()["environments"][name]["requirements"]))


def generators() -> list[Entry]:
    """The built-in generators, then those of plug-ins."""
    data = read()
    entries = [_built_in(name, keys, data) for name, keys in data["generators"].items()]
    for point in sorted(metadata.entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        try:
            entries.append(_plugged_in(point, entries))
        except Exception as error:  # someone's broken plug-in must not take the others down
            warnings.warn(f"The model plug-in {point.name} was left out: {error}", stacklevel=2)
    return entries


def find(name: str) -> Entry:
    entries = generators()
    for entry in entries:
        if name.strip().casefold() in _names(entry):
            return entry
    choices = ", ".join(entry.name for entry in entries)
    raise EarmarkError(f"There is no system called '{name}'. Choose one of: {choices}.")


def _names(entry: Entry) -> set[str]:
    return {name.casefold() for name in (entry.name, *entry.aliases)}


def _built_in(name: str, own: dict[str, Any], data: dict[str, Any]) -> Entry:
    keys = data["families"][own.pop("family")] | own
    keys["settings"] = {key: Setting(**value) for key, value in keys["settings"].items()}
    keys["aliases"] = tuple(keys.get("aliases", ()))
    if "environment" in keys:
        keys["environment"] = environment(keys["environment"])
    return Entry(name=name, **keys)


def _plugged_in(point: metadata.EntryPoint, others: list[Entry]) -> Entry:
    entry = point.load()
    if not isinstance(entry, Entry) or "seconds" not in entry.settings:
        raise TypeError(f"{point.value} must be an Entry whose settings include 'seconds'")
    if any(_names(entry) & _names(other) for other in others):
        raise ValueError(f"the name {entry.name} is taken")
    return entry
