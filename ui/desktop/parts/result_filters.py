"""The row of filters above the results."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ui.desktop.parts.basics import Choice, literal, row, tick_box, tip
from workbench.prompts.model import SCOPES, TYPES
from workbench.results.filter import Filter
from workbench.store.systems import System


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._labels: list[str] = []
        self._hidden: set[str] = set()  # so that a new system is shown as soon as it has clips
        self.systems, self._menu = QPushButton("All systems"), QMenu(self)
        self.systems.setProperty("menu", True)
        self.systems.setAccessibleName("Systems")
        self.systems.setMenu(self._menu)
        self.type = Choice("Negation type", [("All types", None), *((t.title(), t) for t in TYPES)])
        self.scope = Choice("Scope", [("All scopes", None), *((s.title(), s) for s in SCOPES)])
        self.events = Choice("Sound events", [("Any number of events", None)])
        self.shared = tick_box("Shared prompts only")
        self.shared.setToolTip(tip("Show the systems only on prompts that all of them have made."))
        self.rejected = tick_box("Without rejected prompts", ticked=False)
        self.rejected.setToolTip(tip("Leave out prompts that most of their raters found invalid."))
        choices, boxes = (self.type, self.scope, self.events), (self.shared, self.rejected)
        self.setLayout(row(self.systems, *choices, *boxes, None))
        for choice in choices:
            choice.currentIndexChanged.connect(self.changed)
        for box in boxes:
            box.toggled.connect(self.changed)

    @property
    def value(self) -> Filter:
        shown = tuple(each for each in self._labels if each not in self._hidden)
        return Filter(
            shown if len(shown) < len(self._labels) else (),
            self.type.value,
            self.scope.value,
            self.events.value,
            shared_only=self.shared.isChecked(),
            without_rejected=self.rejected.isChecked(),
        )

    def offer(self, systems: list[System], event_counts: list[int]) -> None:
        counts = [(f"{n} event{'s' * (n > 1)}", n) for n in event_counts]
        self.events.offer([("Any number of events", None), *counts])
        if self._labels != [system.label for system in systems]:
            self._labels = [system.label for system in systems]
            self._hidden &= set(self._labels)
            self._menu.clear()
            for system in systems:
                action = self._menu.addAction(literal(system.title))
                action.setCheckable(True)
                action.triggered.connect(lambda _=False, name=system.label: self.toggle(name))
            self._show_systems()

    def toggle(self, name: str) -> None:
        self._hidden ^= {name}
        self._show_systems()
        self.changed.emit()

    def _show_systems(self) -> None:
        if self._hidden == set(self._labels):
            self._hidden.clear()
        for action, name in zip(self._menu.actions(), self._labels, strict=True):
            action.setChecked(name not in self._hidden)
        shown, every = len(self._labels) - len(self._hidden), len(self._labels)
        self.systems.setText(f"{shown} of {every} systems" if self._hidden else "All systems")
