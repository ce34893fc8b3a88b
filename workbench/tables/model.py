"""What every table format is read into."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from workbench.tables.cells import column_shape

SAMPLE = 200  # rows that decide the layout


class Row(NamedTuple):
    line: int  # where the row starts in its file, from 1
    cells: tuple[str, ...]


class Skipped(NamedTuple):
    line: int
    reason: str


def column_key(name: str) -> str:
    """A name without case, spaces or punctuation, so "Start Time" equals "start_time"."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass
class Table:
    """Text cells without surrounding space. Every row has one cell for each column."""

    path: Path
    columns: list[str]
    rows: Sequence[Row]
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    has_header: bool = True  # without one, the columns are "column 1", "column 2", ...

    def find(self, *names: str) -> int | None:
        """The index of the column for the first of `names` that has one."""
        keys = [column_key(column) for column in self.columns]
        for name in names:
            if name in self.columns:
                return self.columns.index(name)
            if (key := column_key(name)) and key in keys:
                return keys.index(key)
        return None

    def shaped(self, wanted: str) -> list[int]:
        """The columns whose cells are mostly of one shape, such as prose."""
        sample = self.rows[:SAMPLE]
        places = range(len(self.columns))
        return [at for at in places if column_shape(row.cells[at] for row in sample) == wanted]

    def records(self, *names: str) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line and its cells under `names`. A column that is missing gives ""."""
        places = {name: self.find(name) for name in names}
        for line, cells in self.rows:
            yield line, {name: "" if at is None else cells[at] for name, at in places.items()}


def name_lines(lines: Iterable[int], most: int = 5) -> str:
    """Line numbers for a notice, such as "lines 2, 9 and 14 more"."""
    numbers = sorted(set(lines))
    shown = ", ".join(map(str, numbers[:most]))
    rest = f" and {len(numbers) - most} more" if len(numbers) > most else ""
    return f"line{'s' if len(numbers) > 1 else ''} {shown}{rest}"
