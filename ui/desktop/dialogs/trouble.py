"""What the user sees of an error that Earmark did not expect."""

import logging

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from backend import log
from ui.desktop.parts.basics import button, column, label, row, selectable


class TroubleDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Something went wrong")
        self.setModal(True)  # or an open dialog would keep clicks and keys from it
        self.resize(680, 420)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Details")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._copy = button("Copy details", self._copy_details)
        onward = button("Carry on", self.accept, primary=True)
        onward.setDefault(True)
        place = selectable(label(f"The details are also in {log.path()}.", "soft", wrap=True))
        layout = column(
            label("Earmark met an error that it did not expect", "large"),
            label(
                "Finished work and confirmed answers are saved, and you can carry on.", wrap=True
            ),
            self.details,
            place,
            row(self._copy, None, onward),
            grow=self.details,
        )
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        onward.setFocus()

    def tell(self, details: str) -> None:
        """The first error stays on top, since it is often the cause of those that follow."""
        earlier = f"{self.details.toPlainText()}\n" if self.isVisible() else ""
        self.details.setPlainText(earlier + details)
        self._copy.setText("Copy details")
        self.show()

    def _copy_details(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
        self._copy.setText("Copied")


class _Relay(QObject):
    logged = Signal(str)


class TroubleWatcher(logging.Handler):
    """Shows the errors that any thread logs. One that recurs, as in painting, is shown once."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(logging.ERROR)
        self._seen: set[str] = set()
        self._relay = _Relay(window)
        self._relay.logged.connect(TroubleDialog(window).tell, Qt.ConnectionType.QueuedConnection)
        log.LOG.addHandler(self)
        self._relay.destroyed.connect(lambda: log.LOG.removeHandler(self))

    def emit(self, record: logging.LogRecord) -> None:
        # A pack's window takes over from the main one, which waits out of sight.
        newest = [each for each in log.LOG.handlers if isinstance(each, TroubleWatcher)][-1:]
        if newest == [self] and (details := record.getMessage()) not in self._seen:
            self._seen.add(details)
            self._relay.logged.emit(details)
