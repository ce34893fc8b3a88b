"""Numbered SQLite files that hold bytes by their hash: the audio of a large study or a backup."""

import hashlib
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store import files

VOLUME_BYTES = 2_000_000_000  # small enough for any file system, and to compact on a full disk
_MOST_OPEN, _PAGES_PER_STEP = 16, 2000


class Volumes:
    """Writers take turns by the study's own lock. What is put is kept only after `commit`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: dict[int, sqlite3.Connection] = {}

    def path(self, number: int) -> Path:
        return self.folder / f"{number:05d}.sqlite"

    def numbers(self) -> list[int]:
        return sorted(int(p.stem) for p in self.folder.glob("*.sqlite") if p.stem.isdecimal())

    def put(self, data: bytes, digest: bytes | None = None, least: int = 0) -> tuple[int, bytes]:
        """The volume that took `data`, and the digest to ask for it by.

        `least` is the highest number in use, which is not given out again if its file is away.
        """
        digest, number = digest or hashlib.sha256(data).digest(), self._with_room(least)
        self.put_in(number, data, digest)
        return number, digest

    def put_in(self, number: int, data: bytes, digest: bytes) -> None:
        with files.explained(self.path(number)):
            if number not in self._open and not self.path(number).exists():
                self._create(number)
            connection = self._connect(number)
            if not connection.in_transaction:
                connection.execute("BEGIN IMMEDIATE")
            connection.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", [digest, data])

    def get(self, number: int, digest: bytes) -> bytes:
        if not (rows := self._select(number, "data", digest)):
            raise self.lacking(number)
        return bytes(rows[0][0])

    def lacking(self, number: int) -> EarmarkError:
        return EarmarkError(
            f"Part of this study's audio belongs in {self.path(number)}, and is not there. "
            f"Keep the folder {self.folder.name} beside the study, and move or rename both."
        )

    def digests(self, number: int) -> set[bytes]:
        with files.explained(self.path(number)):
            return {row[0] for row in self._connect(number).execute("SELECT digest FROM blobs")}

    def holder_of(self, digest: bytes) -> int | None:
        return next((n for n in self.numbers() if self._select(n, "1", digest)), None)

    def keep_only(self, number: int, digests: Iterable[bytes]) -> None:
        """Delete the rest. `compact` then gives their space back."""
        with files.explained(self.path(number)):
            connection = self._connect(number)
            if unwanted := self.digests(number).difference(digests):
                connection.execute("PRAGMA secure_delete = FAST")
                connection.execute("BEGIN IMMEDIATE")
                connection.executemany("DELETE FROM blobs WHERE digest = ?", zip(unwanted))

    def compact(self, number: int) -> None:
        """In short steps, between which others can read and write."""
        with files.explained(self.path(number)):
            connection = self._connect(number)
            (free,) = connection.execute("PRAGMA freelist_count").fetchone()
            for _ in range(0, free, _PAGES_PER_STEP):
                connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_PER_STEP})")

    def commit(self) -> None:
        for number, connection in self._open.items():
            if connection.in_transaction:
                with files.explained(self.path(number)):
                    connection.commit()

    def close(self) -> None:
        """Also rolls back. Later use connects again."""
        while self._open:
            self._open.popitem()[1].close()

    def _select(self, number: int, what: str, digest: bytes) -> list[tuple[bytes]]:
        with files.explained(self.path(number)):
            sql = f"SELECT {what} FROM blobs WHERE digest = ?"
            return self._connect(number).execute(sql, [digest]).fetchall()

    def _connect(self, number: int) -> sqlite3.Connection:
        if number not in self._open:
            if not self.path(number).is_file():
                raise self.lacking(number)
            idle = [n for n, connection in self._open.items() if not connection.in_transaction]
            if len(idle) >= _MOST_OPEN:
                self._open.pop(idle[0]).close()
            self._open[number] = files.connect(self.path(number))
        return self._open[number]

    def _with_room(self, least: int) -> int:
        for number, connection in self._open.items():
            if connection.in_transaction and self._has_room(number):
                return number
        last = max([least, *self.numbers()])
        return last if self._has_room(last) else last + 1

    def _has_room(self, number: int) -> bool:
        return self.path(number).is_file() and self.path(number).stat().st_size < VOLUME_BYTES

    def _create(self, number: int) -> None:
        self.folder.mkdir(exist_ok=True)
        with files.draft_of(self.path(number)) as draft:
            with closing(sqlite3.connect(draft)) as new:
                new.executescript(
                    "PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL;"
                    "CREATE TABLE blobs (digest BLOB PRIMARY KEY, data BLOB NOT NULL)"
                )
            files.publish(draft, self.path(number))
