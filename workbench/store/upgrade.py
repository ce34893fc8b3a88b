"""Bringing a study to today's format."""

import atexit
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from workbench.store import files
from workbench.store.schema import FORMATS

_copying = threading.Lock()


def migrate(connection: sqlite3.Connection) -> None:
    """Inside the caller's transaction, so that a crash leaves the old format whole."""
    # Imported here, since it loads pandas wherever that is installed.
    from sqlite_utils import Database, Migrations

    def apply(version: int, db: Database) -> None:
        for statement in (*FORMATS[version], f"PRAGMA user_version = {version}"):
            db.execute(statement)

    migrations = Migrations("earmark")
    for version in FORMATS:
        migrations(name=f"format_{version}")(partial(apply, version))
    migrations.apply(Database(connection, execute_plugins=False))


def stand_in(path: Path) -> Path:
    """An upgraded copy of an older study that cannot be written to. It lasts until exit."""
    with _copying:
        return _upgraded_copy(path.resolve(), path.stat().st_mtime_ns)


@cache
def _upgraded_copy(path: Path, _modified: int) -> Path:
    folder = tempfile.mkdtemp(prefix="earmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(folder) / path.name
    with files.explained(copy):
        with closing(files.connect(path)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])
        with closing(files.connect(copy)) as connection:
            migrate(connection)
    return copy
