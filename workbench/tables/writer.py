"""Write tables as they stream in: exact JSON Lines, or CSV that a spreadsheet can open safely."""

import csv
import io
import json
import math
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from workbench.tables.cells import guard

# Legal inside JSON strings, but many readers take them for the end of a line.
_LINE_MARKS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> int:
    """Write a header and `rows`, and return the number of rows."""
    # The csv module quotes only the breaks in its own line ending, so it gets both. The stream
    # gets "\n", which is right whether or not it translates line endings.
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\r\n")

    def write(values: Iterable[Any]) -> None:
        buffer.seek(0)
        buffer.truncate()
        writer.writerow([_cell(value) for value in values])
        stream.write(buffer.getvalue()[:-2] + "\n")

    write(columns)
    count = 0
    for row in rows:
        write(value for _, value in zip(columns, row, strict=True))
        count += 1
    return count


def write_jsonl(stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> int:
    """Write one object a line, and return the number of rows."""
    count = 0
    for row in rows:
        record = {column: _plain(value) for column, value in zip(columns, row, strict=True)}
        line = json.dumps(record, ensure_ascii=False)
        stream.write((line if line.isascii() else line.translate(_LINE_MARKS)) + "\n")
        count += 1
    return count


def _cell(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, str):
        return guard(value)
    if value is None:
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return str(value)


def _plain(value: Any) -> Any:
    """Built-in types only. JSON has no NaN or infinity, so an undefined number is null."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # NumPy scalars and arrays
        return _plain(value.tolist())
    raise TypeError(f"a table cannot hold a {type(value).__name__}")
