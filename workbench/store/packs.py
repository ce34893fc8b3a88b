"""A pack: one rater's items, audio and answers, in one SQLite file. See docs/format.md.

Whoever last held a pack may have changed anything in it. Its schema must be exactly ours, so it
has no trigger or view to run, and every value that is read is checked for its type and size.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from workbench.errors import EarmarkError
from workbench.store import files
from workbench.store.campaigns import Entry
from workbench.store.schema import PACK_APPLICATION_ID
from workbench.store.study import now

SUFFIX = ".earpack"
FORMAT_VERSION = 1
SAMPLE_BYTES = 2

# Released, and so frozen to the letter: packs are told from tampered ones by this text.
_SCHEMA = (
    "CREATE TABLE about (facts TEXT NOT NULL)",
    "CREATE TABLE items (position INTEGER PRIMARY KEY, id TEXT NOT NULL, question TEXT NOT NULL)",
    "CREATE TABLE sounds (position INTEGER PRIMARY KEY, samples BLOB NOT NULL)",
    "CREATE TABLE steps (step TEXT NOT NULL, taken_at TEXT NOT NULL)",
    "CREATE TABLE answers (item TEXT NOT NULL, source TEXT NOT NULL, answer TEXT, details TEXT, "
    "seconds REAL, plays INTEGER NOT NULL, answered_at TEXT NOT NULL, clock INTEGER NOT NULL)",
)
_MOST_ROWS, _MOST_TEXT_BYTES, _MOST_SOUND_BYTES = 1_000_000, 2**19, 2**26
_HEADER, _ID_AT = b"SQLite format 3\0", 68


class Shape(NamedTuple):
    """The one format of all of a campaign's sounds."""

    rate: int
    channels: int
    frames: int


