"""Small widgets. Qt guesses whether a string is HTML, so all text goes through these."""

import html
import re
from collections.abc import Callable, Iterable
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | None  # None is a stretch
Action = tuple[str, Callable[[], object]]

_ADDRESS = re.compile(r"https://huggingface\.co/[\w./-]*\w")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def selectable(made: QLabel) -> QLabel:
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def linked(text: str, role: str = "") -> QLabel:
    """Its web addresses can be clicked. Not for text that comes from a study."""
    made = label(role=role, wrap=True)
    made.setTextFormat(Qt.TextFormat.RichText)
    made.setText(_ADDRESS.sub(r'<a href="\g<0>">\g<0></a>', html.escape(text)))
    made.setOpenExternalLinks(True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
    made.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    return made


def tip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>")


def shortened(text: str, most: int = 640) -> str:
    return text if len(text) <= most else text[:most] + "…"


def literal(text: str) -> str:
    """For a button or menu, where a lone & marks a key."""
    return text.replace("&", "&&")


def button(text: str, pressed: Callable[[], object], *, primary: bool = False) -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return made


def menu_button(text: str, actions: Iterable[Action]) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("menu", True)
    menu = QMenu(made)
    for title, chosen in actions:
        menu.addAction(title, chosen)
    made.setMenu(menu)

    def check_pointer() -> None:
        """The button is not told that the pointer left while its menu was open."""
        pointed = made.rect().contains(made.mapFromGlobal(QCursor.pos()))
        made.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, pointed)
        made.update()

    menu.aboutToHide.connect(check_pointer)
    return made


def line_edit(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(hint)
    return made


class _DigitReplacesWord(QObject):
    def eventFilter(self, box: Any, event: QEvent) -> bool:
        """Qt would ignore a digit typed beside a word such as "All", and keep the word."""
        typed = event.type() == QEvent.Type.KeyPress and cast(QKeyEvent, event).text().isdigit()
        if typed and box.text() == box.specialValueText():
            box.selectAll()
        return False


def name_least(box: QAbstractSpinBox, word: str) -> None:
    """Show `word` in place of the box's least value."""
    box.setSpecialValueText(word)
    box.installEventFilter(_DigitReplacesWord(box))


def number(name: str, value: int, least: int, most: int, at_least: str = "") -> QSpinBox:
    made = QSpinBox()
    made.setAccessibleName(name)
    made.setRange(least, most)
    made.setValue(value)
    name_least(made, at_least)
    return made


class Choice(QComboBox):
    """A combo box of Python values, which Qt would otherwise convert."""

    def __init__(self, name: str, options: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: list[tuple[str, Any]] = []
        self.offer(options)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1] if self.count() else None

    @property
    def values(self) -> list[Any]:
        return [value for _, value in self._options]

    def choose(self, value: Any) -> None:
        if value in self.values:
            self.setCurrentIndex(self.values.index(value))

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        """Replace the options without a signal, keeping the choice if it is still there."""
        options, chosen = list(options), self.value
        if options != self._options:
            self.blockSignals(True)
            self.clear()
            self._options = options
            self.addItems([title for title, _ in options])
            self.choose(chosen)
            self.blockSignals(False)


def _fill(layout: QBoxLayout, parts: Iterable[Part], grow: Part) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def row(*parts: Part, grow: Part = None) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, grow)
    return layout


def column(*parts: Part, grow: Part = None) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, grow)
    return layout


def form_layout() -> QFormLayout:
    """Its fields fill their rows on macOS too."""
    return QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(layout: QLayout, margin: int = 14) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def scrolled(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(widget)
    return area


def tick_box(text: str, *, ticked: bool = True) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(ticked)
    return box


def restyle(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def say(target: QLabel, text: str) -> None:
    """Show a label only while it has something to say."""
    target.setText(text)
    target.setVisible(bool(text))
