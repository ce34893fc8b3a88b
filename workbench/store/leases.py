"""Keeps two processes from doing the same work on one study."""

import os
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil

from workbench.errors import EarmarkError
from workbench.store.study import Study

# A process on another computer cannot be looked up, so its lease lapses unless renewed.
_REMOTE_LAPSE_SECONDS = 900
_RENEW_SECONDS = 60


@contextmanager
def lease(study: Study, work: str) -> Iterator[Callable[[], None]]:
    """Hold `work` ("measuring"), and give a function to call often, which renews the hold."""
    host, pid, renewed = socket.gethostname(), os.getpid(), time.time()
    with study.writing():
        if other := holder(study, work):
            raise EarmarkError(
                f"Earmark is already {work} in this study ({other}). "
                "Wait for it to finish, or stop it."
            )
        study.run(
            "INSERT OR REPLACE INTO leases VALUES (?, ?, ?, ?, ?)",
            [work, host, pid, psutil.Process().create_time(), renewed],
        )

    def renew() -> None:
        nonlocal renewed
        if time.time() - renewed > _RENEW_SECONDS:
            renewed = time.time()
            study.run("UPDATE leases SET renewed_at = ? WHERE work = ?", [renewed, work])

    try:
        yield renew
    finally:
        with suppress(EarmarkError):  # on a full disk, the first error is the one to show
            study.run("DELETE FROM leases WHERE work = ? AND pid = ?", [work, pid])


def holder(study: Study, work: str) -> str | None:
    """The process that is doing `work` now, in words."""
    sql = "SELECT host, pid, process_start, renewed_at FROM leases WHERE work = ?"
    held = [row for row in study.rows(sql, [work]) if _is_held(*row)]
    return f"process {held[0][1]} on {held[0][0]}" if held else None


def _is_held(host: str, pid: int, process_start: float, renewed_at: float) -> bool:
    if host != socket.gethostname():
        return time.time() - renewed_at < _REMOTE_LAPSE_SECONDS
    try:
        process = psutil.Process(pid)
        same = abs(process.create_time() - process_start) < 2
        return bool(same and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False
