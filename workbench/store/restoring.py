"""Making a study from a backup, and finding its audio wherever some is left."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from workbench.errors import EarmarkError
from workbench.store import additions, backups, files, upgrade, wordindex
from workbench.store.audio import AudioFacts, PackedAudio
from workbench.store.schema import APPLICATION_ID, FORMAT_VERSION
from workbench.store.study import Study, audio_volumes
from workbench.store.volumes import Volumes


class BackedUpAudio:
    """Rated and annotated audio, held once for all of a study's backups."""

    def __init__(self, backup_folder: Path) -> None:
        self.volumes = Volumes(backup_folder / "audio")

    def find(self, facts: AudioFacts) -> bytes | None:
        number = self.volumes.holder_of(_digest(facts))
        return None if number is None else self.volumes.get(number, _digest(facts))

    def has(self, facts: AudioFacts) -> bool:
        return self.volumes.holder_of(_digest(facts)) is not None

    def add(self, packed: PackedAudio) -> None:
        self.volumes.put(packed.data, _digest(packed.facts))

    def close(self) -> None:
        self.volumes.close()


def _digest(facts: AudioFacts) -> bytes:
    return hashlib.sha256(repr((*facts[:3], facts.scale)).encode()).digest()


def unpack_tables(backup: Path, draft: Path) -> None:
    """Write the backup as a study of today's format, in which absent audio counts as dropped."""
    with files.explained(backup), closing(files.connect(backup)) as source:
        kind, version = files.kind_and_version(source)
        if kind != APPLICATION_ID or version > FORMAT_VERSION:
            raise EarmarkError(
                f"{backup} is not a backup that this Earmark can read. Choose another, or update."
            )
        additions.refuse_foreign(source, backup)
        source.execute("VACUUM INTO ?", [str(draft)])
    with files.explained(draft), closing(files.connect(draft)) as study:
        upgrade.migrate(study)
        study.execute("INSERT INTO family_words (family_words) VALUES ('delete-all')")
        for statement in wordindex.FILL:
            study.execute(statement)
        study.executescript(
            """DELETE FROM leases; DELETE FROM features; DELETE FROM spilled_audio;
            INSERT OR IGNORE INTO dropped_audio
                SELECT id FROM audio WHERE id NOT IN (SELECT audio_id FROM audio_bytes)"""
        )


def wanting_audio(restored: Study) -> list[int]:
    return restored.column("SELECT audio_id FROM dropped_audio")


class Salvage:
    """Reads what it can of a study that may be damaged or gone."""

    def __init__(self, study: Path, backup: Path) -> None:
        self._volumes, self._saved = audio_volumes(study), BackedUpAudio(backup.parent)
        every = backups.every(study)
        wholes = filter(backups.precedes_upgrade, every)
        self._files: list[sqlite3.Connection] = []
        for path in dict.fromkeys([backup, study, *every[:1], *wholes]):
            with suppress(sqlite3.DatabaseError, EarmarkError), ExitStack() as opened:
                file = opened.enter_context(closing(files.connect(path)))
                additions.refuse_foreign(file, path)
                opened.pop_all()
                self._files.append(file)

    def carry_refusals(self, restored: Study) -> None:
        """Raters who withdrew stay refused, even from a backup older than the table of them."""
        for file in self._files:
            refusals = _rows(file, "SELECT salt, digest FROM withdrawals")
            restored.run_many("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", refusals)

    def was_dropped(self, audio_id: int) -> bool:
        """On purpose, before the backup was taken."""
        return bool(
            _rows(self._files[0], "SELECT 1 FROM dropped_audio WHERE audio_id = ?", audio_id)
        )

    def candidates(self, facts: AudioFacts) -> Iterator[bytes]:
        """Bytes that claim to be this audio. The caller checks them."""
        found = "JOIN audio ON id = audio_id WHERE sha256 = ? AND rate = ? AND channels = ?"
        for file in self._files:
            for (data,) in _rows(file, f"SELECT data FROM audio_bytes {found}", *facts[:3]):
                yield data
            for place in _rows(
                file, f"SELECT volume, digest FROM spilled_audio {found}", *facts[:3]
            ):
                with suppress(EarmarkError, sqlite3.DatabaseError):
                    yield self._volumes.get(*place)
        with suppress(EarmarkError, sqlite3.DatabaseError):
            if saved := self._saved.find(facts):
                yield saved

    def close(self) -> None:
        for file in self._files:
            file.close()
        self._volumes.close()
        self._saved.close()


def _rows(file: sqlite3.Connection, sql: str, *parameters: object) -> list[Any]:
    try:
        return file.execute(sql, parameters).fetchall()
    except sqlite3.DatabaseError:  # damage, or a format that lacks the table
        return []
