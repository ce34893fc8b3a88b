"""Find the header among titles and blank rows, and make the table below it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from workbench.tables.cells import FILE, NUMBER, PROSE, clean_text, shape
from workbench.tables.limits import checked
from workbench.tables.model import SAMPLE, Row, Skipped, Table, column_key, name_lines
from workbench.tables.paged import Paged

_TITLE_ROWS = 30
_COMMON_NAMES = frozenset(
    {"id", "caption", "text", "prompt", "description", "sentence", "file", "filename"}
    | {"system", "seed", "item", "rater", "answer", "campaign"}
)


class Header(NamedTuple):
    at: int  # index of the header, or of the first row of data if there is none
    present: bool
    known: int = 0  # how many of its names the caller expected


def known_names(expect: Collection[str]) -> frozenset[str]:
    return _COMMON_NAMES | {key for name in expect if (key := column_key(name))}


def count_known(row: Row, known: frozenset[str]) -> int:
    return sum(_is_known(cell, known) for cell in row.cells)


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def find_header(rows: Sequence[Row], known: frozenset[str]) -> Header:
    """Locate the header in rows that are not blank."""
    sample = rows[:SAMPLE]
    widths = Counter(map(filled, sample))
    usual = max(widths, key=lambda width: (widths[width], width))
    top = sample[:_TITLE_ROWS]
    named = [at for at in range(len(top)) if _names_columns(sample, at, known)]
    if named:
        at = named[0]
        # A title such as "Captions", or "File:, val.csv", is narrower than the header below it.
        for later in named[1:]:
            wider = filled(top[later]) > max(map(filled, top[at:later]))
            adjacent = later == at + 1 and filled(top[at]) == 1
            if wider or adjacent:
                at = later
        if filled(top[at]) > 1 or usual == 1:
            return Header(at, True, count_known(top[at], known))
    if usual == 1:
        return Header(0, re.fullmatch(r"[^\W\d]+_\w+", "".join(top[0].cells).strip()) is not None)
    at = next((at for at, row in enumerate(top) if filled(row) >= max(2, usual - 1)), 0)
    return Header(at, all(map(_could_be_name, top[at].cells)))


def make_table(path: Path, rows: Sequence[Row], header: Header) -> Table:
    """Name the columns, drop the empty ones, and set repeated headers aside."""
    start = header.at + header.present
    names = [clean_text(cell) for cell in rows[header.at].cells] if header.present else []
    width, holding = len(names), {at for at, name in enumerate(names) if name}
    for _, cells in islice(rows, start, None):
        if len(cells) > len(holding) or len(holding) < width:
            width = max(width, len(cells))
            holding.update(at for at, cell in enumerate(cells) if cell.strip())
    names += [""] * (width - len(names))
    used = sorted(holding)
    columns = unique_names([names[at] for at in used])
    body: Paged[Row] = Paged()
    table = Table(path, columns, body, has_header=header.present)
    if header.at:
        above = name_lines(row.line for row in rows[: header.at])
        table.notices.append(f"Left out the text above the table ({above}).")
    repeat = tuple(names[at] for at in used)
    for line, cells in islice(rows, start, None):
        cells += ("",) * (width - len(cells))
        kept = tuple(map(str.strip, cells if len(used) == width else [cells[at] for at in used]))
        if header.present and kept == repeat:
            table.skipped.append(Skipped(line, "repeats the header"))
        else:
            body.append(checked(path, Row(line, kept)))
    return table


def unique_names(names: Sequence[str]) -> list[str]:
    """Number the columns that have no name, or the name of an earlier one."""
    columns: list[str] = []
    for place, name in enumerate(names, 1):
        column = base = name or f"column {place}"
        copy = 1
        while column in columns:
            copy += 1
            column = f"{base} {copy}"
        columns.append(column)
    return columns


def _is_known(cell: str, known: frozenset[str]) -> bool:
    key = column_key(cell)
    return key in known or key.rstrip("0123456789") in known


def _could_be_name(cell: str) -> bool:
    sentence = re.match(r"\s*(an?|the)\s+\w+\s+\w", cell, re.IGNORECASE) or len(cell.split()) > 4
    return shape(cell) not in (NUMBER, FILE) and not sentence


def _names_columns(rows: Sequence[Row], at: int, known: frozenset[str]) -> bool:
    """Whether a row holds an expected name, and not merely a value spelled like one."""
    cells = rows[at].cells
    places = [place for place, cell in enumerate(cells) if _is_known(cell, known)]
    if len(places) > 1 and at == 0:
        return True
    if not places or sum(map(_could_be_name, cells)) < len(cells) - len(places) // 2:
        return False
    if filled(rows[at]) == 1:  # deep in a list of plain lines, "Recording" is one of them
        return at < 2 or rows[at].line > rows[at - 1].line + 1
    sentences = any(shape(cell) == PROSE and not _is_known(cell, known) for cell in cells)
    if sentences and any(filled(row) >= filled(rows[at]) for row in rows[:at]):
        return False
    others = [row.cells for row in rows[at + 1 :] if row.cells != cells and filled(row) > 1]
    return any(
        all(other[place : place + 1] != (cells[place],) for other in others) for place in places
    )
