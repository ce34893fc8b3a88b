"""Mend rows that an unquoted comma or line break has split. What is doubtful is skipped."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.tables.cells import FILE, NUMBER, PROSE, column_shape, shape
from workbench.tables.model import SAMPLE, Row, Skipped

Cells = tuple[str, ...]


class Repair:
    """Fits the rows below a header to its width, judging by what each column usually holds."""

    def __init__(self, header: Cells, top: Sequence[Row], delimiter: str) -> None:
        self.skipped: list[Skipped] = []
        self.joined: list[int] = []
        self._width = len(header)
        self._delimiter = delimiter
        self._spaced = all(cell.startswith(" ") for cell in header[1:])
        # A file saved from a spreadsheet can end every line with empty cells.
        self._named = len(_trimmed(header, 1))
        sample = [row.cells for row in top[:SAMPLE]]
        whole = [c for c in sample if len(c) == self._width and not self._reads_as_prose(c)]
        self._shapes = [
            column_shape(cells[at] for cells in whole or sample if at < len(cells))
            for at in range(self._width)
        ]

    def mend(self, rows: Iterable[Row]) -> Iterator[Row]:
        parts: list[Row] = []  # of the row that is not yet settled
        cells: Cells = ()
        was_plain = False
        for row in rows:
            plain = self._is_plain(row.cells)
            if plain and was_plain and len(parts) == 1:
                yield parts[0]
            elif parts and row.line == parts[-1].line + 1 and self._continues(cells, row.cells):
                parts.append(row)
                cells = _joined(cells, row.cells)
                continue
            elif parts:
                yield from self._settled(parts, cells)
            parts, cells, was_plain = [row], row.cells, plain
        if was_plain and len(parts) == 1:
            yield parts[0]
        elif parts:
            yield from self._settled(parts, cells)

    def _is_plain(self, cells: Cells) -> bool:
        return len(cells) == self._width and (self._spaced or "\0 " not in "\0".join(cells))

    def _settled(self, parts: Sequence[Row], cells: Cells) -> Iterator[Row]:
        fitted = self._fit(self._glued(cells) if len(parts) > 1 else cells)
        if fitted is None:
            reason = (
                f"cannot be matched to the {self._named} columns; "
                f"put quotation marks around text that holds {self._delimiter!r} or a line break"
            )
            self.skipped += [Skipped(row.line, reason) for row in parts]
            return
        if len(parts) > 1 or len(_trimmed(cells, self._width)) > self._width:
            self.joined.append(parts[0].line)
        yield Row(parts[0].line, fitted)

    def _continues(self, cells: Cells, more: Cells) -> bool:
        """Whether `more` is the rest of the text in which `cells` ends."""
        start = more[0].strip()
        if not start or start.startswith("#") or self._starts_row(more):
            return False
        if not cells[-1].strip() and len(cells) > 1 and shape(cells[-2]) != NUMBER:
            cells = cells[:-1] if start[0].islower() else cells
        if not cells[-1].strip() or shape(cells[-1]) in (NUMBER, FILE):
            return False
        have, adds = len(self._glued(cells)), len(self._glued(more)) - 1
        if have >= self._width and self._shapes[-1] != PROSE:
            return False
        ids_first = self._shapes[0] != PROSE
        if have + adds == self._width and adds:
            return ids_first or start[0].islower()
        if adds + 1 >= self._width:
            return False
        if adds:
            return self._shapes[0] in (NUMBER, FILE) and (have < self._width or start[0].islower())
        # Headings and footers, such as "Batch 2" or "Total: 40", are not part of a caption.
        wordy = len(start.split()) > 2 and not any(c.isdigit() or c == ":" for c in start)
        return start[0].islower() or (wordy and ids_first)

    def _glued(self, cells: Cells) -> Cells:
        """Undo the splits at punctuation, which has a space after it."""
        if self._spaced:
            return cells
        glued: list[str] = []
        for cell in cells:
            if glued and cell.startswith(" ") and cell.strip():
                glued[-1] += self._delimiter + cell
            else:
                glued.append(cell)
        return tuple(glued)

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
            if self._glued(cells) != cells:
                return None  # short, and perhaps split as well
            alone = len(cells) == 1 and self._shapes[0] != PROSE
            return cells + ("",) * -extra if self._agrees(cells) and not alone else None
        if not self._spaced:
            cells = self._glued(cells)
            return cells if len(cells) == self._width and self._agrees(cells) else None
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


def _joined(cells: Cells, more: Cells) -> Cells:
    """A break after a comma stands for the space that would have followed it."""
    return (*cells[:-1], f"{cells[-1]}\n{more[0]}" if cells[-1] else f" {more[0]}", *more[1:])


def _trimmed(cells: Cells, width: int) -> Cells:
    end = len(cells)
    while end > width and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
