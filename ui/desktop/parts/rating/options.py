"""The answers on offer, each with its key. None is ever selected or has the focus."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from ui.desktop.parts.basics import button, column, label, row
from ui.desktop.shortcuts import KEYS
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.questions import Labelled

_KEYS = (*KEYS["answer"].keys, *KEYS["answer_more"].keys)
_SHORT_LIST = 4


def quiet_button(text: str, pressed: Callable[[], object], *, primary: bool = False) -> QPushButton:
    """It leaves the keyboard to the task, and names its own key."""
    made = button(text, pressed, primary=primary)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


class _Option(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.key, self.words = label(role="key"), label(wrap=True)
        self._layout = row(self.key, self.words, grow=self.words)
        self._layout.setAlignment(self.key, Qt.AlignmentFlag.AlignVCenter)
        self._layout.setContentsMargins(10, 7, 10, 7)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a focus ring would look like a suggestion

    def sizeHint(self) -> QSize:
        return self._layout.minimumSize()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would answer the next item unseen."""


class Options(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[_Option] = []
        self.offered: Labelled = []
        self._list = column()
        self._list.setSpacing(5)
        self.setLayout(self._list)

    def offer(self, options: Labelled) -> None:
        self.offered = options
        for place in range(len(self.buttons), len(options)):
            made = _Option()
            made.clicked.connect(lambda _=False, at=place: self.chosen.emit(self.offered[at][0]))
            self.buttons.append(made)
            self._list.addWidget(made)
        for place, each in enumerate(self.buttons):
            answer, text = options[place] if place < len(options) else ("", "")
            key = "0" if answer == CANNOT_TELL else "".join(_KEYS[place : place + 1])
            each.key.setText(key)
            each.words.setText(text)
            each.setAccessibleName(f"{key}: {text}")
            each.setVisible(place < len(options))

    def press(self, place: int) -> None:
        """In a short list, "cannot tell" is on its place's key as well as on 0."""
        if place < len(self.offered):
            answer = self.offered[place][0]
            if answer != CANNOT_TELL or len(self.offered) == _SHORT_LIST:
                self.chosen.emit(answer)

    def cannot_tell(self) -> None:
        if CANNOT_TELL in dict(self.offered):
            self.chosen.emit(CANNOT_TELL)
