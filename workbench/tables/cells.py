"""What a single cell holds: guarded text, a list, an id or a sentence."""

import ast
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from typing import Any

NUMBER, FILE, TOKEN, PROSE = "number", "file", "token", "prose"

AUDIO_SUFFIXES = frozenset(
    {".aac", ".aif", ".aifc", ".aiff", ".au", ".caf", ".flac", ".m4a", ".mka", ".mkv", ".mov"}
    | {".mp3", ".mp4", ".oga", ".ogg", ".opus", ".rf64", ".w64", ".wav", ".wave", ".webm", ".wma"}
)

# What a spreadsheet leaves where it took text such as -0BIyqJj9ZU for a formula.
_SPREADSHEET_ERROR = re.compile(
    r"#(NAME|NOM|NOME|NOMBRE|NAAM)\?|#¿NOMBRE\?|#(REF|VALUE|NUM|NULL|DIV/0|ERROR)!|#N/A|Err:\d{3}"
)
# Text that already looks guarded is guarded again, which makes the guard reversible.
_NEEDS_GUARD = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_FORCED_TEXT = re.compile(r'="([^"]*)"')
_NUMBER = re.compile(r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?")
_INVISIBLE = re.compile(  # terminal colours, control codes and marks of no width
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]"
)


def guard(text: str) -> str:
    """Stop a spreadsheet from running `text` as a formula."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguard(cell: str) -> str:
    """Undo `guard`, and the ="007" by which other tools keep a cell as text."""
    if cell.startswith("'") and _NEEDS_GUARD.match(cell):
        return cell[1:]
    if cell.startswith("=") and (forced := _FORCED_TEXT.fullmatch(cell)):
        return forced[1]
    return cell


def clean_text(text: str) -> str:
    """NFC, with single spaces and no invisible marks."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def clean_label(text: str) -> str:
    """A keyword as it was meant, whatever its case, letter width or closing full stop."""
    return unicodedata.normalize("NFKC", clean_text(text)).lower().rstrip(".")


def is_spreadsheet_error(cell: str) -> bool:
    return cell.startswith(("#", "Err:")) and _SPREADSHEET_ERROR.fullmatch(cell) is not None


def parse_list(cell: str) -> list[Any] | None:
    """The items of a list written as JSON, or as pandas writes one. None for other text."""
    if not (cell.startswith("[") and cell.endswith("]")):
        return None
    try:
        return list(json.loads(cell, parse_int=str, parse_float=str))
    except (ValueError, RecursionError):
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            # NumPy prints no commas, and Python would run such strings together.
            value = ast.literal_eval(re.sub(r"""(?<=\S['"])\s+(?=['"])""", ", ", cell))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, list) else None


def text_list(cell: str, separators: str = "") -> tuple[str, ...]:
    """A cell's list, or else its text split at the first of `separators` that it holds."""
    if not separators and not cell.startswith("["):
        return (cell,) if cell else ()
    items = parse_list(cell)
    if items is None:
        separator = next((mark for mark in separators if mark in cell), None)
        items = [part.strip() for part in cell.split(separator)] if separator else [cell]
    return tuple(str(item) for item in items if item is not None and item != "")


def shape(cell: str) -> str | None:
    """The sort of value in a cell, by which a shifted row is told from a sound one."""
    cell = cell.strip()
    if not cell:
        return None
    if _NUMBER.fullmatch(cell):
        return NUMBER
    if cell[cell.rfind(".") :].lower() in AUDIO_SUFFIXES:
        return FILE
    return PROSE if len(cell.split(maxsplit=1)) > 1 else TOKEN


def column_shape(cells: Iterable[str]) -> str | None:
    """The commonest shape. Prose wins a tie, because a caption can be one word."""
    counts = Counter(filter(None, map(shape, cells)))
    return max(counts, key=lambda name: (counts[name], name == PROSE), default=None)
