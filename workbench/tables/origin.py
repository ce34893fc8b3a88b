"""Where each row of captions came from: its own id, and its recording."""

import re
import unicodedata
from decimal import Decimal

from workbench.tables.cells import FILE, is_spreadsheet_error, text_list
from workbench.tables.model import Table, name_lines

_IDS = ("source_ids", "audiocap_id", "audiocaps_id", "source_id", "caption_id", "id", "uid")
_VIDEOS = ("youtube_id", "ytid", "yt_id", "video_id")
_STARTS = ("start_time", "start_s", "start_seconds", "start_sec", "start")
_FILES = (
    *("recordings", "recording", "file_name", "fname", "file", "audio_file", "audio_path"),
    *("audio_filename", "file_path", "path", "wav", "audio", "location", "audio_id", "clip_id"),
)
ORIGIN_NAMES = (*_IDS, *_VIDEOS, *_STARTS, *_FILES)

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_SECONDS = re.compile(r"\d+(?:\.\d*)?(?:[eE][-+]?\d{1,2})?")


class Origin:
    def __init__(self, table: Table, text_places: list[int]) -> None:
        def find(*names: str) -> int | None:
            found = (table.find(name) for name in names)
            return next((at for at in found if at is not None and at not in text_places), None)

        self.is_export = find("source_ids") is not None and find("recordings") is not None
        self._id, self._start, self._file = find(*_IDS), find(*_STARTS), find(*_FILES)
        self._video = None if self.is_export else find(*_VIDEOS)
        if self._file is None:
            self._file = next(iter(table.shaped(FILE)), None)
        self._events = find("events") if self.is_export else None
        self._spoiled: list[int] = []
        self._unstarted: list[int] = []
        self._grouped: list[int] = []
        at = self._start
        typed = set() if at is None else {row.cells[at] for row in table.rows}
        # 1.200 is twelve hundred beside 30 and 250, but not beside 30.000 and 2.5.
        others = [start for start in typed if start and not _THOUSANDS.fullmatch(start)]
        self._whole = bool(others) and not any("." in start or "," in start for start in others)
        self._starts = {start: self._seconds(start) for start in typed}

    def read(self, line: int, cells: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The row's source ids and recordings."""
        ids = text_list(self._cell(line, cells, self._id))
        video = self._cell(line, cells, self._video)
        if not video:
            return ids, text_list(self._cell(line, cells, self._file))
        if self._start is None:
            return ids, (video,)
        typed = cells[self._start]
        start = self._starts[typed]
        if not start:
            self._unstarted.append(line)
        elif start != typed and self._whole and _THOUSANDS.fullmatch(typed):
            self._grouped.append(line)
        return ids, (f"{video}_{start}" if start else video,)

    def events(self, cells: tuple[str, ...]) -> tuple[str, ...]:
        return () if self._events is None else text_list(cells[self._events])

    def notices(self) -> list[str]:
        wordings = (
            (
                self._spoiled,
                "A spreadsheet has replaced ids with errors such as #NAME? ({}). The captions are "
                "kept without those ids; import the original file to link their recordings.",
            ),
            (self._unstarted, "With no start time, a recording is named by its video alone ({})."),
            (self._grouped, "Read the mark in start times such as 1,200 as thousands ({})."),
        )
        return [wording.format(name_lines(lines)) for lines, wording in wordings if lines]

    def _cell(self, line: int, cells: tuple[str, ...], at: int | None) -> str:
        if at is None:
            return ""
        if is_spreadsheet_error(cells[at]):
            self._spoiled.append(line)
            return ""
        return cells[at]

    def _seconds(self, typed: str) -> str:
        """One spelling for 30, 30.0 and 0:30. Empty if it is not a time."""
        start = re.sub(r"[\s'’]|(?<=\d)\s*s$", "", unicodedata.normalize("NFKC", typed))
        if self._whole and _THOUSANDS.fullmatch(start):
            start = re.sub("[.,]", "", start)
        elif "." in start and "," in start:
            start = start.replace(min(".,", key=start.index), "")
        parts = start.replace(",", ".").split(":")
        if not all(map(_SECONDS.fullmatch, parts)):
            return ""
        seconds = Decimal(0)
        for part in parts:
            seconds = seconds * 60 + Decimal(part)
        return f"{seconds.normalize():f}"
