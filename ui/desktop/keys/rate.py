"""The keys of Rate."""

from ui.desktop.keys import DIGITS, Keys

KEYS = {
    "answer": Keys("Rate", DIGITS, "Give that answer", True),
    "replay": Keys("Rate", ("Space",), "Play the sound again"),
    "undo": Keys("Rate", ("Backspace", "Ctrl+Z"), "Take back the last answer"),
    "leave": Keys("Rate", ("Esc",), "Take a break"),
}
