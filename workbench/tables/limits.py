"""How large a table may be. Each limit is well above a million prompts with their columns."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.tables.model import Row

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


def check_lines(path: Path, lines: Sequence[str], before: int) -> None:
    for number, line in enumerate(lines, before + 1):
        if len(line) > LINE_CHARACTERS:
            raise _too_long(path, number, "is", LINE_CHARACTERS)


def checked(path: Path, row: Row) -> Row:
    if max(map(len, row.cells), default=0) > CELL_CHARACTERS:
        raise _too_long(path, row.line, "has a field that is", CELL_CHARACTERS)
    return row


def previewed(most: int | None) -> str:
    return f"This preview is of the first {most:,} rows. Import reads them all."


def overlong(text: str) -> str | None:
    """Why a caption or prompt is skipped, if it is too long to be one."""
    if len(text) <= TEXT_CHARACTERS:
        return None
    return f"has a text of {len(text):,} characters, over the limit of {TEXT_CHARACTERS:,}"


def _too_long(path: Path, line: int, what: str, limit: int) -> EarmarkError:
    return EarmarkError(
        f"Line {line} of {path.name} {what} longer than the limit of {limit:,} characters. "
        "Look there for a quote that is never closed, or remove that column."
    )
