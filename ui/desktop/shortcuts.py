"""One table of keys, which drives both the keys and the help sheet."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


class Keys(NamedTuple):
    place: str
    keys: tuple[str, ...]
    does: str
    numbered: bool = False  # the handler is told which of the keys it was


_DIGITS = tuple("123456789")

KEYS = {
    "page": Keys("Anywhere", tuple(f"Ctrl+{n}" for n in "12345"), "Go to a page", True),
    "search": Keys("Prompts", ("Ctrl+F",), "Search"),
    "try": Keys("Prompts", ("Ctrl+T",), "Type a caption and see its family"),
    "generate": Keys("Generate", ("Ctrl+Return",), "Generate"),
    "clip": Keys("Listen", _DIGITS, "Play that clip, from the same moment", True),
    "pause": Keys("Listen", ("Space",), "Play or pause"),
    "rewind": Keys("Listen", ("0",), "Play from the start"),
    "previous": Keys("Listen", ("Left",), "Previous family"),
    "next": Keys("Listen", ("Right",), "Next family"),
    "system": Keys("Listen", ("S",), "Next system"),
    "answer": Keys("Rate", _DIGITS, "Give that answer", True),
    "replay": Keys("Rate", ("Space",), "Play the sound again"),
    "undo": Keys("Rate", ("Backspace", "Ctrl+Z"), "Take back the last answer"),
    "leave": Keys("Rate", ("Esc",), "Take a break"),
}


def bind(widget: QWidget, name: str, handler: Callable[..., object]) -> None:
    """The keys work while `widget` is visible. One that is held down acts once."""
    entry = KEYS[name]
    for number, key in enumerate(entry.keys):
        shortcut = QShortcut(QKeySequence(key), widget)
        shortcut.setContext(Qt.ShortcutContext.WindowShortcut)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(partial(handler, number) if entry.numbered else handler)


def spelled(entry: Keys) -> str:
    names = [QKeySequence(k).toString(QKeySequence.SequenceFormat.NativeText) for k in entry.keys]
    return f"{names[0]} to {names[-1]}" if entry.numbered else " or ".join(names)
