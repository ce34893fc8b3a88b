"""Exporting, checking and copying a study."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO

from backend.operations.job import Job, Outcome, Progress, counted
from workbench.errors import EarmarkError
from workbench.store import audio, copies, spill, verify
from workbench.store.exports import EXPORTS, Export
from workbench.store.study import Study, audio_volumes
from workbench.tables.writer import write_csv, write_jsonl

TABLES = tuple(EXPORTS)
FORMATS = {"csv": write_csv, "jsonl": write_jsonl}

_MOST_FAULTS = 20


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
    yield Progress("Checking the structure")
    with Study(path) as study:
        faults, numbers = verify.structural_faults(study), spill.numbers(study)
        of_volumes: list[str] = []
        for done, number in enumerate(numbers):
            yield Progress("Checking the audio folder", done, len(numbers), "files")
            of_volumes += filter(None, [verify.volume_fault(study, number)])
        faults += of_volumes
        stored, told = audio.kept_ids(study), set(of_volumes)
        for done, audio_id in enumerate(stored):
            yield Progress("Checking audio", done, len(stored), "sounds")
            if (fault := _audio_fault(study, audio_id)) and fault not in told:
                faults.append(f"Audio {audio_id}: {fault}")
        clips = counted(audio.clip_count(study, stored), "clip")
    if faults:
        summary = (
            f"{path.name} has {counted(len(faults), 'fault')}. If no file is merely out of place, "
            "restore it from a backup with `earmark restore`, or use a copy."
        )
        return Outcome(summary, faults[:_MOST_FAULTS], len(faults))
    return Outcome(f"{path.name} is sound: its structure and the audio of {clips} check.")


def _audio_fault(study: Study, audio_id: int) -> str | None:
    from backend.audio.packing import is_intact

    try:
        if not is_intact(audio.get(study, audio_id)):
            return "It no longer decodes to the samples that were stored."
    except audio.Dropped:  # since it was listed
        pass
    except EarmarkError as error:
        return str(error)
    return None
