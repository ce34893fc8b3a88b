"""The one place that opens a user's table. The content decides the format, not the name."""

import re
from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.tables import limits
from workbench.tables.delimited import read_delimited
from workbench.tables.encoding import decode_text
from workbench.tables.header import known_names
from workbench.tables.json_records import read_json
from workbench.tables.model import Table
from workbench.tables.paged import Paged
from workbench.tables.workbook import read_workbook

CHUNK_BYTES = 2**20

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


def read_table(path: Path, expect: Collection[str] = (), most: int | None = None) -> Table:
    """Read CSV, TSV, plain lines, .xlsx, JSON or JSON Lines, keeping every cell as text.

    `expect` holds column names that the caller knows. They help to tell the header from a title,
    and need not be present. A table may have a header and no rows. For a preview, `most` is how
    many lines or records to read of a text file; a notice says so if it has more.
    """
    path = Path(path)
    known = known_names(expect)
    with closing(_chunks(path)) as rest:
        first = next(rest, b"")
        for magic, what in _OTHER_FORMATS.items():
            if first.startswith(magic):
                raise EarmarkError(f"{path.name} is {what} and try again.")
        if first.startswith(b"PK\x03\x04"):
            table = read_workbook(path, b"".join([first, *rest]), known)
        else:
            blocks, notices = decode_text(chain([first], rest), path.name)
            table = _read_text(path, blocks, known, most)
            table.notices[:0] = notices
    if not table.columns and not table.skipped:
        raise EarmarkError(f"{path.name} is empty. Choose a file that holds a table.")
    table.skipped.sort()
    return table


def _chunks(path: Path) -> Generator[bytes, None, None]:
    try:
        if path.is_dir():
            raise EarmarkError(f"{path} is a folder. Choose the table inside it.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise limits.too_large(path)
        size = 0
        with path.open("rb") as stream:
            while chunk := stream.read(CHUNK_BYTES):
                if (size := size + len(chunk)) > limits.FILE_BYTES:  # a pipe states no size
                    raise limits.too_large(path)
                yield chunk
    except FileNotFoundError:
        raise EarmarkError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise EarmarkError(
            f"{path} cannot be read: {error.strerror}. "
            "Check its permissions, and close it in other programs."
        ) from error


def _read_text(path: Path, blocks: Sequence[str], known: frozenset[str], most: int | None) -> Table:
    text = next(filter(str.strip, blocks), "")
    if _MARKUP_START.match(text):
        raise EarmarkError(
            f"{path.name} is a web page or XML, not a table. "
            "Download the raw file, or save the table as .xlsx or CSV."
        )
    named_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    if _JSON_START.match(text) or (named_json and re.search(r"(?m)^\s*[{\[]", text)):
        try:
            return read_json(path, blocks, known, most)
        except RecursionError:
            raise EarmarkError(
                f"{path.name} is nested too deeply to be a table. Save it as a list of objects."
            ) from None
    lines = _lines(path, blocks)
    table = read_delimited(path, Paged(islice(lines, most)), known)
    table.notices[:0] = [limits.previewed(most)] if any(lines) else []
    return table


def _lines(path: Path, blocks: Iterable[str]) -> Iterator[str]:
    begun, before = "", 0
    for block in blocks:
        lines = (begun + block).split("\n")
        limits.check_lines(path, lines, before)
        begun = lines.pop()
        before += len(lines)
        yield from lines
    yield begun
