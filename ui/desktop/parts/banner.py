"""A strip that reports without blocking."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame

from ui.desktop.advice import reworded
from ui.desktop.parts.basics import button, label, restyle, row, selectable, tip

_NOTICE_MS = 8000
_MOST_LINES = 5


class Banner(QFrame):
    """A one-line notice fades. Anything longer, an offer and any problem stay until dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._problem = ""
        self._written = Path()
        self.message = selectable(label(wrap=True))
        self._page = button("Open in the browser", lambda: self.open_outside(self._written))
        self._folder = button("Open the folder", self._open_folder)
        buttons = self._page, self._folder, button("Dismiss", self.hide)
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self.message, *buttons, grow=self.message)
        layout.setContentsMargins(16, 6, 16, 6)
        self.setLayout(layout)
        self._fade = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._fade.timeout.connect(self.hide)
        self.hide()

    def notice(self, text: str) -> None:
        if self.isVisible() and self.property("problem"):
            self._show(f"{self._problem}\n{text}", problem=True)  # unread, so it stays
            return
        self._show(text, problem=False)
        if "\n" not in text:
            self._fade.start()

    def written(self, text: str, path: Path) -> None:
        """A notice that offers to open the file or folder which it is about."""
        self.notice(text)
        self._fade.stop()
        self._written = path
        self._page.setVisible(path.suffix == ".html")
        self._folder.show()

    def problem(self, text: str) -> None:
        self._problem = reworded(text)
        self._show(self._problem, problem=True)

    def open_outside(self, path: Path) -> None:
        """Hand a file or folder to the program that the desktop has for it."""
        if not path.exists():
            self.problem(f"There is nothing at {path}.")
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.absolute()))):
            self.problem(f"This desktop names no program to open {path} with. Open it yourself.")

    def _open_folder(self) -> None:
        self.open_outside(self._written if self._written.is_dir() else self._written.parent)

    def _show(self, text: str, *, problem: bool) -> None:
        lines = text.splitlines()
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = ["Point at this message to read the rest."]
        self._fade.stop()
        self._page.hide()
        self._folder.hide()
        self.message.setText("\n".join(lines))
        self.message.setToolTip(tip(text))
        restyle(self, "problem", problem)
        self.show()
