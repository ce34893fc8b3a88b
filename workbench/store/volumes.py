"""Numbered SQLite files that hold bytes by their hash: the audio of a large study or a backup."""

import hashlib
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store import files

VOLUME_BYTES = 2_000_000_000  # small enough for any file system, and to compact on a full disk
_MOST_OPEN = 16


class Volumes:
    """Writers take turns by the study's own lock. What is put is kept only after `commit`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: dict[int, sqlite3.Connection] = {}

    def path(self, number: int) -> Path:
        return self.folder / f"{number:05}.sqlite"

    def numbers(self) -> list[int]:
        return sorted(int(p.stem) for p in self.folder.glob("*.sqlite") if p.stem.isdecimal())

    def put(self, data: bytes, digest: bytes | None = None) -> tuple[int, bytes]:
        """The volume that took `data`, and the digest to ask for it by."""
        digest, number = digest or hashlib.sha256(data).digest(), self._with_room()
        with files.explained(self.path(number)):
            connection = self._connect(number)
            if not connection.in_transaction:
                connection.execute("BEGIN IMMEDIATE")
            connection.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", [digest, data])
        return number, digest

    def get(self, number: int, digest: bytes) -> bytes:
        rows = self._select(number, "data", digest) if self.path(number).is_file() else []
        if not rows:
            raise EarmarkError(
                f"Part of this study's audio belongs in {self.path(number)}, and is not there. "
                f"Keep the folder {self.folder.name} beside the study, and move or rename both."
            )
        return bytes(rows[0][0])

    def holder_of(self, digest: bytes) -> int | None:
        return next((n for n in self.numbers() if self._select(n, "1", digest)), None)

    def keep_only(self, number: int, digests: Iterable[bytes]) -> None:
        """Delete the rest. `compact` then gives their space back."""
        with files.explained(self.path(number)):
            connection = self._connect(number)
            stored = {digest for (digest,) in connection.execute("SELECT digest FROM blobs")}
            if unwanted := stored.difference(digests):
                connection.execute("PRAGMA secure_delete = FAST")
                connection.execute("BEGIN IMMEDIATE")
                connection.executemany("DELETE FROM blobs WHERE digest = ?", zip(unwanted))

    def compact(self, number: int) -> None:
        with files.explained(self.path(number)):
            self._connect(number).executescript("PRAGMA incremental_vacuum")

    def copy(self, number: int, other: "Volumes") -> None:
        other.folder.mkdir(exist_ok=True)
        with files.explained(other.path(number)), files.draft_of(other.path(number)) as draft:
            self._connect(number).execute("VACUUM INTO ?", [str(draft)])
            files.publish(draft, other.path(number))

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
            idle = [n for n, connection in self._open.items() if not connection.in_transaction]
            if len(idle) >= _MOST_OPEN:
                self._open.pop(idle[0]).close()
            self._open[number] = files.connect(self.path(number))
        return self._open[number]

    def _with_room(self) -> int:
        for number, connection in self._open.items():
            if connection.in_transaction and self.path(number).stat().st_size < VOLUME_BYTES:
                return number
        last = max(self.numbers(), default=0)
        if last and self.path(last).stat().st_size < VOLUME_BYTES:
            return last
        self.folder.mkdir(exist_ok=True)
        path = self.path(last + 1)
        with files.explained(path), files.draft_of(path) as draft:
            with closing(sqlite3.connect(draft)) as new:
                new.executescript(
                    "PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL;"
                    "CREATE TABLE blobs (digest BLOB PRIMARY KEY, data BLOB NOT NULL)"
                )
            files.publish(draft, path)
        return last + 1
