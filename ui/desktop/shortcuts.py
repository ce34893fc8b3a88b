"""One table of keys, which drives both the keys and the help sheet."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


class Keys(NamedTuple):
    place: str
    keys: tuple[str, ...]
    does: str
    numbered: bool = False  # the handler is told which of the keys it was


DIGITS = tuple("123456789")
MARKS = {"grammar": "G", "type": "T", "brightness": "B", "pitch": "P", "rhythm": "R"}

_PLAY, _MOVE, _LOOK, _KEEP = (f"Listen: {part}" for part in ("play", "choose", "look", "keep"))

KEYS = {
    "page": Keys("Anywhere", tuple(f"Ctrl+{n}" for n in "12345"), "Go to a page", True),
    "search": Keys("Prompts", ("Ctrl+F",), "Search"),
    "try": Keys("Prompts", ("Ctrl+T",), "Type a caption and see its family"),
    "generate": Keys("Generate", ("Ctrl+Return",), "Generate"),
    "listen_clip": Keys(_PLAY, DIGITS, "Play that clip, from the same moment", True),
    "listen_step": Keys(_PLAY, ("Ctrl+Left", "Ctrl+Right"), "Previous or next clip", True),
    "listen_pause": Keys(_PLAY, ("Space",), "Play or pause"),
    "listen_rewind": Keys(_PLAY, ("0", "Home"), "Play from the start"),
    "listen_seek": Keys(_PLAY, ("Shift+Left", "Shift+Right"), "Seek back or forward", True),
    "listen_nudge": Keys(_PLAY, (",", "."), "Seek by a small step", True),
    "listen_begin": Keys(_PLAY, ("I", "["), "Begin the region here"),
    "listen_end": Keys(_PLAY, ("O", "]"), "End the region here"),
    "listen_clear": Keys(_PLAY, ("Esc",), "Leave a field, or clear the region"),
    "listen_loop": Keys(_PLAY, ("L",), "Loop"),
    "listen_all": Keys(_PLAY, ("A",), "Play all in turn"),
    "listen_levels": Keys(_PLAY, ("M",), "Match loudness, or not"),
    "listen_volume": Keys(_PLAY, ("Ctrl+Down", "Ctrl+Up"), "Volume down or up", True),
    "listen_device": Keys(_PLAY, ("U",), "Choose the sound output"),
    "listen_family": Keys(_MOVE, ("Left", "Right"), "Previous or next family", True),
    "listen_view": Keys(_MOVE, ("V",), "Family, systems, seeds or pinned"),
    "listen_system": Keys(_MOVE, ("S",), "Next system"),
    "listen_seed": Keys(_MOVE, ("E",), "Next seed"),
    "listen_row": Keys(_MOVE, ("C",), "Next scope"),
    "listen_place": Keys(_MOVE, ("D",), "Next prompt, across systems or seeds"),
    "listen_find": Keys(_MOVE, ("Ctrl+F",), "Search the families"),
    "listen_sort": Keys(_MOVE, ("W",), "Sort by a measure"),
    "listen_flip": Keys(_MOVE, ("Shift+W",), "Highest or lowest first"),
    "listen_unfilter": Keys(_MOVE, ("X",), "Show all families again"),
    "listen_pair": Keys(_LOOK, ("P",), "Compare as a pair"),
    "listen_reference": Keys(_LOOK, ("R",), "Make this clip A of the pair"),
    "listen_scale": Keys(_LOOK, ("F",), "Mel or linear frequencies"),
    "listen_in": Keys(_LOOK, ("+", "="), "Zoom in"),
    "listen_out": Keys(_LOOK, ("-",), "Zoom out"),
    "listen_fit": Keys(_LOOK, ("Z",), "Zoom to the region, or to all"),
    "listen_top": Keys(_LOOK, ("H", "Shift+H"), "Lower or raise the top frequency", True),
    "listen_cursor": Keys(_LOOK, ("Shift+Down", "Shift+Up"), "Read out a frequency", True),
    "listen_menu": Keys(_LOOK, ("Shift+F10", "Menu"), "Open the More menu"),
    "listen_note": Keys(_KEEP, ("N",), "Write a note, with #tags"),
    "listen_notes": Keys(_KEEP, ("Shift+N",), "Search the notes"),
    "listen_scratch": Keys(_KEEP, ("T",), "Type a scratch prompt"),
    "listen_generate": Keys(_KEEP, ("G",), "Generate this family now"),
    "listen_pin": Keys(_KEEP, ("K",), "Pin this clip, or unpin it"),
    "listen_unpin": Keys(_KEEP, ("Shift+K",), "Unpin all"),
    "listen_files": Keys(_KEEP, ("Ctrl+D",), "Add audio files…"),
    "listen_wav": Keys(_KEEP, ("Ctrl+S",), "Save this clip as WAV…"),
    "listen_figure": Keys(_KEEP, ("Ctrl+G",), "Save the comparison as a figure…"),
    "answer": Keys("Rate", DIGITS, "Give that answer", True),
    "answer_more": Keys("Rate", tuple("HIJKLMNO"), "Give the tenth answer, or a later one", True),
    "cannot_tell": Keys("Rate", ("0",), "Cannot tell"),
    "replay": Keys("Rate", ("Space",), "Play the sound again"),
    "play_a": Keys("Rate", ("Left",), "Play the first sound of a pair"),
    "play_b": Keys("Rate", ("Right",), "Play the second sound of a pair"),
    **{
        f"mark_{name}": Keys("Rate", (key,), f"Flag or tag the {name}")
        for name, key in MARKS.items()
    },
    "comment": Keys("Rate", ("C",), "Write a comment"),
    "correction": Keys("Rate", ("S",), "Suggest a correction"),
    "onward": Keys("Rate", ("Return", "Enter"), "Go on, or finish typing"),
    "undo": Keys("Rate", ("Backspace", "Ctrl+Z"), "Take back the last answer"),
    "leave": Keys("Rate", ("Esc",), "Take a break"),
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
