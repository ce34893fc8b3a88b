"""What the five pages share: a heading, an empty state, and refreshing only when seen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from ui.desktop.parts.basics import Action, Part, button, column, holder, label, row
from ui.desktop.workspace import Workspace

_ABOVE_EMPTY = 200


class Page(QWidget):
    """Its controls go above whatever stretches, since messages and jobs take room from below."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._stack = QStackedWidget()
        self._stack.addWidget(QWidget())  # blank until the first load says what to show
        self._empty: QWidget | None = None
        self._empty_words = ("", "")
        workspace.changed.connect(self._refresh_if_seen)

    def lay_out(self, title: str, head: Sequence[Part], body: QLayout, grow: Part = None) -> None:
        self._body = holder(body)
        self._stack.addWidget(self._body)
        layout = column(row(label(title, "title"), *head, grow=grow), self._stack, grow=self._stack)
        layout.setContentsMargins(16, 12, 16, 12)
        self.setLayout(layout)

    def refresh(self) -> None:
        raise NotImplementedError

    def _refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()

    def follow_jobs(self) -> None:
        self.workspace.growing.connect(self._refresh_if_seen)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def go_to(self, page: str) -> Action:
        return f"Go to {page}", lambda: self.workspace.page_wanted.emit(page)

    def show_body(self) -> None:
        self._stack.setCurrentWidget(self._body)

    def show_empty(self, title: str, advice: str, *actions: Action) -> None:
        """Say what to do next, with the button for it."""
        if self._empty is None or self._empty_words != (title, advice):
            if self._empty:
                self._stack.removeWidget(self._empty)
                self._empty.deleteLater()
            heading, words = label(title, "large"), label(advice, "soft", wrap=True)
            for each in (heading, words):
                each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            buttons = [button(*action, primary=n == 0) for n, action in enumerate(actions)]
            layout = column(heading, words, row(None, *buttons, None), None)
            layout.insertSpacing(0, _ABOVE_EMPTY)
            self._empty = holder(layout)
            self._empty_words = title, advice
            self._stack.addWidget(self._empty)
        self._stack.setCurrentWidget(self._empty)
