"""Triggers and views are the only code that a SQLite file can hold. A study may run only ours."""

import re
import sqlite3
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store.schema import FORMATS

_STATEMENTS = frozenset(statement for each in FORMATS.values() for statement in each)
_NAMES = {"_sqlite_migrations", "json_each"} | {
    made[1]
    for sql in _STATEMENTS
    if (made := re.match(r"CREATE (?:\w+ )?(?:TABLE|VIEW) (\w+)", sql))
}


def refuse_foreign(connection: sqlite3.Connection, path: Path) -> None:
    """Someone's own view is harmless under a name that Earmark never queries."""
    code = (
        "SELECT lower(type), name, sql FROM sqlite_master WHERE lower(type) IN ('trigger', 'view')"
    )
    for kind, name, sql in connection.execute(code).fetchall():
        if sql not in _STATEMENTS and (kind == "trigger" or name.lower() in _NAMES):
            raise EarmarkError(
                f"{path} has a {kind}, {name!r}, that Earmark did not write and will not run. "
                "Undo that change with the program that made it, or use an earlier copy."
            )
