"""What the cells of a table of prompts say: labels, kinds, texts and truths."""

from functools import lru_cache

from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.prompts.perturbations import KINDS
from workbench.tables.cells import (
    clean_label,
    clean_text,
    is_spreadsheet_error,
    parse_list,
    text_list,
)
from workbench.tables.limits import overlong
from workbench.tables.model import column_key

FAMILY_KINDS = ("positive", "negation", "omission")
_KINDS = {kind: kind for kind in (*FAMILY_KINDS, *KINDS, "free")} | {
    "original": "positive",
    "affirmative": "positive",
    "negated": "negation",
    "negative": "negation",
    "minimallexicalsubstitution": "mls",
    "lexicalsubstitution": "mls",
    "intensityshift": "is",
    "intensityshifts": "is",
    "intensity": "is",
    "structuralrephrasing": "sr",
    "rephrasing": "sr",
}
_NO_LABEL = frozenset({"", "na", "nan", "none", "null"})  # as keys, so "-" and "N/A" too


class Refused(Exception):
    """Why one row is skipped."""


@lru_cache(maxsize=1000)
def label_of(cell: str) -> str:
    """A label in lower case and without its noun: "Lexical Negation" gives "lexical"."""
    label = clean_label(cell)
    for suffix in (" negation", "_negation", " scope"):
        label = label.removesuffix(suffix)
    return "" if column_key(label) in _NO_LABEL else label


@lru_cache(maxsize=1000)
def kind_of(label: str) -> str:
    return _KINDS.get(column_key(label.partition("(")[0]), "")


def texts_in(cell: str) -> list[str]:
    """The prompt in a cell, or each prompt of a list."""
    if not cell:
        return []
    items = parse_list(cell)
    if items is None:
        items = [cell]
    elif not all(isinstance(item, str) for item in items):
        raise Refused("has a list of something other than text; give each prompt its own row")
    texts = [text for item in items if (text := clean_text(item))]
    if why := overlong(max(texts, key=len, default="")):
        raise Refused(why)
    if any(map(is_spreadsheet_error, texts)):
        raise Refused("has a spreadsheet error in place of a prompt")
    return texts


@lru_cache(maxsize=1000)
def events_and_truth(events_cell: str, truth_cell: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    events = tuple(map(clean_text, text_list(events_cell, ";|")))
    return events, _truth(truth_cell, events)


def _truth(cell: str, events: tuple[str, ...]) -> tuple[str, ...]:
    if not cell or column_key(cell) in _NO_LABEL:
        return ()
    truth = tuple(clean_label(value) for value in text_list(cell, ";|,/ "))
    if not set(truth) <= {PRESENT, FAINT, ABSENT}:
        raise Refused(f"has the truth {cell!r}; write present, faint or absent for each event")
    if events and len(events) != len(truth):
        raise Refused(f"has {len(events)} events but a truth for {len(truth)}")
    return truth
