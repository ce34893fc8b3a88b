"""Running tasks on this machine's cores, with the interface that a cluster has."""

import os
import queue
import threading
from collections.abc import Callable, Generator, Iterable
from typing import Any, Protocol

from backend.cluster.pool import TICK, Done

_QUEUED_PER_THREAD = 3  # keeps every core busy while results are written

Tasks = Iterable[tuple[Any, tuple[Any, ...]]]  # (tag, arguments)


class Workers(Protocol):
    def map(self, function: Callable[..., Any], tasks: Tasks) -> Generator[Done | None, None, None]:
        """Yields a `Done` for each task, in any order, and None now and then while it waits."""


def cores() -> int:
    """Those that this process may use, which under SLURM or taskset is not all."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def reason(error: BaseException) -> str:
    return str(error) or type(error).__name__


class Threads:
    """The work is in NumPy, soxr and compiled code, which let other threads run."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count or cores()

    def map(self, function: Callable[..., Any], tasks: Tasks) -> Generator[Done | None, None, None]:
        waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()
        finished: queue.SimpleQueue[Done] = queue.SimpleQueue()
        stopped = threading.Event()

        def work() -> None:
            while (task := waiting.get()) and not stopped.is_set():
                try:
                    finished.put(Done(task[0], function(*task[1]), None))
                except Exception as error:
                    finished.put(Done(task[0], None, reason(error)))

        # Daemons, so that a cancel need not wait for a long clip.
        threads = [
            threading.Thread(target=work, name="measure", daemon=True) for _ in range(self._count)
        ]
        for thread in threads:
            thread.start()
        ahead, in_flight = iter(tasks), 0
        try:
            while True:
                while in_flight < _QUEUED_PER_THREAD * self._count and (task := next(ahead, None)):
                    waiting.put(task)
                    in_flight += 1
                if not in_flight:
                    return
                try:
                    done = finished.get(timeout=TICK)
                except queue.Empty:
                    yield None
                else:
                    in_flight -= 1
                    yield done
        finally:
            stopped.set()
            for _ in threads:
                waiting.put(None)
            for thread in threads:
                thread.join(2 / self._count)
