"""How large a table may be. Each limit is well above a million prompts with their columns."""

import io
import zipfile
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.tables.model import Table

FILE_BYTES = 1_000_000_000  # also of a workbook once it is unpacked
LINE_CHARACTERS = 1_000_000
CELL_CHARACTERS = 100_000
TEXT_CHARACTERS = 5_000  # of a caption or prompt
SHEET_CELLS = 30_000_000


def too_large(path: Path, how: str = "is") -> EarmarkError:
    return EarmarkError(
        f"{path.name} {how} larger than {FILE_BYTES / 1e9:g} GB, the limit for a table. "
        "Check that it is the right file, or split it and import each part."
    )


def check_archive(path: Path, data: bytes) -> None:
    """zipfile never unpacks a member beyond its stated size, so that size can be trusted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > FILE_BYTES:
            raise too_large(path, "unpacks to something")


def check_lines(path: Path, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LINE_CHARACTERS:
            raise _too_long(path, number, "is", len(line), LINE_CHARACTERS)


def check_cells(table: Table) -> None:
    for line, cells in table.rows:
        if (longest := max(map(len, cells), default=0)) > CELL_CHARACTERS:
            raise _too_long(table.path, line, "has a field that is", longest, CELL_CHARACTERS)


def overlong(text: str) -> str | None:
    """Why a caption or prompt is skipped, if it is too long to be one."""
    if len(text) <= TEXT_CHARACTERS:
        return None
    return f"has a text of {len(text):,} characters, over the limit of {TEXT_CHARACTERS:,}"


def _too_long(path: Path, line: int, what: str, length: int, limit: int) -> EarmarkError:
    return EarmarkError(
        f"Line {line} of {path.name} {what} {length:,} characters long, over the limit of "
        f"{limit:,}. Look there for a quote that is never closed, or remove that column."
    )
