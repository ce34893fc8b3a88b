"""How Earmark starts and ends the interpreters that models need."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import psutil

_giving_way = False


def give_way() -> None:
    """Start later children at a low priority, so that they leave the window its frames."""
    global _giving_way
    _giving_way = True


def spawn(
    command: Sequence[str],
    *,
    foreign: bool,
    settings: Mapping[str, str] | None = None,
    **streams: Any,
) -> "subprocess.Popen[bytes]":
    """Start a child that Ctrl+C does not reach, so that a cancel is never taken for a crash.

    A `foreign` interpreter belongs to another environment, and must not see this one's packages.
    """
    variables = dict(os.environ, PYTHONUNBUFFERED="1", PYTHONIOENCODING="utf-8:replace")
    variables |= settings or {}
    if foreign:
        for name in ("PYTHONPATH", "PYTHONHOME", "PIP_USER", "PIP_TARGET", "PIP_PREFIX"):
            variables.pop(name, None)
        # uv installs no bytecode, and without any, every start would compile torch again.
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS * _giving_way
        return subprocess.Popen(command, env=variables, creationflags=flags, **streams)
    # A group and not a session of its own, since Linux weighs niceness only within a session.
    child = subprocess.Popen(command, env=variables, process_group=0, **streams)
    if _giving_way:
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 12)
    return child


def kill(process: "subprocess.Popen[bytes]") -> None:
    """End a child at once, with whatever it started."""
    descendants = []
    if process.poll() is None:
        with contextlib.suppress(psutil.Error):
            descendants = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    for descendant in descendants:
        with contextlib.suppress(psutil.Error):
            descendant.kill()
    process.wait()
