"""A study's backups: its tables without the bulk of its audio, in a folder beside it."""

import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store import additions, disk, files

SUFFIX = ".earmark-backup"
WORK = "backing up"  # the lease under which the folder is changed

_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z) (.+)")
_UPGRADE = "before format"
_LEFT_EMPTY = ("audio_bytes", "features", "leases")
# The newest backup of each of the last so many minutes, hours, days, weeks and months stays.
_PERIODS = {"%F %H:%M:%S.%f": 5, "%F %H": 6, "%F": 7, "%G %V": 4, "%Y %m": 6}
_FEWEST, _BUDGET_BYTES = 3, 2_000_000_000
_WHOLE_BYTES = 500_000_000  # more would keep the window, and other processes, waiting


def folder(study: Path) -> Path:
    return files.beside(study, "-backups")


def every(study: Path) -> list[Path]:
    """Newest first."""
    return sorted(filter(is_dated, folder(study).glob(f"*{SUFFIX}")), reverse=True)


def is_dated(backup: Path) -> bool:
    """Whether it still has the name that Earmark gave it."""
    return bool(_NAME.fullmatch(backup.stem))


def taken_at(backup: Path) -> datetime:
    return datetime.strptime(backup.stem.partition(" ")[0], _STAMP).replace(tzinfo=UTC)


def label(backup: Path) -> str:
    return backup.stem.partition(" ")[2]


def precedes_upgrade(backup: Path) -> bool:
    return label(backup).startswith(_UPGRADE)


def answers_and_sounds(backup: Path) -> tuple[int, int] | None:
    """How many it records, undone answers too, read quickly. None if it is unreadable."""
    with suppress(sqlite3.Error, EarmarkError), closing(files.connect(backup)) as connection:
        additions.refuse_foreign(connection, backup)
        answers, sounds = connection.execute(
            "SELECT (SELECT count(*) FROM answers), (SELECT ifnull(max(id), 0) FROM audio)"
        ).fetchone()
        return answers, sounds
    return None


def discard_drafts(study: Path) -> None:
    """A crash can leave half a backup. Call this only while holding the lease on backing up."""
    for draft in folder(study).glob(".*.tmp"):
        draft.unlink(missing_ok=True)


def take(study: Path, name: str, *, whole: bool = False) -> Path:
    folder(study).mkdir(exist_ok=True)
    backup = folder(study) / f"{datetime.now(UTC).strftime(_STAMP)} {name}{SUFFIX}"
    with files.explained(backup), files.draft_of(backup) as draft:
        if whole:
            with closing(files.connect(study)) as source:
                source.execute("VACUUM INTO ?", [str(draft)])
        else:
            _copy_tables(study, draft)
        files.publish(draft, backup)
    return backup


def take_before_upgrade(study: Path, version: int) -> None:
    """A small study goes whole, so that the release that wrote it can open the backup.

    A large one leaves out its audio, which an upgrade never touches.
    """
    whole = study.stat().st_size < min(_WHOLE_BYTES, disk.room(study) / 2)
    take(study, f"{_UPGRADE} {version}", whole=whole)


def relabel(backup: Path, name: str) -> Path:
    return backup.replace(backup.with_stem(f"{backup.stem.partition(' ')[0]} {name}"))


def _copy_tables(study: Path, draft: Path) -> None:
    draft.touch()
    with closing(files.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away
        (page,) = copy.execute("PRAGMA page_size").fetchone()
        # It fails as on a full disk before it takes the room that is kept for answers.
        copy.execute(f"PRAGMA max_page_count = {min(max(disk.room(study) // page, 1), 2**30)}")
        copy.execute("ATTACH ? AS source", [files.address(study)])
        copy.execute("BEGIN")
        schema = copy.execute(
            "SELECT type, name, sql FROM source.sqlite_master WHERE sql IS NOT NULL "
            "AND name NOT GLOB 'sqlite_*' ORDER BY type != 'table', rootpage != 0, rowid"
        ).fetchall()
        made = "SELECT 1 FROM main.sqlite_master WHERE name = ?"
        filled = []
        for kind, name, sql in schema:
            # A search index makes its own inner tables, and is filled again on restoring.
            if kind != "trigger" and not copy.execute(made, [name]).fetchone():
                copy.execute(sql)
                if sql.upper().startswith("CREATE TABLE") and name not in _LEFT_EMPTY:
                    filled.append(name)
        for name in map(_quoted, filled):
            copy.execute(f"INSERT INTO main.{name} SELECT * FROM source.{name}")
        for sql in (sql for kind, _, sql in schema if kind == "trigger"):
            copy.execute(sql)
        for fact in ("application_id", "user_version"):
            (value,) = copy.execute(f"PRAGMA source.{fact}").fetchone()
            copy.execute(f"PRAGMA main.{fact} = {value}")
        copy.commit()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def thin(study: Path) -> None:
    """Keep many recent backups and a few old ones. Those from before an upgrade all stay."""
    regular = [backup for backup in every(study) if not precedes_upgrade(backup)]
    wanted: set[Path] = set()
    for period, count in _PERIODS.items():
        newest: dict[str, Path] = {}
        for backup in regular:
            newest.setdefault(taken_at(backup).strftime(period), backup)
        wanted.update(list(newest.values())[:count])
    size = 0
    for place, backup in enumerate(regular):
        if backup in wanted:
            size += backup.stat().st_size
        if backup not in wanted or (place >= _FEWEST and size > _BUDGET_BYTES):
            with suppress(OSError):  # on Windows, one that is being read goes next time
                backup.unlink()
