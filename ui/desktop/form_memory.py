"""A form's choices, kept for each study on this machine."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox

from ui.desktop import preferences
from ui.desktop.parts.basics import Choice, label, say, shortened


class Kept(NamedTuple):
    """A value that JSON can hold, and how to put it back. `put` says whether it could."""

    get: Callable[[], Any]
    put: Callable[[Any], bool]


Field = Kept | Choice | QCheckBox | QLineEdit | QSpinBox


def _key(value: object) -> str:
    return str(getattr(value, "name", value))


def value_of(field: Field) -> Any:
    if isinstance(field, Kept):
        return field.get()
    if isinstance(field, Choice):
        return _key(field.value)
    if isinstance(field, QCheckBox):
        return field.isChecked()
    return field.value() if isinstance(field, QSpinBox) else field.text()


def put(field: Field, value: Any) -> bool:
    """Whether the field now holds the value."""
    if type(value) is not type(value_of(field)):
        return False
    if isinstance(field, Kept):
        return field.put(value)
    if isinstance(field, Choice):
        for option in (option for option in field.values if _key(option) == value):
            field.choose(option)
    elif isinstance(field, QCheckBox):
        field.setChecked(value)
    elif isinstance(field, QLineEdit):
        field.setText(value)
    elif field.minimum() <= value <= field.maximum():
        field.setValue(value)
    return bool(value_of(field) == value)


class FormMemory:
    """What cannot be put back is named in `warning`, which the form must show."""

    def __init__(self, study: Path, form: str) -> None:
        self._key = preferences.form_key(study, form)
        self._fields: dict[str, Field] = {}
        self._at_first: dict[str, Any] = {}
        self._lost: list[str] = []
        self.warning = label(role="problem", wrap=True)
        self.warning.hide()
        try:
            self._saved = dict(json.loads(preferences.recall(self._key, "{}")))
        except (ValueError, TypeError):
            self._saved = {}

    def keep(self, **fields: Field) -> None:
        """Put these back in order. One that is lost ends that, as the rest may depend on it."""
        self._fields |= fields
        for name, field in fields.items():
            if name in self._saved and not put(field, saved := self._saved[name]):
                shown = f" “{shortened(saved, 40)}”" if isinstance(saved, str) else ""
                self._lost.append(name.replace("_", " ") + shown)
                say(
                    self.warning,
                    f"Chosen last time, and no longer on offer: {', '.join(self._lost)}. "
                    "Check the form before you start.",
                )
                break
        self._at_first = self._values()

    def _values(self) -> dict[str, Any]:
        return {name: value_of(field) for name, field in self._fields.items()}

    def save(self) -> None:
        self._at_first = self._values()
        if self._fields:
            preferences.remember(self._key, json.dumps(self._saved | self._at_first))
        self.warning.hide()

    def save_edits(self) -> None:
        """An untouched form may not have been seen, so its warning must come again."""
        if self._values() != self._at_first:
            self.save()
