"""Ratings collected elsewhere."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from backend.operations.answers import agreement_lines, agreement_of_file, import_answers
from ui.desktop.dialogs import choosing
from ui.desktop.jobs import describe
from ui.desktop.parts.basics import Choice, button, column, label, line_edit, row, say
from ui.desktop.parts.grid import Grid
from ui.desktop.workspace import Workspace
from workbench.results.agreement import LEVELS, Agreement


def ask_to_import(parent: QWidget, workspace: Workspace) -> None:
    def start(file: Path) -> None:
        workspace.jobs.start("Importing answers", import_answers(workspace.path, file))

    choosing.choose_file(parent, "Import answers collected elsewhere", choosing.TABLES, start)


class AgreementDialog(QDialog):
    """It needs no study."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Agreement between raters")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(600, 520)
        self.file = line_edit("Table", hint="With the columns item, rater and answer")
        self.level = Choice("Level", [(level.capitalize(), level) for level in LEVELS])
        self.order = line_edit("Order", hint="For a scale in words: poor, fair, good")
        self.figures, self._said = Grid("Agreement"), label(role="problem", wrap=True)
        self._said.hide()
        self._reading: Future[tuple[Agreement, list[str]]] | None = None
        self._poll = QTimer(self, interval=30)
        self._poll.timeout.connect(self._show)
        form = QFormLayout()
        browse = button(
            "Choose…",
            lambda: choosing.choose_file(self, "Choose a table", choosing.TABLES, self._take),
        )
        form.addRow("Table", row(self.file, browse, grow=self.file))
        form.addRow("Level of alpha", self.level)
        form.addRow("Order", self.order)
        foot = row(None, button("Close", self.reject))
        layout = column(form, self.figures, self._said, foot, grow=self.figures)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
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
        if self.file.text():
            order = self.order.text().split(",") if self.order.text().strip() else ()
            pool, file = ThreadPoolExecutor(1), Path(self.file.text()).expanduser()
            self._reading = pool.submit(agreement_of_file, file, self.level.value, order)
            pool.shutdown(wait=False)
            self._poll.start()

    def _show(self) -> None:
        if self._reading and self._reading.done():
            self._poll.stop()
            if error := self._reading.exception():
                lines, notices = [], [describe(error)]
            else:
                found, notices = self._reading.result()
                lines = agreement_lines(found, self.level.value)
            self.figures.fill(["Figure", "Value"], lines, numeric=(1,))
            say(self._said, "\n".join(notices))
