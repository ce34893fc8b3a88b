"""What the pages of one open study share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from backend.operations.listening_order import Stops
from ui.desktop import preferences
from ui.desktop.jobs import Jobs, Task
from ui.desktop.keeper import Keeper
from ui.desktop.loader import Loader
from ui.desktop.transport import Transport
from workbench.store.study import Study

PAGES = ("Prompts", "Generate", "Listen", "Rate", "Results")

_GROWTH_SECONDS = 0.7


@dataclass(frozen=True)
class ListeningTarget:
    """One family, or a list of stops to step through.

    Each stop is a `Stop`, or a tuple in its order. A function is called off the GUI thread.
    """

    family_id: int | None = None
    stops: Stops | Callable[[Study], Stops] | None = None
    origin: str = ""  # where the stops came from, in a few words


class Workspace(QObject):
    changed = Signal()  # a job ended, or an edit was saved
    growing = Signal()  # a running job has stored more
    notice = Signal(str)
    problem = Signal(str)
    written = Signal(str, Path)  # a notice, and the file or folder that it is about
    opening_wanted = Signal(Path)  # in another program
    page_wanted = Signal(str)
    listening_wanted = Signal(ListeningTarget)
    generating_wanted = Signal(int)  # a family's id
    family_wanted = Signal(int)  # to be chosen on the Prompts page, when that next refreshes
    closing = Signal()  # the last chance to save

    def __init__(self, path: Path, parent: QObject, *, create: bool = False) -> None:
        if create and not path.exists():
            preferences.forget_study(path)
        # For the GUI thread's own short queries and edits. Anything longer goes to `loader`.
        study = Study(path, create=create)
        super().__init__(parent)
        self.study, self.path = study, path
        self.jobs, self.loader, self.transport = Jobs(self), Loader(path, self), Transport(self)
        self._keeper = Keeper(path, self)
        self._grown_at = 0.0
        self._keeper.failed.connect(self.problem)
        self.jobs.ticked.connect(self._note_growth)
        self.jobs.ended.connect(self._end)
        self.loader.failed.connect(self.problem)
        self.transport.failed.connect(self.problem)

    def _note_growth(self) -> None:
        if self.jobs.tasks and time.monotonic() - self._grown_at > _GROWTH_SECONDS:
            self._grown_at = time.monotonic()
            self.growing.emit()

    def _end(self, task: Task) -> None:
        if not task.watched:
            self._report(task)
        self._keeper.index()
        self.changed.emit()

    def _report(self, task: Task) -> None:
        if task.failed:
            self.problem.emit(task.told)
        elif task.outcome and task.writes:
            self.written.emit(task.told, task.writes)
        else:
            self.notice.emit(task.told)

    def close(self) -> None:
        self.closing.emit()
        self.transport.stop()
        self.loader.stop()  # or a read that ends during the wait could start a job
        if stopped := [t.title for t in self.jobs.tasks if not (t.cancelled or t.prelude)]:
            preferences.note_stopped(self.path, stopped)
        self.jobs.close()
        self.loader.close()
        self.transport.close()
        self.study.close()
        self._keeper.close()
