"""Keeps the open study safe: anchored, indexed, and backed up now and then and when it closes."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from backend.operations.backups import keep_safe
from backend.operations.upkeep import complete_index
from workbench.store.anchor import Anchor

_EVERY_MS = 5 * 60 * 1000


class Keeper(QObject):
    failed = Signal(str)

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._path, self._anchor = path, Anchor(path)
        self.timer = QTimer(self, interval=_EVERY_MS)
        self.timer.timeout.connect(self._start)
        self.timer.start()
        self._last: threading.Thread | None = None
        self._backup: threading.Thread | None = None
        self.index()

    def _queue(self, name: str, work: Callable[[], object]) -> threading.Thread:
        earlier = self._last

        def run() -> None:
            if earlier:
                earlier.join()
            work()

        self._last = threading.Thread(target=run, name=name)
        self._last.start()
        return self._last

    def index(self) -> None:
        self._queue("Indexing", partial(complete_index, self._path))

    def _start(self) -> None:
        if not (self._backup and self._backup.is_alive()):
            self._backup = self._queue("Backing up", self._run)

    def _run(self) -> None:
        if problem := keep_safe(self._path):
            with suppress(RuntimeError):  # the study was closed meanwhile
                self.failed.emit(problem)

    def close(self) -> None:
        """The last backup goes on behind the closed window, and the process waits for it."""
        self.timer.stop()
        self._anchor.close()
        self._queue("Backing up", partial(keep_safe, self._path))
