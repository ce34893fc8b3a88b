"""Reads a study off the GUI thread."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from ui.desktop.jobs import describe
from ui.desktop.parts.waiting import wait_for
from workbench.store.study import Study

T = TypeVar("T")

_THREADS = 4


def ignore(_: object) -> None:
    """For the result or the failure of a read that nobody waits for."""


class _Request(NamedTuple):
    read: Callable[[Study], Any]
    show: Callable[[Any], object]
    fail: Callable[[str], object] | None


class Loader(QObject):
    """Of the requests under one key, one runs at a time and only the newest waits."""

    failed = Signal(str)
    _finished = Signal(str, object, object, object)

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._path = path
        self._pool = ThreadPoolExecutor(_THREADS, "read")
        self._waiting: dict[str, _Request | None] = {}  # has a key while one of its kind runs
        self._reading: dict[str, Study] = {}
        self._dropped: set[str] = set()
        self._lock = threading.Lock()
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def load(
        self,
        key: str,
        read: Callable[[Study], T],
        show: Callable[[T], object],
        fail: Callable[[str], object] | None = None,
    ) -> None:
        if key in self._waiting:
            self._waiting[key] = _Request(read, show, fail)
        elif not self._closed:
            self._waiting[key] = None
            self._pool.submit(self._run, key, _Request(read, show, fail))

    def drop(self, key: str) -> None:
        """Stop a read that nobody is waiting for."""
        if key in self._waiting:
            self._waiting[key] = None
            self._dropped.add(key)
            with self._lock:
                if study := self._reading.get(key):
                    study.interrupt()

    def _run(self, key: str, request: _Request) -> None:
        result = problem = None
        try:
            with Study(self._path) as study:
                with self._lock:
                    self._reading[key] = study
                try:
                    result = request.read(study)
                finally:
                    with self._lock:
                        del self._reading[key]
        except Exception as error:
            problem = describe(error)
        # Wrapped, since Qt would turn a bare list or dict into its own types.
        self._finished.emit(key, lambda: request, lambda: result, problem)

    def _deliver(
        self,
        key: str,
        request: Callable[[], _Request],
        result: Callable[[], Any],
        problem: str | None,
    ) -> None:
        if self._closed:
            return
        if following := self._waiting.pop(key):
            self.load(key, *following)
        if key in self._dropped:
            self._dropped.remove(key)
        elif problem is None:
            request().show(result())
        else:
            (request().fail or self.failed.emit)(problem)

    def stop(self) -> None:
        """Begin and deliver nothing more."""
        self._closed = True
        with self._lock:
            for study in self._reading.values():
                study.interrupt()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def close(self) -> None:
        self.stop()
        wait_for(self, "Waiting for a read of the study to stop.", self._pool.shutdown)
