"""A form that can install the model which it lacks."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from backend.models import install
from backend.models.entries import Listed
from backend.operations.machine import install_model
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.jobs import MODEL_LANE, Task
from ui.desktop.parts.basics import button
from workbench.errors import EarmarkError


def marked(model: Listed) -> str:
    """What follows its name in a list."""
    return " · installed" * install.status(model).installed


class InstallingDialog(FormDialog):
    def _offer_install(self) -> None:
        self._installing: Task | None = None
        self.install = button("Install", self._start_install)
        self.workspace.jobs.ended.connect(self._note_end)

    def _wanted(self) -> tuple[str, bool]:
        """The model's name, and whether its weights are wanted too."""
        raise NotImplementedError

    def _fit(self) -> None:
        raise NotImplementedError

    def _fit_install(self, installed: bool) -> None:
        self.install.setVisible(not installed)
        self.install.setEnabled(self._installing is None)
        self.complain("")
        QTimer.singleShot(0, self, self._fit_height)  # once the layout has taken the rows in

    def _fit_height(self) -> None:
        layout = self.layout()
        assert isinstance(layout, QLayout)
        layout.activate()
        self.resize(self.width(), layout.totalHeightForWidth(self.width()))

    def _start_install(self) -> None:
        name, weights = self._wanted()
        job = install_model(name, weights=weights)
        self._installing = self.workspace.jobs.start(f"Installing {name}", job, MODEL_LANE)
        self.watch(self._installing)
        self._fit()

    def _note_end(self, task: Task) -> None:
        if task is self._installing:
            self._installing = None
            self._fit()
            self.complain(task.error or "")

    def _require(self, name: str, installed: bool) -> None:
        """A model that is being installed will do, since its job is ahead in the lane."""
        if not (self._installing or installed):
            raise EarmarkError(f"{name} is not installed. Press Install first.")
