"""The right of the Generate page: each system's made, waiting and failed clips."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from backend.operations import generate as operation
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.pages.generate_orders import run_title
from ui.desktop.parts.basics import Action, button, column, label, row, shortened
from ui.desktop.parts.grid import Grid
from ui.desktop.workspace import Workspace
from workbench.store import payments, systems
from workbench.store.study import Study

_MOST_SEEDS = 6


class GenerateStatus(QWidget):
    resume_wanted = Signal(object, bool)  # a system, and whether to pay again

    def __init__(self, workspace: Workspace, onward: Action) -> None:
        super().__init__()
        self._workspace = workspace
        self._counts: list[systems.SystemCounts] = []
        self.table, self.failures = Grid("Clips by system"), Grid("Failed clips")
        self._none = label(role="soft")
        self._resume = button("Resume", lambda: self._ask_resume(False))
        self._pay_again = button("Pay again…", lambda: self._ask_resume(True))
        self._pay_again.setToolTip("Send again the paid requests whose answer was lost.")
        self._discard = button("Discard unfinished", self._start_discard)
        head = row(self._resume, self._pay_again, self._discard, None, button(*onward))
        layout = column(head, self._none, self.table, self.failures, grow=self.table)
        layout.setStretchFactor(self.table, 2)
        layout.setStretchFactor(self.failures, 1)
        self.setLayout(layout)
        self._show_failures(([], 0))
        self.table.itemSelectionChanged.connect(self.enable)

    def show_counts(self, found: list[systems.SystemCounts], dropped: dict[int, int]) -> None:
        before, self._counts = self._chosen(), found
        rows = [
            [
                c.system.title,
                ", ".join(map(str, c.seeds[:_MOST_SEEDS])) + "…" * (len(c.seeds) > _MOST_SEEDS),
                *(f"{n:,}" for n in (c.live, c.waiting, c.failed)),
                *[f"{dropped.get(c.system.id, 0):,}"] * bool(dropped),
            ]
            for c in found
        ]
        headings = [
            "System",
            "Seeds",
            "Made",
            "Waiting",
            "Failed",
            *["Audio dropped"] * bool(dropped),
        ]
        self.table.fill(headings, rows, numeric=(2, 3, 4, 5))
        self._none.setVisible(not found)
        same = [n for n, c in enumerate(found) if before and c.system.id == before.system.id]
        unfinished = [n for n, c in enumerate(found) if c.waiting or c.failed]
        has_finished = before and before.waiting + before.failed and not {*same} & {*unfinished}
        if places := (unfinished or same) if has_finished else (same or unfinished):
            self.table.selectRow(places[0])
        self.enable()

    def enable(self) -> None:
        chosen = self._chosen()
        busy = [task.title for task in self._workspace.jobs.tasks if task.lane == MODEL_LANE]
        advice = "A run's clips appear here." if busy else "Choose a system, and press Generate."
        self._none.setText(f"No clips yet. {advice}")
        unfinished = bool(chosen and chosen.waiting + chosen.failed)
        under_way = chosen and run_title(chosen.system.label) in busy
        self._resume.setEnabled(unfinished and not under_way)  # it queues behind the others
        for each in (self._discard, self._pay_again):
            each.setEnabled(unfinished and not busy)
        only_failed = bool(chosen and chosen.failed and not chosen.waiting)
        self._resume.setText("Retry failed" if only_failed else "Resume")
        system_id = chosen.system.id if chosen and chosen.failed else None

        def read(study: Study) -> tuple[list[tuple[int, str, str]], int]:
            if system_id is None:
                return [], 0
            return systems.failures(study, system_id), payments.unanswered(study, system_id)

        self._workspace.loader.load("failures", read, self._show_failures)

    def _show_failures(self, found: tuple[list[tuple[int, str, str]], int]) -> None:
        rows = [[f"{n:,}", shortened(text, 45), shortened(why)] for n, text, why in found[0]]
        self.failures.setVisible(bool(rows))
        self.failures.fill(["Failed", "Such as", "Why"], rows, stretch=2)
        self._pay_again.setVisible(bool(found[1]))

    def _chosen(self) -> systems.SystemCounts | None:
        place = self.table.currentRow()
        return self._counts[place] if 0 <= place < len(self._counts) else None

    def _ask_resume(self, pay_again: bool) -> None:
        if chosen := self._chosen():
            self.resume_wanted.emit(chosen.system, pay_again)

    def _start_discard(self) -> None:
        if chosen := self._chosen():
            job = operation.discard_unfinished(self._workspace.path, chosen.system.label)
            self._workspace.jobs.start(f"Discarding the plan of {chosen.system.label}", job)
