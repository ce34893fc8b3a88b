"""Buttons that name their key and leave the keyboard where it was."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from ui.desktop import shortcuts
from ui.desktop.parts.basics import Choice, button, tip


def hint(widget: QWidget, name: str, which: int | None = None, does: str = "") -> None:
    """Describe a widget by its row in the table of keys; `which` picks one of the row's keys."""
    entry = shortcuts.KEYS[name]
    keys = shortcuts.spelled(entry if which is None else entry._replace(keys=(entry.keys[which],)))
    widget.setToolTip(tip(f"{does or entry.does} ({keys})"))
    if not widget.accessibleName():
        widget.setAccessibleName(does or entry.does)


def key_button(
    text: str, name: str, pressed: Callable[[], object], *, stays: bool = False
) -> QPushButton:
    made = button(text, pressed)
    made.setCheckable(stays)
    made.setProperty("compact", True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space belongs to the player
    hint(made, name)
    return made


def key_choice(title: str, name: str, options: Iterable[tuple[str, Any]] = ()) -> Choice:
    made = Choice(title, options)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setMaximumWidth(250)
    made.setMinimumWidth(60)
    hint(made, name)
    return made


def turn(choice: Choice) -> None:
    if choice.isVisible() and choice.count():
        choice.setCurrentIndex((choice.currentIndex() + 1) % choice.count())
