"""Runs jobs in worker threads, one at a time in each lane."""

import threading
import time
from collections import deque
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from backend import log
from backend.operations.job import Job, Outcome, Progress, explain
from ui.desktop.advice import reworded
from ui.desktop.parts.basics import shortened
from ui.desktop.parts.waiting import wait_for

MODEL_LANE, MEASURE_LANE, FILE_LANE = "model", "measure", "files"

_POLL_MS = 100
_RATE_SECONDS = 30
_MOST_LETTERS = 80
_STOPPING = (
    "Waiting for work under way to stop, so that what it has made is saved. With a paid service "
    "or a cluster, that can take half a minute."
)


def describe(error: BaseException) -> str:
    log.record(error)
    return reworded(explain(error))


class Task:
    """One job. Its thread writes the plain fields, and the GUI thread reads them."""

    def __init__(self, title: str, job: Job, lane: str, also: str, writes: Path | None) -> None:
        self.title, self.lane, self.writes = title, lane, writes
        self.number = 1  # tells it from other jobs of its title
        self.holds = {lane, also or lane}
        self.progress = Progress("Waiting for an earlier job to end")
        self.outcome: Outcome | None = None
        self.error: str | None = None
        self.cancelled = self.watched = False
        self.prelude = False  # to a run, which is named in its place if the study closes
        self.thread = threading.Thread(target=self._run, args=(job,), name=title)
        self._may_run = threading.Event()
        self._may_run.set()
        self._marks: deque[tuple[float, Progress]] = deque()

    @property
    def name(self) -> str:
        return shortened(self.title, _MOST_LETTERS) + f" ({self.number})" * (self.number > 1)

    @property
    def paused(self) -> bool:
        return not self._may_run.is_set()

    @property
    def failed(self) -> bool:
        return bool(self.error or (self.outcome and self.outcome.failed))

    @property
    def told(self) -> str:
        """What to say now that it has ended."""
        if self.outcome:
            return reworded("\n".join([self.outcome.summary, *self.outcome.notices]))
        return self.error or f"Cancelled: {self.name}. Finished work is saved."

    def toggle_pause(self) -> None:
        self._marks.clear()
        if self.paused:
            self._may_run.set()
        else:
            self._may_run.clear()

    def cancel(self) -> None:
        self.cancelled = True
        self._may_run.set()

    def _run(self, job: Job) -> None:
        try:
            with closing(job):
                while self._may_run.wait() and not self.cancelled:
                    self.progress = next(job)
        except StopIteration as end:
            self.outcome = end.value
        except Exception as error:
            self.error = describe(error)

    def rate(self) -> float | None:
        """Units a second over the recent steps of this stage."""
        now, progress, marks = time.monotonic(), self.progress, self._marks
        if marks and (marks[-1][1].stage, marks[-1][1].total) != (progress.stage, progress.total):
            marks.clear()
        if not marks or marks[-1][1].done != progress.done:
            marks.append((now, progress))
        while len(marks) > 2 and now - marks[0][0] > _RATE_SECONDS:
            marks.popleft()
        seconds, done = marks[-1][0] - marks[0][0], marks[-1][1].done - marks[0][1].done
        return done / seconds if seconds > 0.5 and done > 0 else None


class Jobs(QObject):
    added = Signal(object)
    ticked = Signal()
    ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks: list[Task] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def start(
        self,
        title: str,
        job: Job,
        lane: str = FILE_LANE,
        *,
        also: str = "",
        writes: Path | None = None,
    ) -> Task:
        """It queues in `lane`, and needs `also` free too. What it `writes` can be opened."""
        task = Task(title, job, lane, also, writes)
        task.number += max((t.number for t in self.tasks if t.title == title), default=0)
        self.tasks.append(task)
        self.added.emit(task)
        self._timer.start()
        self._start_due()
        return task

    def _start_due(self) -> None:
        held = {lane for task in self.tasks if task.thread.ident for lane in task.holds}
        for task in (task for task in self.tasks if task.thread.ident is None):
            if task.cancelled or held.isdisjoint(task.holds):
                task.thread.start()
                held |= task.holds
            held.add(task.lane)  # no later job of its lane may overtake it

    def _poll(self) -> None:
        for task in [t for t in self.tasks if t.thread.ident and not t.thread.is_alive()]:
            self.tasks.remove(task)
            self.ended.emit(task)
        self._start_due()
        self.ticked.emit()
        if not self.tasks:
            self._timer.stop()

    def close(self) -> None:
        """Cancel everything, and wait until each job has let go of the study."""
        self._timer.stop()
        for task in self.tasks:
            task.cancel()
        wait_for(self, _STOPPING, self._join)
        self.tasks.clear()

    def _join(self) -> None:
        for task in self.tasks:
            if task.thread.ident:
                task.thread.join()
