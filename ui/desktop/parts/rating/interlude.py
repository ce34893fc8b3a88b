"""The screen between items: the instructions and consent, a break, or the end."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from ui.desktop.parts.basics import card, column, label, say, selectable


class Interlude(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self._words = label(role="title", wrap=True), label(role="large", wrap=True)
        selectable(self._words).setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._instructions, self._consent = label(wrap=True), label(wrap=True)
        self.agreed = QCheckBox("I have read this and agree to take part (Space)")
        self.agreed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.problem = label(role="problem", wrap=True)
        self._cards = (
            card(column(label("What to do", "strong"), self._instructions)),
            card(column(label("Consent", "strong"), self._consent, self.agreed)),
        )
        self.setLayout(column(self.title, self._words, *self._cards, self.problem))

    def tell(self, title: str, words: str, instructions: str = "", consent: str = "") -> None:
        self.title.setText(title)
        say(self._words, words)
        say(self.problem, "")
        self.agreed.setChecked(False)
        for frame, shown, text in zip(
            self._cards, (self._instructions, self._consent), (instructions, consent), strict=True
        ):
            shown.setText(text)
            frame.setVisible(bool(text))
