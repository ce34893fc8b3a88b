"""A read-only table of a few rows of text."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
)

from ui.desktop.parts.basics import tip

_ROWS = QTableView.SelectionBehavior.SelectRows
_PADDING = 10
_NARROWEST_STRETCH = 110


def plain(table: QTableView, selects: QTableView.SelectionBehavior = _ROWS) -> None:
    """Every table is only read, and has no lines or row numbers."""
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(selects)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.horizontalHeader().setHighlightSections(False)


def stripe(table: QTableView) -> None:
    """The look and the scrolling of a table of figures."""
    table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    table.setAlternatingRowColors(True)


class Grid(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        plain(self)
        stripe(self)
        self.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + _PADDING)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._shown: list[list[str]] = []
        self._stretch = 0

    def fill(
        self,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        *,
        stretch: int = 0,
        numeric: Collection[int] = (),
    ) -> None:
        """Column `stretch` takes the spare width and wraps. The selected row stays selected."""
        shown = [list(headings), *map(list, rows)]
        if shown == self._shown:
            return
        self._shown, self._stretch = shown, stretch
        self.setColumnCount(len(headings))
        self.setRowCount(len(rows))
        for number, texts in enumerate(shown):
            for place, text in enumerate(texts):
                item = QTableWidgetItem(text)
                side = (
                    Qt.AlignmentFlag.AlignRight if place in numeric else Qt.AlignmentFlag.AlignLeft
                )
                item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                if number:
                    item.setToolTip(tip(text) if len(text) > 60 else "")
                    self.setItem(number - 1, place, item)
                else:
                    self.setHorizontalHeaderItem(place, item)
        self._fit()

    def _fit(self) -> None:
        if not self.columnCount():
            return
        taken = 0
        for place in range(self.columnCount()):
            if place != self._stretch:
                lines = (line for texts in self._shown for line in texts[place].splitlines())
                widest = max(map(self.fontMetrics().horizontalAdvance, lines), default=0)
                self.setColumnWidth(place, min(widest, 320) + 2 * _PADDING)
                taken += self.columnWidth(place)
        self.setColumnWidth(self._stretch, max(self.viewport().width() - taken, _NARROWEST_STRETCH))
        self.resizeRowsToContents()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.currentRow() >= 0:
            cells = self._shown[self.currentRow() + 1]
            QGuiApplication.clipboard().setText("\t".join(" ".join(c.split()) for c in cells))
        else:
            super().keyPressEvent(event)
