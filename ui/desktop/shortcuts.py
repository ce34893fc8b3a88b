"""One table of keys, which drives both the keys and the help sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from ui.desktop.keys import DIGITS as DIGITS
from ui.desktop.keys import Keys, listen, rate

MARKS = rate.MARKS

KEYS = {
    "page": Keys("Anywhere", tuple(f"Ctrl+{n}" for n in "12345"), "Go to a page", True),
    "search": Keys("Prompts", ("Ctrl+F",), "Search"),
    "try": Keys("Prompts", ("Ctrl+T",), "Type a caption and see its family"),
    "generate": Keys("Generate", ("Ctrl+Return",), "Generate"),
    **listen.KEYS,
    **rate.KEYS,
}


class _HeldKeys(QObject):
    """Catches the repeats that Qt misses.

    X11 sends a held key as a release and a press with one timestamp. Qt marks the press as a
    repeat only if both have arrived together, which on a busy machine they may not have.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._released = (0, 0)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.nativeScanCode()):
            return False
        stroke = event.nativeScanCode(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._released = stroke
        elif event.type() == QEvent.Type.ShortcutOverride and stroke == self._released:
            event.accept()  # so it goes on as a plain key, and not as a shortcut
            return True
        return False


def ignore_held_keys(window: QWidget) -> None:
    window.winId()  # makes the native window, which sees each key first
    window.windowHandle().installEventFilter(_HeldKeys(window))


def bind(widget: QWidget, name: str, handler: Callable[..., object]) -> None:
    """The keys work while `widget` is visible. One that is held down acts once."""
    entry = KEYS[name]
    for number, key in enumerate(entry.keys):
        shortcut = QShortcut(QKeySequence(key), widget)
        shortcut.setContext(Qt.ShortcutContext.WindowShortcut)
        shortcut.setAutoRepeat(False)
        shortcut.setObjectName(name)
        shortcut.activated.connect(partial(handler, number) if entry.numbered else handler)


def places_in_reach(window: QWidget) -> set[str]:
    """Those of the table whose keys are bound on the page that is showing."""
    return {
        KEYS[shortcut.objectName()].place
        for shortcut in window.findChildren(QShortcut)
        if shortcut.objectName() in KEYS
        and isinstance(owner := shortcut.parent(), QWidget)
        and owner.isVisible()
    } - {KEYS["page"].place}


def spelled(entry: Keys) -> str:
    names = [QKeySequence(k).toString(QKeySequence.SequenceFormat.NativeText) for k in entry.keys]
    if entry.numbered and len(names) > 2:
        return f"{names[0]} to {names[-1]}"
    return " or ".join(names)
