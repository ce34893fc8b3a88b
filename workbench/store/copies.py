"""Saving a whole copy of a study, even while other work goes on."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.store import disk, files
from workbench.store.study import Study, audio_volumes


def save(study: Study, target: Path) -> Iterator[tuple[int, int]]:
    """Yields (files done, files in all). The copy gets its name only when all are there."""
    if target.exists() and target.samefile(study.path):
        raise EarmarkError("That is the open study itself. Choose another name for the copy.")
    beside = audio_volumes(target)
    if target.exists() or files.beside(target, "-wal").exists() or beside.numbers():
        taken = beside.folder if beside.numbers() and not target.exists() else target
        raise EarmarkError(
            f"{taken} exists, and Earmark never replaces a study. Choose another name."
        )
    spilled = sum(study.volumes.path(n).stat().st_size for n in study.volumes.numbers())
    if (size := study.used_bytes() + spilled) > disk.room(target):
        raise EarmarkError(
            f"The copy needs {disk.spelled(size)}, and there is not that much room in "
            f"{target.absolute().parent}. Choose another disk, or free some space."
        )
    with files.explained(target), files.draft_of(target) as draft:
        study.copy_into(draft)
        with closing(files.connect(draft)) as copy:
            copy.execute("DELETE FROM leases")  # no job is running in the copy
        numbers = study.volumes.numbers()  # listed now, so that they hold all that it refers to
        try:
            for done, number in enumerate(numbers, 1):
                yield done, len(numbers) + 1
                study.volumes.copy(number, beside)
            files.publish(draft, target)
        except BaseException:
            for number in numbers:
                beside.path(number).unlink(missing_ok=True)
            raise
