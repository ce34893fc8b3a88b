"""What stays beside every family: pinned clips, files from disk and scratch prompts."""

from collections.abc import Collection, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from backend.operations.listening import Selection
from backend.operations.tiles import Pin, Tile
from backend.operations.wanted import add_scratch, generate_family
from ui.desktop.dialogs.spending import asker
from ui.desktop.jobs import Task
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store.notes import Side
from workbench.store.stops import Stop

_LANE = "listening"  # its own, or it would wait behind the run that it is to get ahead of
_MOST = 18


class Tray(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, page: QWidget) -> None:
        super().__init__(page)
        self._workspace, self._page = workspace, page
        self.pins: tuple[Pin, ...] = ()
        self.awaited: Pin | None = None  # to be played when it arrives
        self._making: dict[Task | None, Pin] = {}
        workspace.jobs.ended.connect(self._drop_unmade)

    def add(self, pins: Iterable[Pin]) -> None:
        wanted = tuple(dict.fromkeys([*self.pins, *pins]))
        if len(wanted) > _MOST:
            self._workspace.problem.emit(
                f"Listen holds {_MOST} pinned clips and files, so {len(wanted) - _MOST:,} were "
                "left out. Unpin some, or import the files into the study."
            )
        self.pins = wanted[:_MOST]
        self.changed.emit()

    def add_files(self, paths: Iterable[Path]) -> None:
        self.add(Pin("File", Side(file=str(path.resolve()))) for path in paths)

    def toggle(self, tile: Tile | None) -> None:
        gone = [
            p for p in self.pins if tile and (p == tile.pin or (p.side and p.side == tile.side))
        ]
        if gone:
            self._remove(gone)
        elif tile and tile.side:
            self.add([Pin(f"Pinned: {tile.title}", tile.side)])

    def clear(self) -> None:
        self._remove(self.pins)

    def _remove(self, gone: Collection[Pin]) -> None:
        self.pins = tuple(pin for pin in self.pins if pin not in gone)
        self.changed.emit()

    def scratch(self, text: str, like: Selection) -> bool:
        """Generate one clip with the system and the seed that are being heard."""
        if not (text.strip() and self._has_system(like)):
            return False
        if len(self.pins) == _MOST:  # or a clip would be made, and perhaps paid for, unheard
            self._workspace.problem.emit(f"Listen holds {_MOST} pinned clips. Unpin one with K.")
            return False
        try:
            family_id = add_scratch(self._workspace.study, text)
        except EarmarkError as error:
            self._workspace.problem.emit(str(error))
            return False
        seed = max(like.seed or 0, 0)
        task = self.generate(family_id, like._replace(seed=seed), "Generating the scratch prompt")
        self.awaited = Pin("Scratch", scratch=Stop(family_id, like.system, seed=seed))
        self._making[task] = self.awaited
        self.add([self.awaited])
        return True

    def generate(self, family_id: int, like: Selection, title: str) -> Task | None:
        if like.system and self._has_system(like):
            seeds = None if like.seed is None or like.seed < 0 else [like.seed]
            job = generate_family(
                self._workspace.path, family_id, like.system, seeds=seeds, spend=asker(self._page)
            )
            return self._workspace.jobs.start(title, job, _LANE)
        return None

    def _drop_unmade(self, task: Task) -> None:
        pin = self._making.pop(task, None)
        if pin and task.outcome is None:
            self._remove([pin])

    def _has_system(self, like: Selection) -> bool:
        if like.system is None:
            self._workspace.problem.emit(
                "There is no system to generate with. Choose a family that has clips, or start "
                "one on the Generate page."
            )
        return like.system is not None
