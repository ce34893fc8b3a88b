"""Read an .xlsx workbook as the text that its cells show."""

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.errors import EarmarkError
from workbench.tables import limits
from workbench.tables.cells import is_spreadsheet_error, unguard
from workbench.tables.header import find_header, make_table
from workbench.tables.model import Row, Table
from workbench.tables.paged import Paged


def read_workbook(path: Path, data: bytes, known: frozenset[str]) -> Table:
    """The visible sheet with the most expected column names; the first, if they tie."""
    try:
        limits.check_archive(path, data)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, not of data
            sheets = _sheets(data)
    except EarmarkError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise EarmarkError(
            f"{path.name} is a damaged workbook, or another kind of archive. "
            "Save the table as .xlsx or CSV and try again."
        ) from error
    if not sheets:
        return Table(path, [], [])
    headers = {title: find_header(rows, known) for title, rows in sheets.items()}
    title = max(headers, key=lambda title: headers[title].known)
    table = make_table(path, sheets[title], headers[title])
    if others := [repr(other) for other in sheets if other != title]:
        table.notices.append(f"Read the sheet {title!r}, and not {', '.join(others)}.")
    return table


def _sheets(data: bytes) -> dict[str, Paged[Row]]:
    import openpyxl

    def load(data_only: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)

    sheets = {}
    for sheet in load(data_only=False).worksheets:
        if sheet.sheet_state != "visible":
            continue
        grid = Paged(_grid(sheet))
        if any(cell.startswith("=") for cells in grid for cell in cells):
            results = _grid(load(data_only=True)[sheet.title])
            grid = Paged(list(map(_shown, *pair)) for pair in zip(grid, results, strict=True))
        rows = Paged(
            Row(line, tuple(map(unguard, cells)))
            for line, cells in enumerate(grid, 1)
            if "".join(cells).strip()
        )
        if rows:
            sheets[sheet.title] = rows
    return sheets


def _grid(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some writers state a size smaller than the data
    size = 0
    for cells in sheet.iter_rows():
        if (size := size + max(len(cells), 10)) > limits.SHEET_CELLS:
            raise EarmarkError(
                f"The sheet {sheet.title!r} spans more than {limits.SHEET_CELLS:,} cells, the "
                "limit for a workbook. Delete its empty rows and columns, or save it as CSV."
            )
        yield [_text(cell) for cell in cells]


def _shown(typed: str, result: str) -> str:
    """A formula's result; or what was typed, where text was only mistaken for a formula."""
    if not typed.startswith("=") or (result and not is_spreadsheet_error(result)):
        return result
    if re.match(r"=[A-Z][A-Z.]*\(|=\$?[A-Z]{1,3}\$?\d+\b", typed):
        return result
    return typed[1:] if typed.startswith(("=-", "=+")) else typed


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_", "")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")  # 7, shown as 007
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    if cell.data_type == "f":  # an array formula, which is an object
        return "=ARRAY()"
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
