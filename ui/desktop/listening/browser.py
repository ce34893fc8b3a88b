"""The families to step through: searched, sorted by a measure, or handed over by another page."""

import time
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from backend.operations import listening_order
from backend.operations.listening_order import Listing, Order
from backend.operations.tiles import signed
from ui.desktop.listening.controls import key_button, key_choice
from ui.desktop.parts.basics import column, line_edit, row, tip
from ui.desktop.workspace import ListeningTarget, Workspace
from workbench.store import prompts
from workbench.store.stops import Stop
from workbench.store.study import Study

Index = QModelIndex | QPersistentModelIndex

_PAGE = 100
_TYPING_MS = 200
_GROWTH_SECONDS = 2.0
_SHUFFLED = ("Shuffled order", None)
_TEXT, _TIP = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ToolTipRole.value


class _Model(QAbstractTableModel):
    def __init__(self, study: Study, parent: QWidget) -> None:
        super().__init__(parent)
        self.listing = Listing([], {}, None, [])
        self.page = lru_cache(maxsize=8)(
            lambda n: listening_order.titles(study, self.listing.stops[n * _PAGE : (n + 1) * _PAGE])
        )

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.listing.stops)

    def columnCount(self, parent: Index | None = None) -> int:
        return 2

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (_TEXT, _TIP):
            return None
        at, (stops, values, metric, _) = index.row(), self.listing
        if index.column() == 0:
            text = self.page(at // _PAGE)[at % _PAGE]
            return tip(text) if role == _TIP else text
        value = values.get(stops[at].family_id)
        return None if value is None or metric is None else signed(value, metric.digits)


class Browser(QWidget):
    moved = Signal()  # to another stop
    listed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._loader = workspace.loader
        self.origin = ""
        self._given: list[Stop] | None = None
        self._target: ListeningTarget | None = None  # until it has been listed
        self._also: int | None = None
        self.system: str | None = None
        self._order, self._read_at = Order(), 0.0
        self.search = line_edit("Search the families", hint="Search")
        self.search.setClearButtonEnabled(True)
        self.sort = key_choice("Order", "listen_sort", [_SHUFFLED])
        self.sort.setSizeAdjustPolicy(
            self.sort.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.sort.view().setMinimumWidth(300)
        self.flip = key_button("High", "listen_flip", self.reverse)
        self.flip.hide()
        self._highest_first = True
        self._model, self.table = _Model(workspace.study, self), QTableView()
        self._set_up_table()
        order = row(self.sort, self.flip, grow=self.sort)
        order.setSpacing(4)
        layout = column(self.search, order, self.table, grow=self.table)
        layout.setSpacing(4)
        self.setLayout(layout)
        typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        typing.timeout.connect(self.refresh)
        self.search.textEdited.connect(lambda: typing.start())
        self.sort.currentIndexChanged.connect(lambda: self.refresh())

    def _set_up_table(self) -> None:
        """A table, since a list view would ask Python about each of 60,000 rows."""
        table = self.table
        table.setAccessibleName("Captions and groups")
        table.setModel(self._model)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        table.verticalHeader().hide()
        table.horizontalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(1, self.fontMetrics().horizontalAdvance("−0,000") + 12)
        table.selectionModel().currentRowChanged.connect(lambda: self.moved.emit())

    @property
    def stops(self) -> list[Stop]:
        return self._model.listing.stops

    @property
    def place(self) -> int:
        return self.table.currentIndex().row()

    @property
    def current(self) -> Stop | None:
        return self.stops[self.place] if 0 <= self.place < len(self.stops) else None

    @property
    def is_narrowed(self) -> bool:
        return self._given is not None or bool(self.search.text().strip())

    def near(self) -> list[Stop]:
        places = (self.place + by for by in (1, 2, -1, 3))
        return [self.stops[place] for place in places if 0 <= place < len(self.stops)]

    def step(self, by: int) -> None:
        if 0 <= self.place + by < len(self.stops):
            self.table.setCurrentIndex(self._model.index(self.place + by, 0))

    def point_at(self, family_id: int) -> None:
        """Mark a family that was reached in another way, if it is listed. Emits nothing."""
        places = (n for n, stop in enumerate(self.stops) if stop.family_id == family_id)
        with QSignalBlocker(self):
            self.step(next(places, self.place) - self.place)

    def reverse(self) -> None:
        self._highest_first = not self._highest_first
        self.flip.setText("High" if self._highest_first else "Low")
        self.refresh()

    def follow_system(self, label: str | None) -> None:
        """Families are sorted by the values of the system that is chosen."""
        if label and label != self.system:
            self.system = label
            if self.sort.value:
                self.refresh()

    def reveal(self, target: ListeningTarget) -> None:
        """Takes effect with the next refresh."""
        self._target, self._given, self._also = target, None, target.family_id
        self.origin = target.origin
        self.search.clear()
        if target.stops is not None:
            with QSignalBlocker(self.sort):
                self.sort.choose(None)

    def show_all(self) -> None:
        current = self.current
        self.reveal(ListeningTarget(current.family_id if current else None))
        self.refresh()

    def grow(self) -> None:
        """A job has stored more. A list that is sorted or narrowed holds still meanwhile."""
        due = time.monotonic() - self._read_at > _GROWTH_SECONDS + len(self.stops) / 2000
        if not (self.sort.value or self.is_narrowed) and (due or not self.stops):
            self.refresh()

    def refresh(self) -> None:
        order = Order(self.search.text(), self.sort.value, self._highest_first, self.system)
        target, given, also, current = self._target, self._given, self._also, self.current
        self._read_at = time.monotonic()

        def read(study: Study) -> tuple[Listing, list[Stop] | None, int | None]:
            stops = given
            if target and target.stops is not None:
                stops = listening_order.read_stops(study, target.stops)
            found = listening_order.listing(study, order, stops, also)
            wanted = target.family_id if target else None
            if target and target.kind:
                ids = [stop.family_id for stop in found.stops]
                wanted = prompts.first_family_with(study, ids, target.kind, target.scope)
            return found, stops, wanted

        def show(result: tuple[Listing, list[Stop] | None, int | None]) -> None:
            if target is self._target:
                found, self._given, wanted = result
                self._target, reordered = None, order[:3] != self._order[:3]
                self._order = order
                kept = None if target or reordered else self.current or current
                self._show(found, kept, wanted)

        self._loader.load("listing", read, show)

    def _show(self, found: Listing, kept: Stop | None, family_id: int | None) -> None:
        before, scrolled = self._model.listing, self.table.verticalScrollBar().value()
        self.sort.offer([_SHUFFLED, *((metric.label, metric.key) for metric in found.metrics)])
        self.flip.setVisible(found.metric is not None)
        self.blockSignals(True)
        if found[:3] != before[:3] or not kept:
            self._model.page.cache_clear()
            was_at = self.place
            self._model.beginResetModel()
            self._model.listing = found
            self._model.endResetModel()
            self.table.setColumnHidden(1, found.metric is None)
            places = (n for n, s in enumerate(found.stops) if s == kept or s.family_id == family_id)
            self.table.setCurrentIndex(self._model.index(next(places, 0), 0))
            if kept:  # the row stays under the pointer
                self.table.verticalScrollBar().setValue(scrolled + self.place - was_at)
        self.blockSignals(False)
        self.listed.emit()
