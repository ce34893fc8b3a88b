"""Opening a study, and its transactions. One `Study` belongs to one thread."""

import os
import sqlite3
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from workbench.errors import EarmarkError
from workbench.store import additions, backups, files, upgrade
from workbench.store.files import BUSY_SECONDS
from workbench.store.files import SUFFIX as SUFFIX
from workbench.store.location import shared_place
from workbench.store.schema import APPLICATION_ID, FORMAT_VERSION, PACK_APPLICATION_ID
from workbench.store.volumes import Volumes

_TURN_SECONDS, _GAP_SECONDS, _POLL_SECONDS = 0.1, 0.008, 0.002
_LARGE_CACHE_KB = 48_000

Parameters = Sequence[Any] | dict[str, Any]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Study:
    """A connection to one study file."""

    def __init__(self, path: Path | str, *, create: bool = False) -> None:
        self.path = Path(path)
        self.warning: str | None = None
        self._interrupted, self._held = False, 0.0
        self.volumes = audio_volumes(self.path)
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
        self.volumes.close()
        self._connection.close()

    def interrupt(self) -> None:
        """Abort this query and all later ones. The one method that another thread may call."""
        self._interrupted = True
        self._connection.interrupt()

    def _prepare(self) -> None:
        kind = self.value("PRAGMA application_id")
        if kind == PACK_APPLICATION_ID:
            raise EarmarkError(
                f"{self.path} is a rater's pack, not a study. Open it with `earmark PACK`, or "
                "take its answers with `earmark campaign merge STUDY PACK`."
            )
        if kind != APPLICATION_ID:
            raise files.not_a_study(self.path)
        version = self.value("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise EarmarkError(
                f"{self.path} was saved by a newer Earmark (format {version}; this one reads up "
                f"to {FORMAT_VERSION}). Update Earmark to open it. The file was not changed."
            )
        additions.refuse_foreign(self._connection, self.path)
        if not files.writable(self.path):
            self.warning = f"{self.path.name} is read-only. Save a copy to work in it."
            if version < FORMAT_VERSION:
                self._connection.close()
                self._connection = files.connect(upgrade.stand_in(self.path))
                self.run("PRAGMA query_only = ON")
            return
        self.run("PRAGMA synchronous = FULL")
        if version < FORMAT_VERSION:
            with self.writing():  # so that of two processes, one upgrades and the other waits
                if self.value("PRAGMA user_version") < FORMAT_VERSION:
                    backups.take_before_upgrade(self.path, FORMAT_VERSION)
                    upgrade.migrate(self._connection)
        self.run("PRAGMA foreign_keys = ON")
        place = shared_place(self.path)
        if place:
            self.warning = (
                f"{self.path.name} is in {place}. Open it on one computer at a time, "
                "or better, keep it on a local disk."
            )
        journal = "delete" if place else "wal"
        if self.value("PRAGMA journal_mode") != journal:
            self.value(f"PRAGMA journal_mode = {journal}")
            self.value("PRAGMA user_version")  # the log is made by the first read

    def enlarge_cache(self) -> None:
        """For a job whose every write touches pages all over the families and their indexes."""
        self.run(f"PRAGMA cache_size = -{_LARGE_CACHE_KB}")

    def define(self, name: str, function: Callable[[str], bool]) -> None:
        """Let this connection's queries call a test of one text."""
        self._connection.create_function(name, 1, function)

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def stream(
        self, sql: str, parameters: Parameters = (), ahead: int = 2000
    ) -> Generator[Any, None, None]:
        with self._explained():
            cursor = self._connection.execute(sql, parameters)
            while rows := cursor.fetchmany(ahead):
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
        deadline = time.monotonic() + BUSY_SECONDS
        self._connection.execute("PRAGMA busy_timeout = 0")
        try:
            while not self._connection.in_transaction:
                try:
                    # A deferred one would fail if another writer committed after its first read.
                    self._connection.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if files.code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(_POLL_SECONDS)
        finally:
            self._connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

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
                self.volumes.commit()  # first, so that no row ever points to missing bytes
                self._connection.commit()
            except BaseException:
                self.volumes.close()
                self._connection.rollback()
                raise
            self._held += time.monotonic() - began

    def copy_into(self, draft: Path) -> None:
        """Write the study's own file, as of one moment, without its volumes."""
        guarded = self.value("PRAGMA query_only")
        self.run("PRAGMA query_only = OFF")
        try:
            self._connection.execute("VACUUM INTO ?", [str(draft)])
        finally:
            self.run(f"PRAGMA query_only = {guarded}")

    def used_bytes(self) -> int:
        pages = self.value("PRAGMA page_count") - self.value("PRAGMA freelist_count")
        return int(pages * self.value("PRAGMA page_size"))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._interrupted:
            raise EarmarkError(files.STOPPED)
        with files.explained(self.path):
            yield


def audio_volumes(study: Path) -> Volumes:
    return Volumes(files.beside(study, "-audio"))


def _connect(path: Path) -> sqlite3.Connection:
    if path.is_dir():
        raise EarmarkError(f"{path} is a folder. Name a study file, such as study{SUFFIX}.")
    if not path.exists():
        remedy = "start one with: earmark import captions STUDY FILE"
        if backups.every(path):
            remedy = "bring it back from its backups with `earmark restore`."
        raise EarmarkError(f"There is no study at {path}. Check the name, or {remedy}")
    if path.suffix == backups.SUFFIX:
        raise EarmarkError(
            f"{path.name} is a backup. Make a study from it with `earmark restore`, or with "
            "File › Restore from a backup."
        )
    return files.connect(path)


def _create(path: Path) -> None:
    with files.draft_of(path) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as new:
            new.execute("PRAGMA page_size = 16384")  # stores audio half as fast again
            new.execute("BEGIN")
            upgrade.migrate(new)
            new.commit()
        for log in (files.beside(path, ending) for ending in files.LOGS):
            # Left by a study that crashed and was moved or deleted, it would be replayed here.
            if log.exists() and not path.exists():
                log.replace(f"{log}.old")
        try:
            os.link(draft, path)  # unlike a rename, never replaces a study made meanwhile
        except OSError:
            if not path.exists():
                draft.rename(path)
