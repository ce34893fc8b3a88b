"""The long commands of an installation, as generators of progress lines."""

import collections
import contextlib
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

from backend.machine import lock
from backend.models import children
from workbench.errors import EarmarkError

_TICK = 0.25
_LAST_WORDS = 6
_COUNTED = re.compile(r"@ (\d+) (\d+) (.*)")  # as download.py writes it
_WORK = re.compile(r"(Resolved|Download\w+|Building|Prepared|Installed) ")  # as uv does


class Step(NamedTuple):
    text: str
    done: int = 0
    total: int | None = None  # bytes, where they can be counted


def run(
    title: str,
    command: Sequence[str],
    *,
    failure: str,
    remedy: str,
    settings: Mapping[str, str] | None = None,
) -> Generator[Step, None, None]:
    """Yields the command's progress, and the last again while it is quiet. Closing ends it."""
    step = Step(title)
    yield step
    try:
        process = children.spawn(
            command,
            foreign=command[0] != sys.executable,
            settings=settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        raise EarmarkError(f"{failure}: {error.strerror}. {remedy}") from None
    lines: queue.Queue[str | None] = queue.Queue()
    reader = threading.Thread(target=_pump, args=(process.stdout, lines), daemon=True)
    reader.start()
    recent: collections.deque[str] = collections.deque(maxlen=_LAST_WORDS)
    try:
        while True:
            with contextlib.suppress(queue.Empty):
                line = lines.get(timeout=_TICK)
                if line is None:
                    break
                if counted := _COUNTED.fullmatch(line):
                    step = Step(counted[3], int(counted[1]), int(counted[2]) or None)
                else:
                    recent.append(line)
                    step = Step(f"{title}: {line}") if _WORK.match(line) else step
            yield step
        if process.wait() != 0:
            refusals = [line[2:] for line in recent if line.startswith("! ")]
            said = " ".join(refusals or recent).rstrip(".") or f"exit code {process.returncode}"
            raise EarmarkError(f"{failure}: {said}. {remedy}")
    finally:
        children.kill(process)
        reader.join(1)


@contextlib.contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Keeps two installations out of one folder. The system frees the lock if its owner dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("ab")
    except OSError as error:
        raise EarmarkError(
            f"Cannot write to {path.parent}: {error.strerror}. "
            "Set EARMARK_HOME to a folder that you can write to."
        ) from None
    with file:
        if not lock.take(file.fileno()):
            raise EarmarkError(
                "This is already being installed or removed. Wait for that, then try again."
            )
        yield


def _pump(stream: IO[bytes], lines: "queue.Queue[str | None]") -> None:
    # Text mode splits at carriage returns too, which is how progress bars redraw.
    with stream, open(stream.fileno(), encoding="utf-8", errors="replace", closefd=False) as text:
        for line in text:
            if line.strip():
                lines.put(line.strip())
    lines.put(None)
