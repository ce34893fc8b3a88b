"""The families to step through: searched, sorted by a measure, or handed over by another page."""

import time

from PySide6.QtCore import (
    QSignalBlocker,
    QTimer,
    Signal,
)
from PySide6.QtWidgets import QWidget

from backend.operations import listening_order
from backend.operations.listening_order import Listing, Order
from ui.desktop.listening.controls import key_button, key_choice
from ui.desktop.listening.stop_table import StopTable
from ui.desktop.parts.basics import column, line_edit, row
from ui.desktop.workspace import ListeningTarget, Workspace
from workbench.store.stops import Stop
from workbench.store.study import Study

_TYPING_MS = 200
_GROWTH_SECONDS = 2.0
_SHUFFLED = ("Shuffled order", None)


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
        self.table = StopTable(workspace.study)
        self.table.selectionModel().currentRowChanged.connect(lambda: self.moved.emit())
        order = row(self.sort, self.flip, grow=self.sort)
        order.setSpacing(4)
        layout = column(self.search, order, self.table, grow=self.table)
        layout.setSpacing(4)
        self.setLayout(layout)
        typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        typing.timeout.connect(self.refresh)
        self.search.textEdited.connect(lambda: typing.start())
        self.sort.currentIndexChanged.connect(lambda: self.refresh())

    @property
    def stops(self) -> list[Stop]:
        return self.table.listing.stops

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
            self.table.setCurrentIndex(self.table.model().index(self.place + by, 0))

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

        def read(study: Study) -> tuple[Listing, list[Stop] | None]:
            stops = given
            if target and target.stops is not None:
                stops = listening_order.read_stops(study, target.stops)
            return listening_order.listing(study, order, stops, also), stops

        def show(result: tuple[Listing, list[Stop] | None]) -> None:
            if target is self._target:
                found, self._given = result
                self._target, reordered = None, order[:3] != self._order[:3]
                self._order = order
                kept = None if target or reordered else self.current or current
                self._show(found, kept, target.family_id if target else None)

        self._loader.load("listing", read, show)

    def _show(self, found: Listing, kept: Stop | None, family_id: int | None) -> None:
        unsorted = _SHUFFLED if self._given is None else ("Order as given", None)
        self.sort.offer([unsorted, *((metric.label, metric.key) for metric in found.metrics)])
        self.flip.setVisible(found.metric is not None)
        if not kept or found[:3] != self.table.listing[:3]:
            places = (n for n, s in enumerate(found.stops) if s == kept or s.family_id == family_id)
            with QSignalBlocker(self):
                self.table.show_listing(found, next(places, 0), steady=kept is not None)
        self.listed.emit()
