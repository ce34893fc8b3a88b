"""Exporting, checking and copying a study."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO

from backend.operations.job import Job, Outcome, Progress, counted
from workbench.errors import EarmarkError
from workbench.store import audio, copies, verify
from workbench.store.exports import EXPORTS, Export
from workbench.store.study import Study, audio_volumes
from workbench.tables.writer import write_csv, write_jsonl

TABLES = tuple(EXPORTS)
FORMATS = {"csv": write_csv, "jsonl": write_jsonl}


def export_of(table: str) -> Export:
    if table not in EXPORTS:
        raise EarmarkError(f"There is no table {table!r}. Choose from: {', '.join(TABLES)}.")
    return EXPORTS[table]


def export(path: Path, table: str, stream: TextIO, file_format: str = "csv") -> int:
    columns, rows = export_of(table)
    with Study(path) as study, study.snapshot():
        return FORMATS[file_format](stream, columns, rows(study))


@contextmanager
def replacing(target: Path) -> Iterator[TextIO]:
    """Write a text file whole or not at all. Excel reads CSV as UTF-8 only after a BOM."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    encoding = "utf-8-sig" if target.suffix == ".csv" else "utf-8"
    try:
        with draft.open("w", encoding=encoding, newline="") as stream:
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise EarmarkError(
            f"The folder {folder} cannot be made ({error.strerror}). Choose another place."
        ) from error


def export_tables(path: Path, folder: Path, tables: tuple[str, ...], file_format: str) -> Job:
    make_folder(folder)
    for done, table in enumerate(tables):
        yield Progress("Exporting", done, len(tables), "tables")
        with replacing(folder / f"{table}.{file_format}") as stream:
            export(path, table, stream, file_format)
    return Outcome(f"Wrote {counted(len(tables), 'table')} to {folder}.")


def save_copy(path: Path, target: Path) -> Job:
    yield Progress("Saving a copy")
    with Study(path) as study, closing(copies.save(study, target)) as steps:
        for done, total in steps:
            yield Progress("Saving a copy", done, total, "files")
    outcome = Outcome(f"Saved a copy as {target}.")
    if (volumes := audio_volumes(target)).numbers():
        outcome.notices.append(f"Part of its audio is in {volumes.folder}. Keep the two together.")
    return outcome


def check(path: Path) -> Job:
    from backend.audio.packing import digest, unpack

    yield Progress("Checking the structure")
    with Study(path) as study:
        faults = verify.structural_faults(study)
        stored = audio.kept_ids(study)
        for done, audio_id in enumerate(stored):
            yield Progress("Checking audio", done, len(stored), "clips")
            try:
                packed = audio.get(study, audio_id)
                sound = unpack(packed)
            except EarmarkError as error:
                faults.append(f"Audio {audio_id}: {error}")
                continue
            if digest(sound) != packed.facts.sha256:
                faults.append(
                    f"Audio {audio_id} no longer decodes to the samples that were stored."
                )
    if faults:
        summary = f"{path.name} has {counted(len(faults), 'fault')}. Restore it from a copy."
        return Outcome(summary, faults[:50], len(faults))
    return Outcome(f"{path.name} is sound: its structure and {counted(len(stored), 'clip')} check.")
