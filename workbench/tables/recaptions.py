"""A table of re-captions: what a captioner said of which clip."""

import re
from pathlib import Path
from typing import NamedTuple

from workbench.errors import EarmarkError
from workbench.tables.cells import clean_text, is_spreadsheet_error
from workbench.tables.model import Skipped, Table
from workbench.tables.reader import read_table

_NAMES = {
    "clip_id": ("clip_id", "clip"),
    "sha256": ("sha256",),
    "file": ("file", "file_name", "path", "file_path", "audio", "audio_path", "audio_file", "wav"),
    "system": ("system", "system_name"),
    "prompt": ("prompt",),
    "prompt_id": ("prompt_id",),
    "seed": ("seed",),
    "captioner": ("captioner",),
}
_TEXT = ("recaption", "caption_predicted", "predicted_caption", "prediction", "caption", "text")
# pandas writes 7 as 7.0 in a column that has gaps.
_SEED = re.compile(r"\+?([0-9]+)(?:[.,]0{1,2})?")
_NO_SEED = ("na", "n/a", "nan", "none", "null", "-")


class Recaption(NamedTuple):
    """A cell that is not given is ""."""

    line: int
    text: str
    clip_id: str
    sha256: str
    file: str
    system: str
    prompt: str
    prompt_id: str
    seed: str
    captioner: str


def read_recaptions(path: Path, text_column: str | None) -> tuple[list[Recaption], Table]:
    """The rows, and the table with its skipped lines and notices."""
    wanted = (text_column,) if text_column else _TEXT
    table = read_table(path, [*wanted, *(name for names in _NAMES.values() for name in names)])
    places = {role: table.find(*names) for role, names in _NAMES.items()}
    text_at = table.find(*wanted)
    found = f"Its columns are {', '.join(table.columns) if table.has_header else 'not named'}."
    if text_at is None:
        raise EarmarkError(
            f"{path.name} has no column called {wanted[0]}. {found} "
            "Name the one that holds the re-captions with --text-column."
        )
    given = {role for role, at in places.items() if at is not None}
    by_prompt = "system" in given and given & {"prompt", "prompt_id"}
    if not (by_prompt or given & {"clip_id", "sha256", "file"}):
        raise EarmarkError(
            f"{path.name} does not say which clip each row describes. {found} Add clip_id or "
            "sha256 from the clips export, or file, or system with prompt and seed."
        )
    rows = []
    for line, cells in table.rows:
        text = clean_text(cells[text_at])
        if not text or is_spreadsheet_error(text):
            table.skipped.append(Skipped(line, "has no re-caption"))
            continue
        named = {role: "" if at is None else clean_text(cells[at]) for role, at in places.items()}
        number = _SEED.fullmatch(named["seed"])
        if number or named["seed"].lower() in _NO_SEED:
            named["seed"] = (number[1].lstrip("0") or "0") if number else ""
        rows.append(Recaption(line, text, **named))
    if not rows:
        raise EarmarkError(f"{path.name} holds no re-captions. Give each row a clip and its text.")
    return rows, table
