"""The log file, which holds what a report of a fault needs."""

import faulthandler
import logging
import os
import platform
import shutil
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from backend.home import home
from backend.version import VERSION
from workbench.errors import EarmarkError

LOG = logging.getLogger("earmark")
LOG.addHandler(logging.NullHandler())

_MOST_BYTES = 1_000_000


class _File(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk must not put a traceback in front of the user."""

    def rotate(self, source: str, dest: str) -> None:
        """Other processes have the file open, and Windows would refuse to rename it."""
        shutil.copyfile(source, dest)
        os.truncate(source, 0)


def path() -> Path:
    return home() / "earmark.log"


def start() -> None:
    """Without a writable home there is no log, and all else works."""
    for earlier in [handler for handler in LOG.handlers if isinstance(handler, _File)]:
        LOG.removeHandler(earlier)
        with suppress(OSError):
            earlier.close()
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        handler = _File(
            path(), maxBytes=_MOST_BYTES, backupCount=2, encoding="utf-8", errors="replace"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
        LOG.addHandler(handler)
    LOG.setLevel(logging.INFO)


def record_crashes() -> None:
    """Have a crash in a C library leave each thread's Python stack in the log."""
    with suppress(OSError):
        faulthandler.enable(path().open("a", encoding="utf-8"))


def is_expected(error: BaseException) -> bool:
    return isinstance(error, EarmarkError) or (isinstance(error, OSError) and bool(error.strerror))


def record(error: BaseException) -> None:
    if is_expected(error):
        LOG.warning("%s%s", error, f" ({error.__cause__})" if error.__cause__ else "")
    else:
        LOG.error("%s", details(error))


def details(error: BaseException) -> str:
    machine = f"Earmark {VERSION}, Python {platform.python_version()}, {platform.platform()}"
    return f"{machine}\n{''.join(traceback.format_exception(error))}"
