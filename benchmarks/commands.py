"""Running a command as a user does, for the benchmarks that time whole commands."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
EARMARK = [sys.executable, "-m", "ui.cli.main"]


def run(*words: object) -> tuple[float, float]:
    """Seconds by the clock, and the peak gigabytes of the process with its children."""
    started, peak = time.perf_counter(), 0
    command = [*EARMARK, *map(str, words)]
    with tempfile.TemporaryFile("w+") as told:
        with psutil.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=told) as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
                time.sleep(0.1)
        if process.returncode:
            told.seek(0)
            sys.exit(f"earmark {words[0]} failed:\n{told.read()}")
    return time.perf_counter() - started, peak / 1e9
