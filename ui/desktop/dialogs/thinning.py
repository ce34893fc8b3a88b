"""Dropping measured audio."""

from PySide6.QtWidgets import QWidget

from backend.operations import thinning
from backend.operations.job import counted
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.jobs import MEASURE_LANE
from ui.desktop.parts.basics import button, label, number
from ui.desktop.workspace import Workspace
from workbench.store.audio import clip_count
from workbench.store.study import Study
from workbench.store.thinning import any_dropped


class ThinDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "Keep every measure, and the audio of only a sample of families. Original recordings, "
            "paid clips, clips in campaigns and clips with notes are always kept. "
            "Dropped audio cannot be heard or given a new measure until it is "
            "generated or imported again."
        )
        super().__init__(parent, workspace, "Drop measured audio", advice, "Drop the audio")
        self.keep = number("Families to keep", 100, 1, 10**7)
        self._count = label(wrap=True)
        self.form.addRow("Families to keep", self.keep)
        self.form.addRow(self._count)
        if any_dropped(workspace.study):
            again = button("Plan dropped clips again", lambda: self.attempt(self._plan_again))
            self.add_aside(again)
        self.memory.keep(families=self.keep)
        self.keep.valueChanged.connect(self._preview)
        self.keep.setFocus()
        self._preview()

    def _preview(self) -> None:
        keep = self.keep.value()

        def count(study: Study) -> tuple[int, int]:
            return keep, clip_count(study, thinning.droppable(study, keep))

        self.confirm.setEnabled(False)
        self._count.setText("Counting…")
        self.load("thin", count, self._show, self._count.setText)

    def _show(self, found: tuple[int, int]) -> None:
        keep, clips = found
        if keep == self.keep.value():
            self._count.setText(f"This drops the audio of {counted(clips, 'clip')}.")
            self.confirm.setEnabled(clips > 0)

    def _plan_again(self) -> None:
        job = thinning.plan_again(self.workspace.path)
        self.workspace.jobs.start("Planning dropped clips", job, MEASURE_LANE)

    def carry_out(self) -> None:
        job = thinning.thin(self.workspace.path, keep=self.keep.value())
        self.workspace.jobs.start("Dropping audio", job, MEASURE_LANE)
