"""A system is a generator with everything that decides its sound settled."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from backend.models import catalogue, folders, scenes, synth
from workbench.errors import EarmarkError


@dataclass(frozen=True)
class SystemSpec:
    """`name`, `checkpoint` and `settings` are its identity. The rest says how to run it."""

    name: str
    is_control: bool
    settings: dict[str, Any] = field(hash=False)
    checkpoint: str
    custom_checkpoint: bool  # the user's own weights, or a bank
    changed: dict[str, str] = field(hash=False)  # the settings that differ from the defaults
    batch_size: int
    folder: str = ""  # where the user's weights or bank are
    digest: str = ""  # what that folder held when the system was resolved

    @property
    def uses_scene(self) -> bool:
        return self.is_control

    def to_json(self) -> str:
        return json.dumps(asdict(self), sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> "SystemSpec":
        try:
            return cls(**json.loads(text))
        except (TypeError, ValueError):
            raise EarmarkError(
                "This plan's system cannot be read. Update Earmark, or generate again."
            ) from None


def settings_of(spec: SystemSpec, entry: catalogue.Entry) -> dict[str, Any]:
    """A study may be anyone's, so its spec is held to what `resolve` could have made.

    A plan from before a setting existed takes its default.
    """
    defaults = {key: setting.default for key, setting in entry.settings.items()}
    try:
        sound = (
            bool(spec.folder) == bool(spec.digest)
            and not (spec.folder and entry.paid)
            and spec.is_control == entry.is_control
            and spec.batch_size >= 1
            and all(
                value == defaults[key] or value == entry.settings[key].parse(key, value)
                for key, value in spec.settings.items()
            )
        )
    except (EarmarkError, AttributeError, KeyError, TypeError):
        sound = False
    if not sound:
        raise EarmarkError(
            f"This plan asks {entry.name} for what this Earmark cannot do. Update Earmark, or "
            "discard the plan and generate again."
        )
    return defaults | spec.settings


def resolve(
    name: str,
    *,
    seconds: float | None = None,
    checkpoint: str | None = None,
    settings: Mapping[str, str] | None = None,
    bank: Path | None = None,
) -> SystemSpec:
    """Check a user's choices. Reads the whole of a checkpoint or bank, to take its digest."""
    entry = catalogue.find(name)
    values = _settings(entry, seconds, settings or {})
    if entry.is_control and checkpoint:
        raise EarmarkError(
            f"{entry.name} has no weights, so it takes no --checkpoint. "
            "To give it your own recordings, use --bank."
        )
    if bank and not entry.is_control:
        raise EarmarkError(f"--bank is for the controls. Leave it out for {entry.name}.")
    chosen = bank or checkpoint
    folder = digest = ""
    if chosen:
        path = Path(chosen).expanduser().resolve()
        if path.is_file():
            raise EarmarkError(f"{path} is a file. Give the folder that holds it.")
        folder = str(path)
        digest = folders.bank_digest(path) if bank else folders.checkpoint_digest(path)
    return SystemSpec(
        name=entry.name,
        is_control=entry.is_control,
        settings=values,
        checkpoint=identity(entry, digest),
        custom_checkpoint=bool(chosen),
        changed={
            key: str(value).removesuffix(".0") if isinstance(value, float) else str(value)
            for key, value in values.items()
            if value != entry.settings[key].default
        },
        batch_size=entry.batch_size,
        folder=folder,
        digest=digest,
    )


def identity(entry: catalogue.Entry, digest: str) -> str:
    """What `SystemSpec.checkpoint` is for this entry today."""
    if entry.is_control:
        return f"synth-{synth.VERSION}" + (f"+bank-{digest}" if digest else "")
    return digest or entry.weights or entry.adapter


def scene_for(spec: SystemSpec, kind: str, events: Sequence[str], truth: Sequence[str]) -> str:
    """What a control renders, as canonical JSON. Real models get only the text, so ""."""
    if not spec.uses_scene:
        return ""
    write = scenes.mentioned if spec.name == "control-deaf" else scenes.true
    return write(kind, events, truth).to_json()


def _settings(
    entry: catalogue.Entry, seconds: float | None, given: Mapping[str, str]
) -> dict[str, Any]:
    values = {key: setting.default for key, setting in entry.settings.items()}
    chosen: dict[str, catalogue.Value] = {}
    for typed, text in [*given.items(), *([] if seconds is None else [("seconds", seconds)])]:
        key = typed if typed in values else typed.strip().lower().replace("-", "_")
        if key not in values:
            raise EarmarkError(
                f"{entry.name} has no setting '{typed}'. Its settings are: {', '.join(values)}."
            )
        value = entry.settings[key].parse(key, text)
        if chosen.setdefault(key, value) != value:
            raise EarmarkError(f"{key} is given twice, as {chosen[key]} and {value}. Give it once.")
    return values | chosen
