"""One results table. A click on a figure, or Enter, asks for what is behind it."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.desktop.advice import reworded
from ui.desktop.parts.basics import Choice, column, label, row, say, shortened
from ui.desktop.parts.result_cells import Cells
from workbench.results.table import Estimate, Table

_SCROLL_BAR = 14


class TableCard(QWidget):
    chosen = Signal(object, str)  # a function that gives the Estimate, and what it is of

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self._title, self._note = label(role="large"), label(role="soft", wrap=True)
        self._shared = label(role="soft", wrap=True)
        self.facets, self.cells = Choice("Part of the table"), Cells()
        self.facets.setMaximumWidth(620)
        head = row(self._title, None, self.facets)
        self.setLayout(column(head, self._shared, self.cells, self._note, grow=self.cells))
        self.facets.currentIndexChanged.connect(lambda: self._fill(keep_place=True))
        self.cells.chosen.connect(self._choose)

    def show_table(self, table: Table) -> None:
        again, self.table = self.table is not None and self.table.key == table.key, table
        self._title.setText(table.title)
        self.cells.setAccessibleName(table.title)
        self.facets.offer((name, name) for name in table.facets())
        self.facets.setVisible(table.facet is not None)
        self._fill(keep_place=again)

    def _fill(self, *, keep_place: bool) -> None:
        assert self.table
        rows = self.table.facets()[self.facets.value]
        self.cells.fill(self.table.columns, rows, keep_place=keep_place)
        self._fold()
        cells = [cell for each in rows for cell in each.values() if isinstance(cell, Estimate)]
        hint = ["Click a blue figure for what is behind it."] * any(cell.evidence for cell in cells)
        reasons = dict.fromkeys(cell.why for cell in cells if cell.why)
        say(self._note, reworded(" ".join([self.table.note, *reasons, *hint])))

    def _fold(self) -> None:
        """Words that every row repeats stand once above a table that is too wide with them."""
        cells, model, said = self.cells, self.cells.shown, []
        for place in range(len(model.columns)):
            cells.showColumn(place)
        if cells.horizontalHeader().length() > self.width() - _SCROLL_BAR:
            for place, shown in enumerate(model.columns):
                words = (
                    {shown.parts(each.get(shown.key))[0] for each in model.rows}
                    if shown.digits is None
                    else ()
                )
                if len(words) == 1:
                    cells.hideColumn(place)
                    said.append(f"{shown.title}: {shortened(min(words), 80)}")
        say(self._shared, " · ".join(said))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def _choose(self, index: QModelIndex) -> None:
        assert self.table
        model = self.cells.shown
        if found := model.audible(index):
            cells = model.rows[index.row()]
            labels = [cells.get(each.key) for each in model.columns if each.digits is None][:3]
            parts = [self.table.title, *labels, model.columns[index.column()].title]
            self.chosen.emit(lambda: found, " · ".join(p for p in parts if isinstance(p, str)))
