"""Connecting to SQLite files, making them whole or not at all, and explaining their errors."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.errors import EarmarkError

SUFFIX = ".earmark"
LOGS = ("-wal", "-journal")  # what a crash can leave beside a file
BUSY_SECONDS = 20
STOPPED = "The query was stopped."


def beside(path: Path, ending: str) -> Path:
    """A file or folder that belongs to `path`, such as its "-wal" or its "-audio"."""
    return Path(f"{path.resolve()}{ending}")


def writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def address(path: Path) -> str:
    """The URI of an existing file."""
    # Without `immutable`, SQLite must create files beside the database even to read it.
    mode = "rw" if writable(path) or beside(path, "-wal").exists() else "ro&immutable=1"
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):  # a Windows share: SQLite refuses a host name
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode={mode}"


def connect(path: Path) -> sqlite3.Connection:
    """To an existing file, which may be someone else's."""
    connection = sqlite3.connect(
        address(path), uri=True, timeout=BUSY_SECONDS, isolation_level=None
    )
    connection.execute("PRAGMA trusted_schema = OFF")
    connection.execute("PRAGMA fullfsync = ON")  # macOS flushes the drive only when asked
    return connection


def kind_and_version(connection: sqlite3.Connection) -> tuple[int, int]:
    kind, version = (
        connection.execute(f"PRAGMA {fact}").fetchone()[0]
        for fact in ("application_id", "user_version")
    )
    return kind, version


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A temporary name beside `path`, so that a crash leaves nothing half-made under its name."""
    if not path.parent.is_dir():
        raise EarmarkError(f"The folder {path.parent} does not exist. Make it, or choose another.")
    if not os.access(path.parent, os.W_OK):
        raise EarmarkError(f"The folder {path.absolute().parent} is read-only. Choose another.")
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
    finally:
        for ending in ("", "-shm", *LOGS):
            beside(draft, ending).unlink(missing_ok=True)


def publish(draft: Path, path: Path) -> None:
    """Give a finished draft its name, once its bytes are on the disk."""
    with draft.open("rb+") as stream:
        os.fsync(stream.fileno())
    draft.replace(path)


def code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def not_a_study(path: Path) -> EarmarkError:
    return EarmarkError(
        f"{path} is not an Earmark study, and was left as it is. Name a {SUFFIX} file. "
        "To start a study from a table of captions: earmark import captions STUDY FILE"
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the errors that a user can mend into advice."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if code(error) == sqlite3.SQLITE_NOTADB and not beside(path, "-backups").is_dir():
            raise not_a_study(path) from error
        if (message := _advice(path).get(code(error))) is None:
            raise
        raise EarmarkError(message) from error


def damaged(path: Path) -> EarmarkError:
    return EarmarkError(_advice(path)[sqlite3.SQLITE_CORRUPT])


def disk_advice(path: Path) -> dict[int, str]:
    """By error code, what holds for any kind of file."""
    return {
        sqlite3.SQLITE_FULL: f"The disk that holds {path} is full. Free some space and try again.",
        sqlite3.SQLITE_CANTOPEN: f"{path} cannot be opened. Check its folder and permissions.",
        sqlite3.SQLITE_IOERR: f"The disk failed to read or write {path}. Check the drive and "
        "its free space, then try again.",
    }


def _advice(path: Path) -> dict[int, str]:
    damaged = (
        f"{path} is damaged, perhaps by an unfinished copy. Copy it again from its source, or "
        "restore a backup with `earmark restore`, or File › Restore from a backup."
    )
    return {
        **disk_advice(path),
        sqlite3.SQLITE_BUSY: f"Another program is holding {path}. Close it there and try again.",
        sqlite3.SQLITE_READONLY: f"{path} is read-only. Copy it to a folder you can write to.",
        sqlite3.SQLITE_CORRUPT: damaged,
        sqlite3.SQLITE_NOTADB: damaged,
        sqlite3.SQLITE_INTERRUPT: STOPPED,
    }
