"""Reading ratings that were collected elsewhere: one row for each answer."""

import math
import re
import unicodedata
from collections.abc import Set
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.tables.cells import clean_label, clean_text, is_spreadsheet_error, unguard
from workbench.tables.model import Skipped, name_lines
from workbench.tables.reader import read_table

_NEEDED = {
    "item": ("item", "item_id", "unit", "stimulus"),
    "rater": ("rater", "rater_id", "annotator", "coder", "worker_id", "listener"),
    "answer": ("answer", "rating", "response", "label", "score"),
}
_OPTIONAL = (
    *("campaign", "source", "seconds", "answered_at", "plays", "role", "excluded"),
    *("events", "flags", "tags", "correction", "comment", "reply"),
)
_BLANKS = {"", "-", "–", "—", "#n/a"}
NO_NUMBER = {"na", "n/a", "nan", "null", "none", "?"}  # among words, each may be an answer
_CANNOT_TELL = "cannot tell"
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")

Record = tuple[int, dict[str, str]]  # its line, and its cells by the names above


def number(text: str) -> float | None:
    """With a decimal point or comma."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("'")
    value = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
    return value if math.isfinite(value) else None


def marks_of_missing(answers: Set[str]) -> set[str]:
    """Those of a table's answers that stand for none: a dash, an error, or NA among numbers."""
    blank = {text for text in answers if clean_label(text) in _BLANKS or is_spreadsheet_error(text)}
    if "+" in answers:  # then a dash is a minus
        blank -= {"-", "–"}
    unread = {text for text in answers - blank if number(text) is None}
    no_number = {text for text in unread if clean_label(text) in NO_NUMBER}
    words = {clean_label(text) for text in unread - no_number} - {_CANNOT_TELL}
    return blank if words or unread == answers - blank else blank | no_number


def is_excluded(cells: dict[str, str]) -> bool:
    """Whether an export marked the row's rater as excluded."""
    return clean_label(cells["excluded"]) == "true"


def _doubts(records: list[Record]) -> list[str]:
    """Likely slips of typing. Each is read as it stands, since it may be meant."""
    items: dict[tuple[str, str], str] = {}
    answers: dict[str, list[tuple[int, str]]] = {}
    twins, strays = [], []
    for line, cells in records:
        campaign, item = clean_label(cells["campaign"]), cells["item"]
        if items.setdefault((campaign, clean_label(item)), item) != item:
            twins.append(line)
        answers.setdefault(campaign, []).append((line, cells["answer"]))
    for given in answers.values():
        distinct = {text for _, text in given}
        words = {text for text in distinct if number(text) is None}
        odd = {t for t in words - marks_of_missing(distinct) if clean_label(t) != _CANNOT_TELL}
        if 2 * sum(text in words for _, text in given) < len(given):
            strays += [line for line, text in given if text in odd]
    return [
        f"Check {name_lines(sorted(lines))}: {doubt}."
        for lines, doubt in (
            (twins, "an item differs from another only in case or a full stop, and counts apart"),
            (strays, "an answer is a word, among numbers"),
        )
        if lines
    ]


def read_answers(path: Path) -> tuple[list[Record], list[Skipped], list[str]]:
    """The records, the rows that could not be read, and notices."""
    table = read_table(path, [*(n for names in _NEEDED.values() for n in names), *_OPTIONAL])
    places = {role: table.find(*names) for role, names in _NEEDED.items()}
    if lacking := [role for role, place in places.items() if place is None]:
        raise EarmarkError(
            f"{path.name} has no column called {' or '.join(lacking)}. Its columns are: "
            f"{', '.join(table.columns)}. It needs one row for each answer, under the headings "
            "item, rater and answer."
        )
    places |= {name: table.find(name) for name in _OPTIONAL}
    records, skipped = [], [each for each in table.skipped if "header" not in each.reason]
    furniture = []  # totals and notes, whose loss is no failure
    for line, cells in table.rows:
        found = {name: "" if at is None else unguard(cells[at]) for name, at in places.items()}
        found |= {name: clean_text(found[name]) for name in (*_NEEDED, "campaign")}
        found["item"] = unicodedata.normalize("NFKC", found["item"])
        if not (found["rater"] or found["answer"]):
            furniture.append(Skipped(line, "has neither a rater nor an answer"))
        elif not (found["item"] and found["rater"]):
            skipped.append(Skipped(line, "has no item or no rater"))
        elif any(is_spreadsheet_error(found[name]) for name in ("item", "rater")):
            skipped.append(Skipped(line, "has a spreadsheet's error in place of an id"))
        else:
            records.append((line, found))
    return records, skipped, table.notices + describe_skipped(furniture) + _doubts(records)


def describe_skipped(skipped: list[Skipped]) -> list[str]:
    lines: dict[str, list[int]] = {}
    for line, reason in skipped:
        lines.setdefault(reason, []).append(line)
    return [f"Left out {name_lines(each)}: {reason}." for reason, each in lines.items()]
