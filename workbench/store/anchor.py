"""A second process that holds a study open, for as long as a window does.

On Linux and macOS, a process loses its locks on a file when anything in it opens and closes that
file, as a file dialog or a mistaken import may. The next command to end would then take itself for
the last user, and delete the log that the window is still writing.
"""

import subprocess
import sys
from pathlib import Path

from workbench.store import files

_HOLD = """import sqlite3, sys
study = sqlite3.connect(sys.argv[1], uri=True, timeout=20)
study.execute("PRAGMA user_version").fetchall()
sys.stdin.read()
study.close()"""


class Anchor:
    def __init__(self, study: Path) -> None:
        self._process = None
        if sys.platform != "win32" and files.beside(study, "-wal").exists():
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _HOLD, files.address(study)],
                stdin=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )

    def close(self) -> None:
        if self._process:
            self._process.communicate()
            self._process = None
