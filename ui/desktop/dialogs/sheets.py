"""Reference sheets: the keys, and the state of this machine."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QWidget

from backend.operations.machine import examine
from backend.version import VERSION
from ui.desktop import shortcuts
from ui.desktop.parts.basics import button, column, row
from ui.desktop.parts.grid import Grid


def _show(parent: QWidget, title: str, headings: list[str], rows: Sequence[Sequence[str]]) -> None:
    sheet, grid = QDialog(parent), Grid(title)
    sheet.setWindowTitle(title)
    sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    grid.fill(headings, rows, stretch=2)
    layout = column(grid, row(None, button("Close", sheet.accept)))
    layout.setContentsMargins(16, 16, 16, 16)
    sheet.setLayout(layout)
    sheet.resize(680, 520)
    sheet.open()


def show_keys(parent: QWidget) -> None:
    rows = [
        [entry.place, shortcuts.spelled(entry), entry.does] for entry in shortcuts.KEYS.values()
    ]
    for action in parent.findChildren(QAction):
        if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            rows.append(["Menus", keys, action.iconText()])
    _show(parent, "Keyboard shortcuts", ["Where", "Keys", "What they do"], rows)


def show_machine(parent: QWidget) -> None:
    rows = [[subject, "ok" if ok else "missing", detail] for subject, ok, detail in examine()]
    _show(parent, f"Earmark {VERSION} on this machine", ["Part", "State", "Detail"], rows)
