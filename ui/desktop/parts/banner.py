"""Reports without blocking: one strip for the last problem, and one for the last notice."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from ui.desktop.advice import reworded
from ui.desktop.parts.basics import button, column, label, row, selectable, tip

_NOTICE_MS = 8000
_MOST_LINES = 5


class _Strip(QFrame):
    def __init__(self, *offers: QPushButton, problem: bool) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setProperty("problem", problem)
        self.message = selectable(label(wrap=True))
        buttons = *offers, button("Dismiss", self.hide)
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self.message, *buttons, grow=self.message)
        layout.setContentsMargins(16, 6, 16, 6)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str) -> None:
        lines = text.splitlines()
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = ["Point at this message to read the rest."]
        self.message.setText("\n".join(lines))
        self.message.setToolTip(tip(text))
        self.show()


class Banner(QWidget):
    """A one-line notice fades. Anything longer, an offer and any problem stay until dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self._written = Path()
        self._page = button("Open in the browser", lambda: self.open_outside(self._written))
        self._folder = button("Open the folder", self._open_folder)
        self.problems = _Strip(problem=True)
        self.notices = _Strip(self._page, self._folder, problem=False)
        layout = column(self.problems, self.notices)
        layout.setSpacing(0)
        self.setLayout(layout)
        self._fade = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._fade.timeout.connect(self.notices.hide)

    def notice(self, text: str, written: Path | None = None) -> None:
        """It offers to open the file or folder that was `written`."""
        self._written = written or Path()
        self._page.setVisible(self._written.suffix == ".html")
        self._folder.setVisible(written is not None)
        self.notices.tell(text)
        if written or "\n" in text:
            self._fade.stop()
        else:
            self._fade.start()

    def withdraw(self, text: str) -> None:
        """Take a notice down, if it is still the one on show."""
        if self.notices.message.text() == text:
            self.notices.hide()

    def problem(self, text: str) -> None:
        self.notices.hide()  # it is older, and would read as the last word
        self.problems.tell(reworded(text))

    def clear(self) -> None:
        self.problems.hide()
        self.notices.hide()

    def open_outside(self, path: Path) -> None:
        """Hand a file or folder to the program that the desktop has for it."""
        if not path.exists():
            self.problem(f"There is nothing at {path}.")
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.absolute()))):
            self.problem(f"This desktop names no program to open {path} with. Open it yourself.")

    def _open_folder(self) -> None:
        self.open_outside(self._written if self._written.is_dir() else self._written.parent)
