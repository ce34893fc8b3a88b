"""A run from the Generate page: its sample, a trial, a question if it is long, and measuring."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from backend.generation.estimate import Estimate
from backend.metrics.choice import Choice
from backend.operations import generate as operation
from backend.operations import planning
from backend.operations.job import Job
from ui.desktop import measuring
from ui.desktop.dialogs.dialog import Question
from ui.desktop.dialogs.spending import asker
from ui.desktop.jobs import MODEL_LANE, Task
from ui.desktop.workspace import Workspace

_LONG_SECONDS, _LARGE_BYTES = 120, 1e9  # beyond either, the user is asked

Choices = dict[str, Any]  # keywords of `generate`


class Runs(QObject):
    ended = Signal()  # a run, and not a trial

    def __init__(
        self, page: QWidget, workspace: Workspace, then_measure: Callable[[], bool]
    ) -> None:
        super().__init__(page)
        self._page, self._workspace, self._then_measure = page, workspace, then_measure
        self._next: dict[Task, Callable[[], object]] = {}  # what follows a task that succeeds
        self._running: set[Task] = set()
        self._presses = count()
        workspace.jobs.ended.connect(self._follow)

    def estimate(self, choices: Choices, tell: operation.Tell) -> None:
        self._trial(f"Timing {choices['system']}", choices, tell)

    def start(self, choices: Choices, tell: operation.Tell, *, timed: bool) -> None:
        """The sample is drawn now, so that an import while the run waits does not change it."""

        def go(sample: list[int]) -> None:
            drawn, told = choices | {"sample": sample}, list[Estimate]()

            def note(found: Estimate) -> None:
                told.append(found)
                tell(found)

            if timed:
                trial = self._trial(f"Generating with {choices['system']}", drawn, note)
                self._next[trial] = lambda: self._ask_if_long(drawn, tell, told[0])
            else:
                self._generate(drawn, tell)

        draw = partial(planning.sample, limit=choices["limit"], only=choices["only"])
        self._workspace.loader.load(f"sample {next(self._presses)}", draw, go)

    def resume(self, label: str, place: Choices, *, pay_again: bool) -> None:
        job = operation.resume(
            self._workspace.path, label, **place, spend=asker(self._page), pay_again=pay_again
        )
        self._run(label, job, place)

    def _trial(self, title: str, choices: Choices, tell: operation.Tell) -> Task:
        job = operation.generate(self._workspace.path, **choices, estimate_only=True, tell=tell)
        return self._workspace.jobs.start(title, job, MODEL_LANE)

    def _ask_if_long(self, choices: Choices, tell: operation.Tell, found: Estimate) -> None:
        if (found.seconds or 0) < _LONG_SECONDS and found.size < _LARGE_BYTES and found.fits:
            self._generate(choices, tell)
            return
        advice = (
            "You can stop at any time and keep what is made: families finish whole. "
            "For a sample, cancel and lower Families."
        )
        question = Question(self._page, "Start this run?", str(found), advice, "Start")
        question.accepted.connect(lambda: self._generate(choices, tell))
        question.open()

    def _generate(self, choices: Choices, tell: operation.Tell) -> None:
        job = operation.generate(
            self._workspace.path, **choices, spend=asker(self._page), tell=tell
        )
        self._run(choices["system"], job, choices)

    def _run(self, name: str, job: Job, place: Choices) -> None:
        task = self._workspace.jobs.start(f"Generating with {name}", job, MODEL_LANE)
        self._running.add(task)
        if self._then_measure():
            device, *_ = place.get("devices", ["auto"])  # the user may be sparing the others
            choice = Choice((), device, place.get("scheduler"))
            self._next[task] = partial(measuring.follow_run, self._workspace, choice)

    def _follow(self, task: Task) -> None:
        if task in self._running:
            self._running.remove(task)
            self.ended.emit()
        if (step := self._next.pop(task, None)) and task.outcome and not task.cancelled:
            step()
