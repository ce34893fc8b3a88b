"""A manifest: which file holds which system's clip of which prompt."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from workbench.errors import EarmarkError
from workbench.store.scratch import Lookup
from workbench.tables.cells import clean_label, clean_text, is_spreadsheet_error
from workbench.tables.model import Skipped, Table
from workbench.tables.paged import Paged
from workbench.tables.reader import read_table

COLUMNS = ("file", "system", "prompt", "prompt_id", "seed")

_NAMES = {
    "file": ("file", "file_name", "path", "file_path", "audio", "audio_path", "audio_file", "wav"),
    "system": ("system", "system_name", "model", "model_name"),
    "prompt": ("prompt", "text", "caption"),
    "prompt_id": ("prompt_id",),
    "seed": ("seed",),
}
# pandas writes 7 as 7.0 in a column that has gaps, and R writes a gap as NA.
_SEED = re.compile(r"\+?([0-9]{1,19})(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"[0-9]{1,3}([,. '])(?!000$)[0-9]{3}(\1[0-9]{3})*")  # 1.000 could be 1
_NO_SEED = ("", "na", "n/a", "nan", "none", "null", "-", "-1", "-1.0", "random")
_LARGEST_SEED = 2**63 - 1


class Listed(NamedTuple):
    line: int
    file: str  # as it is written
    system: str
    prompt: str  # "" if only its id is given
    prompt_id: str
    seed: int | None


@dataclass
class Manifest:
    rows: Paged[Listed]
    skipped: list[Skipped]  # harmless, such as a repeat
    refused: list[Skipped]  # a clip is lost with each
    notices: list[str]


def read_manifest(path: Path, most: int | None = None) -> Manifest:
    table = read_table(path, [name for names in _NAMES.values() for name in names], most)
    places = _places(table)
    manifest = Manifest(Paged(), [], [], table.notices)
    for skip in table.skipped:
        harmless = skip.reason in ("repeats the header", "is a comment")
        (manifest.skipped if harmless else manifest.refused).append(skip)
    seen: Lookup[object, int] = Lookup()
    for line, cells in table.rows:
        file, *texts = ("" if at is None else cells[at] for at in places)
        system, prompt, prompt_id, seed = map(clean_text, texts)
        if is_spreadsheet_error(prompt):
            prompt = ""
        seed = clean_label(seed)
        grouped = _GROUPED.fullmatch(seed)
        number = _SEED.fullmatch(seed.replace(grouped[1], "") if grouped else seed)
        if not file:
            manifest.refused.append(Skipped(line, "names no file"))
        elif not system:
            manifest.refused.append(Skipped(line, "names no system"))
        elif not (prompt or prompt_id):
            manifest.refused.append(Skipped(line, "has no prompt"))
        elif int(number[1]) > _LARGEST_SEED if number else seed not in _NO_SEED:
            manifest.refused.append(Skipped(line, "has a seed that is not a whole number from 0"))
        else:
            row = Listed(line, file, system, prompt, prompt_id, int(number[1]) if number else None)
            if seen.first(row[1:], line):
                manifest.skipped.append(Skipped(line, "repeats an earlier line"))
            else:
                manifest.rows.append(row)
    if not manifest.rows:
        why = "".join(f" Line {line} {reason}." for line, reason in manifest.refused[:1])
        raise EarmarkError(
            f"{path.name} lists no clips.{why} Give each row a file, a system and a prompt."
        )
    return manifest


def _places(table: Table) -> list[int | None]:
    places = {role: table.find(*_NAMES[role]) for role in COLUMNS}
    lacking = [role for role in ("file", "system") if places[role] is None]
    if places["prompt"] is None and places["prompt_id"] is None:
        lacking.append("prompt")
    if lacking:
        found = ", ".join(table.columns) if table.has_header else "not named"
        raise EarmarkError(
            f"{table.path.name} has no column called {' or '.join(lacking)}. Its columns are "
            f"{found}. A manifest needs file, system, and prompt or prompt_id; seed is optional."
        )
    return list(places.values())
