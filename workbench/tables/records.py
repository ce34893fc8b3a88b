"""Split lines into cells, so that one stray quotation mark cannot swallow the rows below it."""

import csv
import re
from collections.abc import Iterator, Sequence

from workbench.tables.cells import FILE, NUMBER, PROSE, TOKEN, shape
from workbench.tables.model import Row

WHOLE_LINE = "\x1f"  # the delimiter of a file with one column: it never occurs
_LONGEST_CELL = 100  # lines


def split_records(lines: Sequence[str], delimiter: str, start: int = 0) -> Iterator[Row]:
    """Every row that is not blank. Unquoted cells keep their spaces, which tell of prose."""
    mark = re.escape(delimiter)
    opens_quote = re.compile(f'(?:^|{mark}) *"')
    after = start  # the last row's lines
    for at, line in enumerate(lines):
        if at < after:
            continue
        used = 1
        if '"' in line and opens_quote.search(line):
            cells, used = _quoted(lines, at, delimiter)
        else:
            cells = line.split(delimiter)
        if "".join(cells).strip():
            yield Row(at + 1, tuple(cells))
        after = at + used


def _quoted(lines: Sequence[str], at: int, delimiter: str) -> tuple[list[str], int]:
    ahead = (lines[i] + "\n" for i in range(at, min(at + _LONGEST_CELL, len(lines))))
    padded = re.search(f'(?:^|{re.escape(delimiter)}) +"', lines[at]) is not None
    reader = csv.reader(ahead, delimiter=delimiter, strict=True, skipinitialspace=padded)
    try:
        cells = next(reader)
    except csv.Error:
        return _loosely(lines[at], delimiter), 1
    if reader.line_num > 1 and any(
        _is_next_row(line, cells, delimiter) for line in lines[at + 1 : at + reader.line_num]
    ):
        return _loosely(lines[at], delimiter), 1
    return cells, reader.line_num


def _is_next_row(line: str, cells: list[str], delimiter: str) -> bool:
    """Whether a line inside quotation marks is really a row of its own."""
    parts = line.split(delimiter)
    if len(cells) < 2 or len(parts) < len(cells) or parts[1].startswith(" "):
        return False
    first = shape(cells[0])
    same_id = first in (NUMBER, FILE) or (first == TOKEN and len(parts[0]) == len(cells[0]))
    broken = next(at for at, cell in enumerate(cells) if "\n" in cell)
    alike = shape(parts[0]) == first and '"' not in parts[0]
    return same_id and alike and shape(parts[broken]) == PROSE


def _loosely(line: str, delimiter: str) -> list[str]:
    """Split one line whose quotation marks break the rules of CSV."""
    mark = re.escape(delimiter)
    cell = re.compile(
        rf' *"((?:[^"]|"")*)" *(?:{mark}|$)'  # sound, or padded with spaces
        rf'| *"(.*?)(?<!\\)" *(?:{mark}(?! )|$)'  # inner marks left bare, or after a backslash
        rf"|([^{mark}]*)(?:{mark}|$)"  # the mark is part of the text
    )
    cells, at = [], 0
    while at < len(line) and (found := cell.match(line, at)):
        sound, bare, plain = found.groups()
        if sound is not None:
            cells.append(sound.replace('""', '"'))
        else:
            cells.append(plain if bare is None else bare.replace('\\"', '"'))
        at = found.end()
    return [*cells, ""] if line.endswith(delimiter) else cells
