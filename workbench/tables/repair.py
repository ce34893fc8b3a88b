"""Mend rows that an unquoted comma or line break has split. What is doubtful is skipped."""

from collections.abc import Sequence

from workbench.tables.cells import FILE, NUMBER, PROSE, column_shape, shape
from workbench.tables.header import SAMPLE
from workbench.tables.model import Row, Skipped

Cells = tuple[str, ...]


class Repair:
    """Fits the rows below a header to its width, judging by what each column usually holds."""

    def __init__(self, header: Cells, rows: Sequence[Row], delimiter: str) -> None:
        self.rows: list[Row] = []
        self.skipped: list[Skipped] = []
        self.joined: list[int] = []
        self._width = len(header)
        self._delimiter = delimiter
        self._spaced = all(cell.startswith(" ") for cell in header[1:])
        # A file saved from a spreadsheet can end every line with empty cells.
        self._named = len(_trimmed(header, 1))
        sample = [row.cells for row in rows[:SAMPLE]]
        whole = [c for c in sample if len(c) == self._width and not self._reads_as_prose(c)]
        self._shapes = [
            column_shape(cells[at] for cells in whole or sample if at < len(cells))
            for at in range(self._width)
        ]
        at = 0
        while at < len(rows):
            at = self._take(rows, at)

    def _take(self, rows: Sequence[Row], at: int) -> int:
        """Settle the row that starts at `at`, and return where the next one starts."""
        line, cells = rows[at]
        end = at + 1
        while end < len(rows) and self._continues(cells, rows[end - 1], rows[end]):
            more = rows[end].cells
            cells = (*cells[:-1], f"{cells[-1]}\n{more[0]}", *more[1:])
            end += 1
        fitted = self._fit(cells)
        if fitted is None:
            count = f"{len(cells)} cell{'s' if len(cells) > 1 else ''}"
            reason = (
                f"has {count}, which cannot be matched to the {self._named} columns; "
                f"put quotation marks around text that holds {self._delimiter!r} or a line break"
            )
            self.skipped += [Skipped(row.line, reason) for row in rows[at:end]]
            return end
        if end > at + 1 or len(_trimmed(cells, self._width)) > self._width:
            self.joined.append(line)
        self.rows.append(Row(line, fitted))
        return end

    def _continues(self, cells: Cells, last: Row, following: Row) -> bool:
        """Whether `following` is the rest of the text in which `cells` ends."""
        more = following.cells
        if len(more) >= self._width and not self._reads_as_prose(more):
            return False
        start = more[0].strip()
        if following.line != last.line + 1 or not start or start.startswith("#"):
            return False
        if len(cells) >= self._width and self._shapes[-1] != PROSE:
            return False
        if not cells[-1].strip() or shape(cells[-1]) in (NUMBER, FILE):
            return False
        if self._starts_row(more):
            return False
        if len(cells) < self._width and len(cells) + len(more) - 1 == self._width:
            return len(more) > 1 and (self._shapes[0] != PROSE or start[0].islower())
        if len(more) > 1 and not self._reads_as_prose(more):
            return len(cells) < self._width and start[0].islower()
        # Headings and footers, such as "Batch 2" or "Total: 40", are not part of a caption.
        wordy = len(start.split()) > 2 and not any(c.isdigit() or c == ":" for c in start)
        return start[0].islower() or (wordy and self._shapes[0] != PROSE)

    def _starts_row(self, cells: Cells) -> bool:
        first = self._shapes[0]
        if first == PROSE or shape(cells[0]) != first:
            return False
        return first in (NUMBER, FILE) or len(cells) > 1 or not cells[0].strip().isalpha()

    def _reads_as_prose(self, cells: Cells) -> bool:
        """Whether every delimiter has a space after it, unlike those of the header."""
        return not self._spaced and all(cell.startswith(" ") for cell in cells[1:])

    def _fit(self, cells: Cells) -> Cells | None:
        cells = _trimmed(cells, self._width)
        extra = len(cells) - self._width
        if extra == 0:
            return None if self._reads_as_prose(cells) and not self._agrees(cells) else cells
        if extra < 0:
            alone = len(cells) == 1 and self._shapes[0] != PROSE
            return cells + ("",) * -extra if self._agrees(cells) and not alone else None
        # Punctuation has a space after it. The join must be the only one that explains the row.
        if not self._spaced:
            merged: list[str] = []
            for cell in cells:
                if merged and cell.startswith(" "):
                    merged[-1] += self._delimiter + cell
                else:
                    merged.append(cell)
            return tuple(merged) if len(merged) == self._width and self._agrees(merged) else None
        if self._shapes.count(PROSE) != 1:
            return None
        at = self._shapes.index(PROSE)
        text = self._delimiter.join(cells[at : at + extra + 1])
        cells = (*cells[:at], text, *cells[at + extra + 1 :])
        return cells if self._agrees(cells) else None

    def _agrees(self, cells: Sequence[str]) -> bool:
        """Whether no sentence has landed in a column of numbers or file names."""
        return not any(
            usual in (NUMBER, FILE) and shape(cell) == PROSE
            for cell, usual in zip(cells, self._shapes, strict=False)
        )


def _trimmed(cells: Cells, width: int) -> Cells:
    end = len(cells)
    while end > width and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