def is_pack(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        # Through SQLite where possible, since closing an open study's file would drop its locks.
        try:
            with closing(files.connect(path)) as connection:
                (kind,) = connection.execute("PRAGMA application_id").fetchone()
            return bool(kind == PACK_APPLICATION_ID)
        except sqlite3.DatabaseError as error:
            if files.code(error) == sqlite3.SQLITE_BUSY:
                return path.suffix == SUFFIX
        with path.open("rb") as stream:
            head = stream.read(_ID_AT + 4)
    except OSError:
        return False
    return head.startswith(_HEADER) and int.from_bytes(head[_ID_AT:]) == PACK_APPLICATION_ID


def damaged(path: Path) -> EarmarkError:
    return EarmarkError(
        f"{path} is damaged, or was changed outside Earmark. Have it sent again, with Earmark "
        "closed, or ask the researcher for a new pack."
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError, MemoryError) as error:
        message = {
            **files.disk_advice(path),
            sqlite3.SQLITE_BUSY: f"Another program is holding {path}. Close it there first.",
            sqlite3.SQLITE_READONLY: f"{path} is read-only, or has been moved. Save it in a folder "
            "that you can write to, and open it there.",
        }.get(files.code(error))
        raise (EarmarkError(message) if message else damaged(path)) from error


def _authorise(action: int, _a: object, _b: object, _file: object, inside: str | None) -> int:
    """Nothing may run from within a trigger or a view, should one appear after the check."""
    return sqlite3.SQLITE_DENY if inside else sqlite3.SQLITE_OK


class Pack:
    """A connection to one pack. It belongs to one thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.exists():
            raise EarmarkError(f"There is no pack at {path}. Check its name and folder.")
        if not is_pack(path):
            raise EarmarkError(
                f"{path} is not a rater's pack, and was left as it is. Name a file that "
                "`earmark campaign pack` wrote, unzipped."
            )
        self.writable = files.writable(path)
        with _explained(path):
            # An absolute path is never taken for a URI. SQLite rolls back what a crash left.
            self._connection = sqlite3.connect(
                path.resolve(), timeout=files.BUSY_SECONDS, isolation_level=None
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def _prepare(self) -> None:
        run = self._connection.execute
        self._connection.set_authorizer(_authorise)
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_TEXT_BYTES)
        run("PRAGMA trusted_schema = OFF")
        run("PRAGMA cell_size_check = ON")
        version = run("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise EarmarkError(
                f"{self.path} was written by a newer Earmark (pack format {version}; this one "
                f"reads up to {FORMAT_VERSION}). Update Earmark. The file was not changed."
            )
        schema = run("SELECT sql FROM sqlite_master LIMIT ?", [len(_SCHEMA) + 1]).fetchall()
        if version < 1 or {sql for (sql,) in schema} != set(_SCHEMA) or len(schema) > len(_SCHEMA):
            raise damaged(self.path)
        run("PRAGMA synchronous = EXTRA")  # a commit is the journal's removal, so sync that too
        run("PRAGMA fullfsync = ON")

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        with _explained(self.path), closing(self._connection.execute(sql, parameters)) as cursor:
            rows = cursor.fetchmany(_MOST_ROWS + 1)
        if len(rows) > _MOST_ROWS:
            raise damaged(self.path)
        return rows

    def _json(self, sql: str, *parameters: object) -> object:
        try:
            ((text,),) = self._rows(sql, *parameters)
            return json.loads(text)
        except (ValueError, TypeError, RecursionError) as error:
            raise damaged(self.path) from error

    def _rows_with_sound(self, sql: str, *parameters: object) -> list[Any]:
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_SOUND_BYTES)
        try:
            return self._rows(sql, *parameters)
        finally:
            self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_TEXT_BYTES)

    def verify(self) -> None:
        """Read every page."""
        if self._rows_with_sound("PRAGMA quick_check(1)") != [("ok",)]:
            raise damaged(self.path)

    def about(self) -> object:
        return self._json("SELECT facts FROM about LIMIT 2")

    def item_ids(self) -> dict[int, str]:
        """By position, in order."""
        found = dict(self._rows("SELECT position, id FROM items ORDER BY position"))
        if not all(isinstance(each, str) for each in found.values()):
            raise damaged(self.path)
        return found

    def question(self, position: int) -> object:
        return self._json("SELECT question FROM items WHERE position = ?", position)

    def samples(self, position: int, shape: Shape) -> list[bytes]:
        """Each of an item's sounds, as interleaved little-endian 16-bit samples."""
        rows = self._rows_with_sound("SELECT samples FROM sounds WHERE position = ?", position)
        size, data = shape.frames * shape.channels * SAMPLE_BYTES, rows[0][0] if rows else None
        if not isinstance(data, bytes) or len(data) not in (size, 2 * size):
            raise damaged(self.path)
        return [data[start : start + size] for start in range(0, len(data), size)]

    def log(self) -> list[tuple[Any, Any, Entry]]:
        """(item id, source, entry), oldest first. The values are not checked."""
        sql = f"SELECT item, source, {', '.join(Entry._fields)} FROM answers ORDER BY rowid"
        return [(row[0], row[1], Entry._make(row[2:])) for row in self._rows(sql)]

    def steps(self) -> dict[Any, Any]:
        """When each was first taken."""
        return dict(self._rows("SELECT step, taken_at FROM steps ORDER BY rowid DESC"))

    def begin_rating(self) -> None:
        if not self.writable:
            raise EarmarkError(
                f"{self.path} is read-only, so no answer could be saved. Save it in a folder "
                "that you can write to, and open it there."
            )
        self._rows("PRAGMA journal_mode = DELETE")  # so that the one file holds every answer

    def record(self, item: str, source: str, entry: Entry) -> None:
        self._rows("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", item, source, *entry)

    def note_step(self, step: str) -> None:
        self._rows("INSERT INTO steps VALUES (?, ?)", step, now())


class Writer:
    """Fills a new file. Rows go in by position, so that nothing tells the order of the draw."""

    def __init__(self, path: Path, about: dict[str, Any]) -> None:
        self._path = path
        with _explained(path):
            self._connection = sqlite3.connect(path.resolve())
            self._connection.execute(f"PRAGMA application_id = {PACK_APPLICATION_ID}")
            self._connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            for statement in _SCHEMA:
                self._connection.execute(statement)
            self._connection.execute("INSERT INTO about VALUES (?)", [json.dumps(about)])

    def add(self, position: int, item: str, question: dict[str, Any], samples: bytes) -> None:
        with _explained(self._path):
            row = [position, item, json.dumps(question)]
            self._connection.execute("INSERT INTO items VALUES (?, ?, ?)", row)
            if samples:
                self._connection.execute("INSERT INTO sounds VALUES (?, ?)", [position, samples])

    def finish(self) -> None:
        with _explained(self._path):
            self._connection.commit()

    def close(self) -> None:
        self._connection.close()
