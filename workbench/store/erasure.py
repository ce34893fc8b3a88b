"""Erasing a rater from a study's file or a backup of it, of whatever format."""

import json
import sqlite3
from collections.abc import Set
from contextlib import closing
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store import files

_NAMING_RATERS = ("answers", "raters")


def _has(connection: sqlite3.Connection, table: str) -> bool:
    sql = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
    return bool(connection.execute(sql, [table]).fetchone())


def _spellings(connection: sqlite3.Connection, rater: str) -> set[str]:
    return {
        name
        for table in _NAMING_RATERS
        if _has(connection, table)
        for (name,) in connection.execute(f"SELECT DISTINCT rater FROM {table}")
        if name.casefold() == rater.casefold()
    }


def holds(path: Path, rater: str) -> bool:
    with files.explained(path), closing(files.connect(path)) as connection:
        return bool(_spellings(connection, rater))


def erase(path: Path, rater: str, refusal: tuple[bytes, bytes]) -> int:
    """Delete their rows and note the refusal, in one transaction. Returns the answers deleted."""
    with files.explained(path), closing(files.connect(path)) as connection:
        run, erased = connection.execute, 0
        run("PRAGMA secure_delete = ON")
        run("BEGIN IMMEDIATE")
        guards = run("SELECT sql FROM sqlite_master WHERE name = 'answers_stay'").fetchall()
        run("DROP TRIGGER IF EXISTS answers_stay")
        for name in _spellings(connection, rater):
            erased += run("DELETE FROM answers WHERE rater = ?", [name]).rowcount
            if _has(connection, "raters"):
                run("DELETE FROM raters WHERE rater = ?", [name])
        for (guard,) in guards:
            run(guard)
        if _has(connection, "withdrawals"):
            run("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", refusal)
        connection.commit()
    return erased


def limit_rejections(backup: Path, standing: Set[int]) -> None:
    """Let in the prompts that nobody rejects any more, since they show what a rater said."""
    with files.explained(backup), closing(files.connect(backup)) as connection:
        if _has(connection, "kept_out"):
            sql = "DELETE FROM kept_out WHERE prompt_id NOT IN (SELECT value FROM json_each(?))"
            connection.execute(sql, [json.dumps(list(standing))])
            connection.commit()


def scrub(path: Path) -> None:
    """Write the file anew and empty its log. Pages that were split hold stale copies of rows."""
    with files.explained(path), closing(files.connect(path)) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("VACUUM")
        busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if busy:
        raise EarmarkError(f"Another program is reading {path}. Close it there.")
