"""The keys of Listen."""

from ui.desktop.keys import DIGITS, Keys

KEYS = {
    "clip": Keys("Listen", DIGITS, "Play that clip, from the same moment", True),
    "pause": Keys("Listen", ("Space",), "Play or pause"),
    "rewind": Keys("Listen", ("0",), "Play from the start"),
    "previous": Keys("Listen", ("Left",), "Previous family"),
    "next": Keys("Listen", ("Right",), "Next family"),
    "system": Keys("Listen", ("S",), "Next system"),
}
