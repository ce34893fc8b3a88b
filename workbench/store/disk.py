"""Stops bulk writes while there is still room for answers and for the rest of the machine."""

import shutil
from pathlib import Path

from workbench.errors import EarmarkError

_RESERVE_BYTES, _RESERVE_SHARE = 500_000_000, 0.1  # whichever is less


def room(path: Path, *, reserve: bool = True) -> int:
    """Free bytes, less the reserve, on the disk that holds `path` or would hold it."""
    place = next(p for p in (path.absolute(), *path.absolute().parents) if p.exists())
    usage = shutil.disk_usage(place)
    if not usage.total:  # some network and cloud drives do not say
        return 2**62
    return usage.free - reserve * min(_RESERVE_BYTES, int(usage.total * _RESERVE_SHARE))


def require_room(path: Path, size: int = 0) -> None:
    if size > room(path):
        raise EarmarkError(
            f"The disk that holds {path} is nearly full, so Earmark stopped. Finished work is "
            "saved. Free some space, or drop measured audio with `earmark thin`, and run it again."
        )


def spelled(size: float) -> str:
    for unit, step in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6)):
        if size >= step:
            return f"{size / step:.1f} {unit}"
    return f"{size / 1e3:.0f} kB"
