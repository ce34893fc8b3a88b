"""Light and dark themes."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

import resources
from ui.desktop import preferences

CHOICES = ("system", "light", "dark")


class Colours(NamedTuple):
    window: str
    card: str
    side: str
    line: str
    grip: str
    text: str
    soft: str
    accent: str
    on_accent: str
    selected: str
    warning: str
    series: tuple[str, ...]  # after Okabe and Ito, so they stay apart under colour blindness
    marks: tuple[str, ...]  # behind highlighted text


LIGHT = Colours(
    window="#f5f6f8",
    card="#ffffff",
    side="#e9ebef",
    line="#cfd4dc",
    grip="#aab2be",
    text="#1b1f26",
    soft="#59616e",
    accent="#0b66b2",
    on_accent="#ffffff",
    selected="#d5e7f7",
    warning="#fdeccb",
    series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#a87400", "#3a8fbf"),
    marks=("#c9e3f7", "#fbdcb4", "#c2ebdc", "#f1d3e5", "#f5efac", "#dcdcdc"),
)
DARK = Colours(
    window="#1c1f24",
    card="#25292f",
    side="#16181c",
    line="#3d434c",
    grip="#5d6672",
    text="#e7eaee",
    soft="#a2abb8",
    accent="#56b4e9",
    on_accent="#0d1117",
    selected="#27465e",
    warning="#54401a",
    series=("#56b4e9", "#e69f00", "#2fc79a", "#e394c0", "#f0e442", "#f08040"),
    marks=("#1f4f73", "#6b4412", "#165843", "#633651", "#565014", "#4a4a4a"),
)

_SHEET = """
QLabel[role="title"] {{ font-size: 20px; font-weight: 600; }}
QLabel[role="brand"] {{ font-size: 36px; font-weight: 600; }}
QLabel[role="large"] {{ font-size: 17px; }}
QLabel[role="strong"] {{ font-weight: 600; }}
QLabel[role="soft"] {{ color: {soft}; }}
QLabel[role="keys"] {{ color: {accent}; }}
QLabel[role="problem"], QFrame#banner[problem="true"] {{ background: {warning}; }}
QLabel[role="problem"] {{ padding: 8px; border-radius: 5px; }}
QLabel[role="key"] {{ border: 1px solid {line}; border-radius: 4px; padding: 0 5px;
    color: {soft}; }}
QFrame#banner {{ background: {selected}; }}
QFrame#card {{ background: {card}; border: 1px solid {line}; border-radius: 6px; }}
QFrame#card[active="true"] {{ border-color: {accent}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 5px;
    padding: 5px 13px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; outline: none; }}
QPushButton:pressed {{ background: {selected}; }}
QPushButton[primary="true"] {{ background: {accent}; color: {on_accent}; border-color: {accent}; }}
QPushButton[primary="true"]:focus {{ border-color: {text}; }}
QPushButton:disabled {{ background: {window}; color: {soft}; border-color: {side}; }}
QPushButton[compact="true"] {{ padding: 5px 9px; }}
QPushButton:checked {{ background: {selected}; border-color: {accent}; }}
QPushButton[menu="true"] {{ padding-right: 22px; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 6px; }}
QLineEdit, QPlainTextEdit {{ background: {card}; border: 1px solid {line};
    border-radius: 4px; padding: 4px; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: none; padding: 0; }}
QComboBox {{ min-height: 22px; }}
QComboBox[changed="true"] {{ background: {warning}; }}
QAbstractSpinBox {{ min-height: 20px; background: {card}; border: 1px solid {line};
    border-radius: 4px; padding: 1px 2px; }}
QAbstractSpinBox:focus {{ border-color: {accent}; }}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 16px; }}
QAbstractSpinBox::up-arrow {{ image: url("{icons}/up.svg"); }}
QAbstractSpinBox::down-arrow {{ image: url("{icons}/down.svg"); }}
QCheckBox::indicator:unchecked, QTreeView::indicator:unchecked {{ background: {card};
    border: 1px solid {soft}; }}
QCheckBox::indicator:checked, QTreeView::indicator:checked {{ background: {accent};
    border: 1px solid {accent}; image: url("{tick}"); }}
QTreeView::indicator:indeterminate {{ background: {selected}; border: 1px solid {accent}; }}
QTreeWidget::item {{ padding: 2px 12px 2px 0; }}
/* Its icons are black in either theme. */
QFileDialog QToolButton {{ background: #e9ebef; border-radius: 4px; padding: 2px; }}
QTableView, QListView#list {{ border: 1px solid {line}; border-radius: 4px; }}
QTableView#plain {{ border: none; }}
QTableView::item {{ padding: 3px 0; }}
QTableView#plain::item {{ padding: 0; }}
QTableView::item:selected {{ background: {selected}; color: {text}; }}
QListView#list::item {{ padding: 5px 4px; }}
QListView#list::item:selected {{ background: {selected}; color: {text}; }}
QHeaderView::section {{ background: {card}; color: {soft}; border: none;
    border-bottom: 1px solid {line}; padding: 5px 2px; }}
QListWidget#sidebar {{ background: {side}; border: none; font-size: 15px; padding: 8px;
    outline: none; }}
QListWidget#sidebar::item {{ padding: 9px 10px; border-radius: 5px; }}
QListWidget#sidebar::item:selected {{ background: {accent}; color: {on_accent}; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
QTabBar[flat="true"]::tab {{ background: transparent; color: {soft}; border: none;
    border-bottom: 2px solid transparent; padding: 2px 8px 4px; margin-bottom: 4px; }}
QTabBar[flat="true"]::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {grip}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {soft}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QSplitter::handle {{ background: transparent; }}
"""

_current = LIGHT


def colours() -> Colours:
    return _current


def choose(choice: str) -> None:
    preferences.remember("theme", choice)
    apply()


def apply() -> None:
    global _current
    choice = preferences.recall("theme", "system")
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = _current = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    palette, role = QPalette(QColor(c.card), QColor(c.window)), QPalette.ColorRole
    for colour, roles in (
        (
            c.text,
            (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText),
        ),
        (c.card, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.selected, (role.Highlight,)),
        (c.soft, (role.PlaceholderText,)),
        (c.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.soft))
    app.setPalette(palette)
    icons = (resources.ROOT / "icons").as_posix()
    tick = f"{icons}/tick-{'dark' if c is DARK else 'light'}.svg"
    app.setStyleSheet(_SHEET.format(**c._asdict(), icons=icons, tick=tick))
