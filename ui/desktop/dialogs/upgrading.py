"""Waiting while a study of an older format is backed up and upgraded."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QProgressBar, QWidget

from ui.desktop.dialogs.dialog import Dialog
from ui.desktop.parts import background
from ui.desktop.parts.basics import label
from workbench.store.study import Study


class UpgradeDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        path: Path,
        upgraded: Callable[[], object],
        failed: Callable[[str], object],
    ) -> None:
        super().__init__(parent, "Upgrading the study")
        self.setMinimumWidth(480)
        words = (
            f"{path.name} was saved by an earlier Earmark. It is being backed up and brought to "
            "today's format, which can take minutes for a large study."
        )
        bar = QProgressBar(textVisible=False, maximum=0)
        bar.setAccessibleName("Upgrading")
        self.lay_out(label(words, wrap=True), bar)

        def show(_: None) -> None:
            self.accept()
            upgraded()

        def fail(problem: str) -> None:
            self.accept()
            failed(problem)

        background.ask(self, lambda: Study(path).close(), show, fail)

    def reject(self) -> None:
        """An upgrade is one transaction, with no point at which to stop."""
