"""The one place that opens a user's table. The content decides the format, not the name."""

import re
from collections.abc import Collection
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.tables import limits
from workbench.tables.delimited import read_delimited
from workbench.tables.encoding import decode_text
from workbench.tables.header import known_names
from workbench.tables.json_records import read_json
from workbench.tables.model import Table
from workbench.tables.workbook import read_workbook

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or CSV",
    b"\x1f\x8b": "compressed. Unpack it",
    b"PAR1": "a Parquet file. Export it as CSV or JSON Lines",
    b"SQLite format 3": "a study or another database, not a table. Export the table as CSV",
    b"%PDF-": "a PDF, not a table. Save the table as .xlsx or CSV",
    b"{\\rtf": "rich text. Save it as plain text",
    b"version https://git-lfs": "only a Git LFS pointer. Fetch the file with `git lfs pull`",
}
_JSON_START = re.compile(r'\s*(```\w*\s*)?(\{\s*["}]|\[\s*[{\["\]])')
_MARKUP_START = re.compile(r"\s*<(!doctype|html|\?xml)", re.IGNORECASE)


def read_table(path: Path, expect: Collection[str] = ()) -> Table:
    """Read CSV, TSV, plain lines, .xlsx, JSON or JSON Lines, keeping every cell as text.

    `expect` holds column names that the caller knows. They help to tell the header from a title,
    and need not be present. A table may have a header and no rows.
    """
    path = Path(path)
    data = _read_bytes(path)
    known = known_names(expect)
    for magic, what in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise EarmarkError(f"{path.name} is {what} and try again.")
    if data.startswith(b"PK\x03\x04"):
        table = read_workbook(path, data, known)
    else:
        text, notices = decode_text(data, path.name)
        table = _read_text(path, text, known)
        table.notices[:0] = notices
    if not table.columns and not table.skipped:
        raise EarmarkError(f"{path.name} is empty. Choose a file that holds a table.")
    limits.check_cells(table)
    table.skipped.sort()
    return table


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise EarmarkError(f"{path} is a folder. Choose the table inside it.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise limits.too_large(path)
        data = bytearray()
        with path.open("rb") as stream:  # a pipe states no size
            while piece := stream.read(2**24):
                data += piece
                if len(data) > limits.FILE_BYTES:
                    raise limits.too_large(path)
        return bytes(data)
    except FileNotFoundError:
        raise EarmarkError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise EarmarkError(
            f"{path} cannot be read: {error.strerror}. "
            "Check its permissions, and close it in other programs."
        ) from error


def _read_text(path: Path, text: str, known: frozenset[str]) -> Table:
    if _MARKUP_START.match(text):
        raise EarmarkError(
            f"{path.name} is a web page or XML, not a table. "
            "Download the raw file, or save the table as .xlsx or CSV."
        )
    named_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    if _JSON_START.match(text) or (named_json and re.search(r"(?m)^\s*[{\[]", text)):
        try:
            return read_json(path, text, known)
        except RecursionError:
            raise EarmarkError(
                f"{path.name} is nested too deeply to be a table. Save it as a list of objects."
            ) from None
    limits.check_lines(path, text)
    return read_delimited(path, text, known)
