"""Read captions, with the ids and recordings that they belong to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from workbench.errors import EarmarkError
from workbench.store.scratch import Lookup
from workbench.tables.cells import (
    FILE,
    PROSE,
    clean_text,
    is_spreadsheet_error,
    parse_list,
)
from workbench.tables.limits import overlong
from workbench.tables.model import Skipped, Table, column_key
from workbench.tables.origin import ORIGIN_NAMES, Origin
from workbench.tables.paged import Paged
from workbench.tables.reader import read_table

__all__ = ["CaptionFile", "CaptionRow", "Skipped", "UnclearColumn", "read_captions"]

_CAPTIONS = ("caption", "captions", "audio_caption", "caption_text")
_TEXTS = ("text", "texts", "description", "descriptions", "sentence", "prompt", "prompts")


class CaptionRow(NamedTuple):
    text: str
    source_ids: tuple[str, ...]
    recordings: tuple[str, ...]
    line: int
    events: tuple[str, ...] = ()  # only Earmark's own export has them


@dataclass
class CaptionFile:
    rows: Sequence[CaptionRow]
    skipped: list[Skipped]
    notices: list[str]
    columns: list[str]
    text_columns: list[str]
    distinct: int  # texts


class UnclearColumn(EarmarkError):
    """The user must choose the caption column from `columns`."""

    def __init__(self, problem: str, columns: list[str]) -> None:
        super().__init__(
            f"{problem} Its columns are: {', '.join(columns)}. Name one with --text-column."
        )
        self.columns = columns


def read_captions(
    path: Path, text_column: str | None = None, most: int | None = None
) -> CaptionFile:
    """Every caption in the file. Rows that share only their text are all kept."""
    chosen = [text_column] if text_column else []
    table = read_table(path, [*chosen, *_CAPTIONS, *_TEXTS, *ORIGIN_NAMES], most)
    if not table.rows:
        raise _no_captions(table, table.skipped)
    places = _text_places(table, text_column)
    origin = Origin(table, places)
    rows: Paged[CaptionRow] = Paged()
    skipped = list(table.skipped)
    first_seen: Lookup[object, int] = Lookup()
    distinct = 0
    for line, cells in table.rows:
        ids, recordings = origin.read(line, cells)
        for place in places:
            where = f" in {table.columns[place]}" if len(places) > 1 else ""
            for text in [clean_text(cells[place])] if origin.is_export else _texts(cells[place]):
                if not text:
                    skipped.append(Skipped(line, f"has an empty caption{where}"))
                elif why := overlong(text):
                    skipped.append(Skipped(line, why + where))
                elif is_spreadsheet_error(text):
                    skipped.append(Skipped(line, f"has the spreadsheet error {text}{where}"))
                elif first := first_seen.first((text, ids, recordings), line):
                    skipped.append(Skipped(line, f"repeats the caption of line {first}{where}"))
                else:
                    distinct += not first_seen.first(text, line)
                    rows.append(CaptionRow(text, ids, recordings, line, origin.events(cells)))
    skipped.sort(key=lambda entry: entry.line)
    if not rows:
        raise _no_captions(table, skipped)
    names = [table.columns[place] for place in places]
    notices = table.notices + origin.notices()
    return CaptionFile(rows, skipped, notices, table.columns, names, distinct)


def _no_captions(table: Table, skipped: list[Skipped]) -> EarmarkError:
    why = f"line {skipped[0].line} {skipped[0].reason}" if skipped else "it has only a header"
    return EarmarkError(f"{table.path.name} holds no captions: {why}. Check the file.")


def _texts(cell: str) -> list[str]:
    """The caption in a cell, or each caption of a list."""
    items = parse_list(cell)
    if items is None:
        return [clean_text(cell)]
    texts = []
    for item in items or [""]:
        if isinstance(item, dict):
            keys = {column_key(str(key)): value for key, value in item.items()}
            item = next((keys[name] for name in (*_CAPTIONS, *_TEXTS) if name in keys), "")
        texts.append(clean_text("" if item is None else str(item)))
    return texts


def _text_places(table: Table, chosen: str | None) -> list[int]:
    name = table.path.name
    if chosen:
        place = table.find(chosen)
        if place is None:
            raise UnclearColumn(f"{name} has no column {chosen!r}.", table.columns)
        return [place]
    # A nested JSON field, such as "meta.caption", goes by its last part.
    keys = [column_key(re.split(r"\.(?=[^\W\d])", column)[-1]) for column in table.columns]
    stems = [key.rstrip("0123456789") for key in keys]
    for names in (_CAPTIONS, _TEXTS):
        wanted = set(map(column_key, names))
        places = [at for at, stem in enumerate(stems) if stem in wanted]
        if len({stems[at] for at in places}) == 1:
            return sorted(places, key=lambda at: (len(keys[at]), keys[at]))
        if places:
            raise UnclearColumn(
                f"{name} has several columns that could be captions.", table.columns
            )
    prose = table.shaped(PROSE)
    places = [at for at in prose if "caption" in keys[at] or not table.has_header]
    if len(places) == 1:
        return places
    if len(table.columns) == 1 and (prose or not table.has_header) and not table.shaped(FILE):
        return [0]
    raise UnclearColumn(f"{name} has no column that is clearly the caption.", table.columns)
