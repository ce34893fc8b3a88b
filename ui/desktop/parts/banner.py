"""A strip that reports without blocking."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame

from ui.desktop.parts.basics import button, label, restyle, row, tip

_NOTICE_MS = 8000
_MOST_LINES = 5


class Banner(QFrame):
    """A one-line notice fades. Anything longer, and any problem, stays until dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._problem = ""
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = button("Dismiss", self.hide)
        dismiss.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self.message, dismiss, grow=self.message)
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

    def problem(self, text: str) -> None:
        self._problem = text
        self._show(text, problem=True)

    def _show(self, text: str, *, problem: bool) -> None:
        lines = text.splitlines()
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = ["Point at this message to read the rest."]
        self._fade.stop()
        self.message.setText("\n".join(lines))
        self.message.setToolTip(tip(text))
        restyle(self, "problem", problem)
        self.show()
