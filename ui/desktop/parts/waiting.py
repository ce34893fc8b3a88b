"""Waiting for work to stop, without freezing the window."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from ui.desktop.parts.basics import column, label

_UNNOTICED_SECONDS, _POLL_MS = 0.4, 50


class _Stopping(QDialog):
    def __init__(self, parent: QWidget | None, words: str, waiter: threading.Thread) -> None:
        super().__init__(parent)
        self.setWindowTitle("Stopping")
        self.setMinimumWidth(480)
        bar = QProgressBar(textVisible=False, maximum=0)
        bar.setAccessibleName("Stopping")
        layout = column(label(words, wrap=True), bar)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self._waiter, poll = waiter, QTimer(self, interval=_POLL_MS)
        poll.timeout.connect(self._look)
        poll.start()

    def _look(self) -> None:
        if not self._waiter.is_alive():
            self.accept()

    def reject(self) -> None:
        """The work has been told to stop, and there is no going back."""


def wait_for(owner: QObject | None, words: str, ended: Callable[[], object]) -> None:
    """Return when `ended` does. If that takes a while, show `words` and take no input."""
    waiter = threading.Thread(target=ended, name="Stopping")
    waiter.start()
    waiter.join(_UNNOTICED_SECONDS)
    if waiter.is_alive():
        while owner and not isinstance(owner, QWidget):
            owner = owner.parent()
        dialog = _Stopping(owner if isinstance(owner, QWidget) else None, words, waiter)
        dialog.exec()
        dialog.deleteLater()
    waiter.join()
