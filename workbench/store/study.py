"""Opening a study, and its transactions. One `Study` belongs to one thread."""

import os
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from sqlite_utils import Database

from workbench.errors import EarmarkError
from workbench.store.location import shared_place
from workbench.store.schema import APPLICATION_ID, FORMAT_VERSION, migrations

SUFFIX = ".earmark"
_BUSY_SECONDS = 20
_TURN_SECONDS, _GAP_SECONDS, _POLL_SECONDS = 0.1, 0.008, 0.002

_STOPPED = "The query was stopped."

Parameters = Sequence[Any] | dict[str, Any]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Study:
    """A connection to one study file."""

    def __init__(self, path: Path | str, *, create: bool = False) -> None:
        self.path = Path(path)
        self.warning: str | None = None
        self._interrupted, self._held = False, 0.0
        with self._explained():
            if create and not self.path.exists():
                _create(self.path)
            self._connection = _connect(self.path)
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def interrupt(self) -> None:
        """Abort this query and all later ones. The one method that another thread may call."""
        self._interrupted = True
        self._connection.interrupt()

    def _prepare(self) -> None:
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise _not_a_study(self.path)
        version = self.value("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise EarmarkError(
                f"{self.path} was saved by a newer Earmark (format {version}; this one reads up "
                f"to {FORMAT_VERSION}). Update Earmark to open it. The file was not changed."
            )
        self.run("PRAGMA foreign_keys = ON")
        self.run("PRAGMA trusted_schema = OFF")
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA fullfsync = ON")  # macOS flushes the drive only when asked
        if not _writable(self.path):
            self.warning = f"{self.path.name} is read-only. Save a copy to work in it."
            return
        if version < FORMAT_VERSION:
            migrations.apply(Database(self._connection, execute_plugins=False))
        place = shared_place(self.path)
        if place:
            self.warning = (
                f"{self.path.name} is in {place}. Open it on one computer at a time, "
                "or better, keep it on a local disk."
            )
        journal = "delete" if place else "wal"
        if self.value("PRAGMA journal_mode") != journal:
            self.value(f"PRAGMA journal_mode = {journal}")

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def stream(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        with self._explained():
            cursor = self._connection.execute(sql, parameters)
            while rows := cursor.fetchmany(2000):
                yield from rows

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.stream(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def run(self, sql: str, parameters: Parameters = ()) -> int:
        """Execute one statement and return how many rows it changed."""
        with self._explained():
            return self._connection.execute(sql, parameters).rowcount

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> int:
        with self.writing():
            return self._connection.executemany(sql, rows).rowcount

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One durable transaction; nested uses join it. Keep it short: raters wait for it."""
        with self._transaction(self._begin_writing):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make several queries see the same state while a job writes."""
        with self._transaction(lambda: self._connection.execute("BEGIN")):
            yield

    def _begin_writing(self) -> None:
        """SQLite has no queue, so a busy job leaves gaps, and a waiting rater polls for one."""
        if self._held > _TURN_SECONDS:
            self._held = 0.0
            time.sleep(_GAP_SECONDS)
        deadline = time.monotonic() + _BUSY_SECONDS
        self._connection.execute("PRAGMA busy_timeout = 0")
        try:
            while not self._connection.in_transaction:
                try:
                    # A deferred one would fail if another writer committed after its first read.
                    self._connection.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(_POLL_SECONDS)
        finally:
            self._connection.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")

    @contextmanager
    def _transaction(self, begin: Callable[[], object]) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        with self._explained():
            begin()
            began = time.monotonic()
            try:
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise
            self._held += time.monotonic() - began

    def save_copy(self, target: Path) -> None:
        """Write a whole, single-file copy, even while other work goes on."""
        if target.exists() and target.samefile(self.path):
            raise EarmarkError("That is the open study itself. Choose another name for the copy.")
        if _log_of(target).exists():
            raise EarmarkError(f"{target} is open elsewhere. Close it, or choose another name.")
        with self._explained(), _draft_of(target) as draft:
            self.run("VACUUM INTO ?", [str(draft)])
            with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                copy.execute("DELETE FROM leases")  # no job is running in the copy
            draft.replace(target)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._interrupted:
            raise EarmarkError(_STOPPED)
        try:
            yield
        except sqlite3.DatabaseError as error:
            explanation = _explain(self.path, error)
            if explanation is None:
                raise
            raise explanation from error


def _code(error: sqlite3.DatabaseError) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _explain(path: Path, error: sqlite3.DatabaseError) -> EarmarkError | None:
    code = _code(error)
    if code == sqlite3.SQLITE_NOTADB:
        return _not_a_study(path)
    message = {
        sqlite3.SQLITE_FULL: f"The disk that holds {path} is full. Free some space and try again.",
        sqlite3.SQLITE_BUSY: f"Another program is holding {path}. Close it there and try again.",
        sqlite3.SQLITE_READONLY: f"{path} is read-only. Copy it to a folder you can write to.",
        sqlite3.SQLITE_CANTOPEN: f"{path} cannot be opened. Check its folder and permissions.",
        sqlite3.SQLITE_IOERR: f"The disk failed to read or write {path}. Check the drive and "
        "its free space, then try again.",
        sqlite3.SQLITE_CORRUPT: f"{path} is damaged, perhaps by an unfinished copy. Copy it "
        "again from its source, or restore a backup.",
        sqlite3.SQLITE_INTERRUPT: _STOPPED,
    }.get(code)
    return EarmarkError(message) if message else None


def _not_a_study(path: Path) -> EarmarkError:
    return EarmarkError(
        f"{path} is not an Earmark study, and was left as it is. Name a {SUFFIX} file. "
        "To start a study from a table of captions: earmark import captions STUDY FILE"
    )


def _log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def _writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def _connect(path: Path) -> sqlite3.Connection:
    if path.is_dir():
        raise EarmarkError(f"{path} is a folder. Name a study file, such as study{SUFFIX}.")
    if not path.exists():
        raise EarmarkError(
            f"There is no study at {path}. Check the name, or start one with: "
            "earmark import captions STUDY FILE"
        )
    # Without `immutable`, SQLite must create files beside the study even to read it.
    mode = "mode=rw" if _writable(path) or _log_of(path).exists() else "immutable=1"
    address = path.resolve().as_uri()
    if not address.startswith("file:///"):  # a Windows share: SQLite refuses a host name
        address = address.replace("file://", "file:////", 1)
    return sqlite3.connect(
        f"{address}?{mode}", uri=True, timeout=_BUSY_SECONDS, isolation_level=None
    )


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """A temporary name beside `path`, so that a crash leaves no half-made study."""
    if not path.parent.is_dir():
        raise EarmarkError(f"The folder {path.parent} does not exist. Make it, or choose another.")
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _create(path: Path) -> None:
    with _draft_of(path) as draft:
        with closing(Database(draft, execute_plugins=False)) as db:
            migrations.apply(db)
        try:
            os.link(draft, path)  # unlike a rename, never replaces a study made meanwhile
        except OSError:
            if not path.exists():
                draft.rename(path)
