"""Reading a table as a step of a job. A large one takes a minute, and must not hold up a cancel."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from backend.operations.job import Progress
from workbench.tables import paged

T = TypeVar("T")

_TICK = 0.1


def reading(file: Path, read: Callable[[], T]) -> Generator[Progress, None, T]:
    progress, unwanted = Progress(f"Reading {file.name}"), threading.Event()
    yield progress
    with ThreadPoolExecutor(1, "Reading", paged.UNWANTED.set, (unwanted,)) as thread:
        try:
            result = thread.submit(read)
            while wait([result], _TICK).not_done:
                yield progress
        finally:
            unwanted.set()
    return result.result()
