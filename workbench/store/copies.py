"""Saving a whole copy of a study, even while other work goes on."""

import shutil
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store import disk, files, spill
from workbench.store.study import Study, audio_volumes

_BLOBS_PER_WRITE = 100


@contextmanager
def new_study(target: Path) -> Iterator[Path]:
    """A draft to fill. It and its volumes get their names only when all is there."""
    folder = audio_volumes(target).folder
    for taken in (target, *(files.beside(target, log) for log in files.LOGS), folder):
        if taken.exists():
            raise EarmarkError(
                f"{taken} exists, and Earmark never replaces a study. Choose another name."
            )
    with files.explained(target), files.draft_of(target) as draft:
        spilled = audio_volumes(draft).folder
        try:
            yield draft
            if spilled.is_dir():
                spilled.replace(folder)
            files.publish(draft, target)
        finally:
            shutil.rmtree(spilled, ignore_errors=True)


@contextmanager
def _damage_blamed_on(source: Study) -> Iterator[None]:
    """SQLite does not say which file failed, and damage can even look like a full disk."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if source.value("PRAGMA quick_check(1)") != "ok":
            raise files.damaged(source.path) from error
        raise


def save(study: Study, target: Path) -> Generator[tuple[int, int], None, None]:
    """Yields (files done, files in all)."""
    if target.exists() and target.samefile(study.path):
        raise EarmarkError("That is the open study itself. Choose another name for the copy.")
    with new_study(target) as draft, _damage_blamed_on(study):
        spilled = sum(study.volumes.path(n).stat().st_size for n in study.volumes.numbers())
        if (size := study.used_bytes() + spilled) > disk.room(target):
            raise EarmarkError(
                f"The copy needs {disk.spelled(size)}, and there is not that much room in "
                f"{target.absolute().parent}. Choose another disk, or free some space."
            )
        study.copy_into(draft)
        with Study(draft) as copy:
            copy.run("DELETE FROM leases")  # no job is running in the copy
            numbers = spill.numbers(copy)
            for done, number in enumerate(numbers, 1):
                for _ in _copy_volume(study, copy, number):
                    yield done, len(numbers) + 1


def _copy_volume(study: Study, copy: Study, number: int) -> Iterator[None]:
    """Blob by blob: one long read would lock out a job that is writing to this volume."""
    for count, digest in enumerate(spill.digests(copy, number)):
        if count % _BLOBS_PER_WRITE == 0:
            copy.volumes.commit()
            yield
        try:
            data = study.volumes.get(number, digest)
        except EarmarkError:
            if digest in spill.digests(study, number):
                raise
            raise EarmarkError(
                "Audio was dropped while the copy was being made. Save it again once that is done."
            ) from None
        copy.volumes.put_in(number, data, digest)
    copy.volumes.commit()
