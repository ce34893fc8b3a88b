"""Ratings collected elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from backend.operations.answers import agreement_lines, agreement_of_file, import_answers
from ui.desktop.dialogs import choosing
from ui.desktop.dialogs.dialog import Dialog
from ui.desktop.parts import background
from ui.desktop.parts.basics import Choice, button, form_layout, line_edit, row
from ui.desktop.parts.grid import Grid
from ui.desktop.workspace import Workspace
from workbench.results.agreement import LEVELS


def ask_to_import(parent: QWidget, workspace: Workspace) -> None:
    def start(file: Path) -> None:
        workspace.jobs.start(
            f"Importing answers from {file.name}", import_answers(workspace.path, file)
        )

    choosing.choose_file(parent, "Import answers collected elsewhere", choosing.TABLES, start)


class AgreementDialog(Dialog):
    """It needs no study."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Agreement between raters")
        self.resize(600, 520)
        self.file = line_edit("Table", hint="With the columns item, rater and answer")
        self.level = Choice("Level", [(level.capitalize(), level) for level in LEVELS])
        self.order = line_edit("Order", hint="For a scale in words: poor, fair, good")
        self.figures, self._asked = Grid("Agreement"), 0
        form = form_layout()
        browse = button(
            "Choose…",
            lambda: choosing.choose_file(self, "Choose a table", choosing.TABLES, self._take),
        )
        form.addRow("Table", row(self.file, browse, grow=self.file))
        form.addRow("Level of alpha", self.level)
        form.addRow("Order", self.order)
        foot = row(None, button("Close", self.reject))
        self.lay_out(form, self.figures, self.problem, foot, grow=self.figures)
        for signal in (
            self.file.editingFinished,
            self.order.editingFinished,
            self.level.currentIndexChanged,
        ):
            signal.connect(self._read)

    def _take(self, path: Path) -> None:
        self.file.setText(str(path))
        self._read()

    def _read(self) -> None:
        if not self.file.text().strip():
            return
        self._asked += 1
        asked, file, level = self._asked, choosing.typed_path(self.file), self.level.value
        order = self.order.text().split(",") if self.order.text().strip() else ()

        def show(lines: Sequence[Sequence[str]], notices: list[str]) -> None:
            if asked == self._asked:
                self.figures.fill(["Figure", "Value"], lines, numeric=(1,))
                self.complain("\n".join(notices))

        background.ask(
            self,
            lambda: agreement_of_file(file, level, order),
            lambda found: show(agreement_lines(found[0], level), found[1]),
            lambda problem: show([], [problem]),
        )
