"""Keeps the open study safe: anchored, indexed, and backed up now and then and when it closes."""

import threading
from contextlib import suppress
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
        self._thread = threading.Thread(target=complete_index, args=(path,), name="Indexing")
        self._thread.start()

    def _start(self) -> None:
        if not self._thread.is_alive():
            self._thread = threading.Thread(target=self._run, name="Backing up")
            self._thread.start()

    def _run(self) -> None:
        if problem := keep_safe(self._path):
            with suppress(RuntimeError):  # the study was closed meanwhile
                self.failed.emit(problem)

    def close(self) -> None:
        """The last backup goes on behind the closed window, and the process waits for it."""
        self.timer.stop()
        self._anchor.close()
        running, path = self._thread, self._path

        def last() -> None:
            running.join()
            keep_safe(path)

        threading.Thread(target=last, name="Backing up").start()
