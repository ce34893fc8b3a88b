"""A list of families that reads its rows from the study a page at a time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListView

from ui.desktop import theme
from ui.desktop.parts.basics import tip
from workbench.prompts.model import KIND_TITLES
from workbench.store import families, prompts
from workbench.store.study import Study

_PAGE = 100


def _titled(study: Study, ids: Sequence[int]) -> list[tuple[families.Family, str]]:
    """A group's name says little, so its first prompt follows."""
    found = families.get_many(study, ids)
    members = prompts.of_families(study, [f.id for f in found if f.kind in KIND_TITLES])
    return [
        (f, f"{f.text} · {members[f.id][0].text}" if members.get(f.id) else f.text) for f in found
    ]


class _Model(QStringListModel):
    """Its blank strings only count the rows, which the view asks Qt for once for each row."""

    def __init__(self, study: Study, parent: QListView) -> None:
        super().__init__(parent)
        self.ids: list[int] = []
        self.page = lru_cache(maxsize=8)(
            lambda number: _titled(study, self.ids[number * _PAGE : (number + 1) * _PAGE])
        )

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> Any:
        family, title = self.page(index.row() // _PAGE)[index.row() % _PAGE]
        if role == Qt.ItemDataRole.DisplayRole:
            return title
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(title)
        if role == Qt.ItemDataRole.ForegroundRole and family.set_aside:
            return QColor(theme.colours().soft)
        return None


class FamilyList(QListView):
    chosen = Signal()

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.setObjectName("list")
        self.setAccessibleName("Captions and groups")
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model = _Model(study, self)
        self.setModel(self._model)
        self.selectionModel().currentChanged.connect(self.chosen)

    @property
    def ids(self) -> Sequence[int]:
        return self._model.ids

    @property
    def current(self) -> int | None:
        index = self.currentIndex()
        return self.ids[index.row()] if index.isValid() else None

    def show_ids(self, ids: list[int], wanted: int | None = None) -> None:
        """Keep the selection where possible, or move it to `wanted`. Emits nothing."""
        self._model.page.cache_clear()
        wanted = self.current if wanted is None else wanted
        place = self.currentIndex().row()
        if ids and wanted == self.current and ids == [*self.ids[:place], *self.ids[place + 1 :]]:
            wanted = ids[min(place, len(ids) - 1)]  # a correction took it out of the list
        scrolled, stays = self.verticalScrollBar().value(), wanted == self.current
        grown = ids[: len(self.ids)] == self.ids
        self.blockSignals(True)
        if ids != self.ids:
            self._model.ids = ids
            self._model.setStringList([""] * len(ids))
        if ids:
            self.setCurrentIndex(self._model.index(ids.index(wanted) if wanted in ids else 0))
        if grown and stays:
            self.executeDelayedItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        self.blockSignals(False)
        self.viewport().update()

    def step(self, by: int) -> None:
        place = self.currentIndex().row() + by
        if 0 <= place < len(self.ids):
            self.setCurrentIndex(self._model.index(place))
