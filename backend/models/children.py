"""How Earmark starts and ends the interpreters that models need."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import psutil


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
        return subprocess.Popen(command, env=variables, creationflags=flags, **streams)
    return subprocess.Popen(command, env=variables, start_new_session=True, **streams)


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
