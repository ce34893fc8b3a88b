"""A lock between processes, which the system releases however its holder ends."""

import contextlib
import errno
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from backend.machine.console import say


@contextlib.contextmanager
def locked(path: Path, waiting: str) -> Iterator[tuple[int, ...]]:
    """Yields the descriptors that a child must inherit to keep the lock if it outlives us."""
    with path.open("ab") as file:
        if not take(file.fileno()):
            say(waiting)
            while not take(file.fileno()):
                time.sleep(0.2)
        yield () if sys.platform == "win32" else (file.fileno(),)


def take(descriptor: int) -> bool:
    """Lock an open file without waiting. False if another process holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is a network drive without locks, which should still be usable.
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True
