"""The list of stops, whose rows are read from the study as they come into view.

The rows are Qt's own items. A Python model would be asked 200 questions for each repaint, and
would wait for the GIL each time while a job runs.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTableView

from backend.operations.listening_order import Listing, titles
from backend.operations.tiles import signed
from ui.desktop.parts.basics import tip
from ui.desktop.parts.grid import plain
from workbench.store.study import Study

_PAGE = 25


class StopTable(QTableView):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study, self._rows = study, QStandardItemModel(0, 2, self)
        self.listing = Listing([], {}, None, [])
        self._filled: set[int] = set()
        self.setAccessibleName("Captions and groups")
        self.setModel(self._rows)
        plain(self)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance("−0,000") + 12)
        self.verticalScrollBar().valueChanged.connect(lambda: self._fill())

    def show_listing(self, listing: Listing, place: int, *, steady: bool) -> None:
        """With `steady`, the current row stays where it is on the screen."""
        bar = self.verticalScrollBar()
        above = self.currentIndex().row() - bar.value()
        self.listing = listing._replace(stops=[])
        self._rows.setRowCount(0)
        self.listing, self._filled = listing, set()
        self._rows.setRowCount(len(listing.stops))
        self.setColumnHidden(1, listing.metric is None)
        # A row begins with its family, and that family's prompts differ at their end.
        of_prompts = any(stop.prompt_id for stop in listing.stops[:_PAGE])
        elide = Qt.TextElideMode
        self.setTextElideMode(elide.ElideMiddle if of_prompts else elide.ElideRight)
        self.updateGeometries()
        self.setCurrentIndex(self._rows.index(place, 0))
        if steady:
            bar.setValue(place - above)
        self._fill()

    def _fill(self) -> None:
        stops, values, metric, _ = self.listing
        top = self.verticalScrollBar().value()
        foot = top + self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        for page in set(range(top // _PAGE, foot // _PAGE + 1)) - self._filled:
            self._filled.add(page)
            held = stops[page * _PAGE : (page + 1) * _PAGE]
            for row, text in enumerate(titles(self._study, held), page * _PAGE):
                item, value = QStandardItem(text), values.get(stops[row].family_id)
                item.setToolTip(tip(text))
                self._rows.setItem(row, 0, item)
                if metric and value is not None:
                    self._rows.setItem(row, 1, QStandardItem(signed(value, metric.digits)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fill()
