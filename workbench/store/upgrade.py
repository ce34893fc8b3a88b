"""Bringing a study to today's format."""

import atexit
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store import disk, files
from workbench.store.schema import APPLICATION_ID, FORMAT_VERSION, FORMATS

_copying = threading.Lock()


def is_due(path: Path) -> bool:
    """Whether opening this file will upgrade it, which can take a while."""
    try:
        with closing(files.connect(path)) as connection:
            connection.execute("PRAGMA busy_timeout = 100")
            kind, version = files.kind_and_version(connection)
    except (sqlite3.Error, OSError):
        return False
    return kind == APPLICATION_ID and version < FORMAT_VERSION


def migrate(connection: sqlite3.Connection) -> None:
    """Inside the caller's transaction, so that a crash leaves the old format whole."""
    # Imported here, since it loads pandas wherever that is installed.
    from sqlite_utils import Database, Migrations

    def step_to(version: int) -> Callable[[Database], None]:
        def apply(db: Database) -> None:
            for statement in (*FORMATS[version], f"PRAGMA user_version = {version}"):
                db.execute(statement)

        return apply

    migrations = Migrations("earmark")
    for version in FORMATS:
        migrations(name=f"format_{version}")(step_to(version))
    migrations.apply(Database(connection, execute_plugins=False))


def stand_in(path: Path) -> Path:
    """An upgraded copy of an older study that cannot be written to. It lasts until exit."""
    with _copying:
        return _upgraded_copy(path.resolve(), path.stat().st_mtime_ns)


@cache
def _upgraded_copy(path: Path, _modified: int) -> Path:
    if path.stat().st_size > disk.room(Path(tempfile.gettempdir())):
        raise EarmarkError(
            f"{path} is read-only and of an older format, and the temporary folder has no room to "
            "upgrade a copy. Make it writable, or copy it to a folder you can write to."
        )
    folder = tempfile.mkdtemp(prefix="earmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(folder) / path.name
    with files.explained(copy):
        with closing(files.connect(path)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])
        with closing(files.connect(copy)) as connection:
            migrate(connection)
    return copy
