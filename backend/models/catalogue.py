"""Which models exist: those of resources/models, and those that plug-ins add."""

import functools
import warnings
from collections.abc import Sequence
from importlib import metadata
from typing import Any, TypeVar

import resources
from backend.models.entries import Entry, Environment, Listed, Model, Setting, Value
from workbench.errors import EarmarkError

__all__ = ["Entry", "Environment", "Listed", "Model", "Setting", "Value"]

ENTRY_POINTS = "earmark.generators"
MODEL_ENTRY_POINTS = "earmark.models"

# Each role's heading in a list of models.
ROLES = {
    "generator": "Generators",
    "audio-encoder": "Audio encoders",
    "text-encoder": "Text encoders",
    "text-regressor": "Text scorers",
    "captioner": "Captioners",
    "judge": "Audio judges",
    "writer": "Prompt writers",
    "screen": "Prompt screens",
}

T = TypeVar("T", Entry, Model)


def environment(name: str) -> Environment:
    return Environment(name, **_frozen(_read()["environments"][name]))


def generators() -> list[Entry]:
    """The built-in generators, then those of plug-ins."""
    return _with_plug_ins(_built_in(Entry, "generators"), Entry, ENTRY_POINTS)


def models(role: str | None = None) -> list[Model]:
    """The models that are not generators."""
    found = _with_plug_ins(_built_in(Model, "models"), Model, MODEL_ENTRY_POINTS)
    return [model for model in found if role in (None, model.role)]


def by_role() -> dict[str, list[Listed]]:
    """Every model, under its role's heading."""
    groups: dict[str, list[Listed]] = {heading: [] for heading in ROLES.values()}
    for model in everything():
        heading = ROLES.get(model.role) or f"{model.role.replace('-', ' ').capitalize()}s"
        groups.setdefault(heading, []).append(model)
    return {heading: group for heading, group in groups.items() if group}


def everything() -> list[Listed]:
    return [*generators(), *models()]


def find(name: str) -> Entry:
    entries = generators()
    if entry := named(name, entries):
        return entry
    choices = ", ".join(entry.name for entry in entries)
    raise EarmarkError(f"There is no system called '{name}'. Choose one of: {choices}.")


def named(name: str, among: Sequence[T]) -> T | None:
    return next((model for model in among if name.strip().casefold() in _names(model)), None)


@functools.cache
def _read() -> dict[str, dict[str, Any]]:
    import tomllib  # a plug-in's host imports this module, perhaps on Python 3.10

    tables: dict[str, dict[str, Any]] = {}
    for path in sorted((resources.ROOT / "models").glob("*.toml")):
        for table, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables.setdefault(table, {}).update(entries)
    return tables


def _built_in(kind: type[T], table: str) -> list[T]:
    found = []
    for name, own in _read()[table].items():
        shared = _read()["families"][own["family"]] if "family" in own else {}
        keys = _frozen(shared | own)
        keys.pop("family", None)
        if "settings" in keys:
            settings = own.get("settings", {})
            settings = settings | shared.get("settings", {}) | settings  # its own come first
            keys["settings"] = {key: Setting(**_frozen(value)) for key, value in settings.items()}
        if "companions" in keys:
            keys["companions"] = _frozen(keys["companions"])
        if "environment" in keys:
            keys["environment"] = environment(keys["environment"])
        found.append(kind(name=name, **keys))
    return found


def _frozen(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in keys.items()}


def _names(model: Listed) -> set[str]:
    return {name.casefold() for name in (model.name, *model.aliases)}


def _with_plug_ins(found: list[T], kind: type[T], group: str) -> list[T]:
    for point in sorted(metadata.entry_points(group=group), key=lambda point: point.name):
        try:
            model = point.load()
            if not isinstance(model, kind):
                raise TypeError(f"{point.value} must be a catalogue.{kind.__name__}")
            if isinstance(model, Entry) and "seconds" not in model.settings:
                raise TypeError(f"{point.value} must be an Entry whose settings include 'seconds'")
            if any(_names(model) & _names(other) for other in found):
                raise ValueError(f"the name {model.name} is taken")
            found.append(model)
        except Exception as error:  # someone's broken plug-in must not take the others down
            warnings.warn(f"The model plug-in {point.name} was left out: {error}", stacklevel=3)
    return found
