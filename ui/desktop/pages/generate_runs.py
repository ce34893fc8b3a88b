"""A run from the Generate page: its sample, a trial, a question if it is long, and measuring."""

from collections.abc import Callable
from functools import partial
from itertools import count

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
from ui.desktop.loader import ignore
from ui.desktop.pages.generate_orders import Choices, Order, Orders
from ui.desktop.workspace import Workspace

_LONG_SECONDS, _LARGE_BYTES = 120, 1e9  # beyond either, the user is asked


def _named(name: str, trial: Job) -> Job:
    outcome = yield from trial
    outcome.summary = f"{name}: {outcome.summary}"
    return outcome


class Runs(QObject):
    ended = Signal()  # a run, and not a trial
    stopped_changed = Signal()

    def __init__(
        self, page: QWidget, workspace: Workspace, then_measure: Callable[[], bool]
    ) -> None:
        super().__init__(page)
        self._page, self._workspace, self._then_measure = page, workspace, then_measure
        self._orders = Orders(workspace.path)
        self._running: dict[Task, Order] = {}
        self._trials: dict[Task, Order | None] = {}  # None if only the estimate is wanted
        self._next: dict[Task, Callable[[], object]] = {}  # what follows a trial that succeeds
        self._presses = count()
        workspace.jobs.ended.connect(self._follow)
        workspace.closing.connect(self._drop_cancelled)

    @property
    def stopped(self) -> list[Order]:
        return self._orders.stopped

    def estimate(self, choices: Choices, tell: operation.Tell) -> None:
        self._trials[self._trial(f"Timing {choices['system']}", choices, tell)] = None

    def start(self, choices: Choices, tell: operation.Tell, *, timed: bool) -> None:
        """The sample is drawn now, so that an import while the run waits does not change it."""

        def go(sample: list[int]) -> None:
            drawn = choices | {"sample": sample}
            self._place(Order(choices["system"], drawn, self._then_measure(), timed), tell)

        draw = partial(planning.sample, limit=choices["limit"], only=choices["only"])
        self._workspace.loader.load(f"sample {next(self._presses)}", draw, go)

    def resume(self, label: str, place: Choices, *, pay_again: bool) -> None:
        self._place(Order(label, place, self._then_measure()), ignore, pay_again)

    def start_stopped(self) -> None:
        for order in self.stopped.copy():
            self._place(order, ignore)

    def forget_stopped(self) -> None:
        self._orders.forget_stopped()
        self.stopped_changed.emit()

    def _place(self, order: Order, tell: operation.Tell, pay_again: bool = False) -> None:
        """A run that must wait is not asked about: by its turn, nobody may be there to answer."""
        ahead = {task for task in self._workspace.jobs.tasks if task.lane == MODEL_LANE}
        order.timed = order.timed and ahead <= self._trials.keys()
        self._orders.add(order)
        self.stopped_changed.emit()
        if not order.timed:
            self._run(order, tell, pay_again)
            return
        told: list[Estimate] = []

        def note(found: Estimate) -> None:
            told.append(found)
            tell(found)

        trial = self._trial(f"Timing {order.name} before its run", order.choices, note)
        trial.prelude = True
        self._trials[trial] = order
        self._next[trial] = lambda: self._ask_if_long(order, tell, told[0])

    def _trial(self, title: str, choices: Choices, tell: operation.Tell) -> Task:
        job = operation.generate(self._workspace.path, **choices, estimate_only=True, tell=tell)
        return self._workspace.jobs.start(title, _named(choices["system"], job), MODEL_LANE)

    def _ask_if_long(self, order: Order, tell: operation.Tell, found: Estimate) -> None:
        if (found.seconds or 0) < _LONG_SECONDS and found.size < _LARGE_BYTES and found.fits:
            self._run(order, tell)
            return
        advice = (
            "You can stop at any time and keep what is made: families finish whole. "
            "For a sample, cancel and lower Families."
        )
        facts = f"{order.name}: {found}"
        question = Question(self._page, "Start this run?", facts, advice, "Start")
        question.accepted.connect(lambda: self._run(order, tell))
        question.rejected.connect(lambda: self._orders.remove(order))
        question.open()

    def _run(self, order: Order, tell: operation.Tell, pay_again: bool = False) -> None:
        path, spend = self._workspace.path, asker(self._page)
        if order.timed:
            order.timed = False
            self._orders.save()
        if order.resumes:
            job = operation.resume(
                path, order.name, **order.choices, spend=spend, pay_again=pay_again
            )
        else:
            job = operation.generate(path, **order.choices, spend=spend, tell=tell)
        self._running[self._workspace.jobs.start(order.title, job, MODEL_LANE)] = order

    def _follow(self, task: Task) -> None:
        succeeded, step = task.outcome and not task.cancelled, self._next.pop(task, None)
        if order := self._trials.pop(task, None):
            if succeeded and step:
                step()
            else:
                self._orders.remove(order)
        elif order := self._running.pop(task, None):
            self._orders.remove(order)
            self.ended.emit()
            if succeeded and order.then_measure:
                place = order.choices
                device, *_ = place.get("devices", ["auto"])  # the user may be sparing the others
                where = Choice((), device, place.get("scheduler"))
                measuring.follow_run(self._workspace, order.name, where)

    def _drop_cancelled(self) -> None:
        for task, order in (*self._running.items(), *self._trials.items()):
            if order and task.cancelled:
                self._orders.remove(order)
