"""Writing a folder of files that replaces its earlier self, and touches nothing else in it."""

import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from backend.operations.files import make_folder

_LIST = ".earmark-files"


def listed(folder: Path) -> list[str]:
    """What Earmark last wrote there."""
    try:
        return (folder / _LIST).read_text(encoding="utf-8").splitlines()
    except (OSError, UnicodeError):
        return []


@contextmanager
def publishing(folder: Path, unlisted: Sequence[str] = ()) -> Iterator[Path]:
    """Gives a folder to write in. If the work stops early, `folder` keeps what it had.

    Files left by an earlier run would pass for this one's, so they are removed.
    """
    make_folder(folder)
    draft = folder / f".{uuid.uuid4().hex}.tmp"
    make_folder(draft)
    try:
        yield draft
        names = sorted(p.relative_to(draft).as_posix() for p in draft.rglob("*") if p.is_file())
        for name in {*listed(folder), *unlisted} - set(names):
            if (stale := folder / name).is_file() and folder.resolve() in stale.resolve().parents:
                stale.unlink()
        (folder / _LIST).write_text("\n".join(names), encoding="utf-8")
        for name in names:
            make_folder((folder / name).parent)
            (draft / name).replace(folder / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
