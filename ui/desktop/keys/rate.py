"""The keys of Rate, and of a pack."""

from ui.desktop.keys import DIGITS, Keys

MARKS = {"grammar": "G", "type": "T", "brightness": "B", "pitch": "P", "rhythm": "R"}

KEYS = {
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
