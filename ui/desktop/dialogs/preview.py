"""A dialog that shows how a table will be read before anything is added."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from ui.desktop.dialogs.choosing import TABLES, choose_file
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, label
from ui.desktop.parts.grid import Grid
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.tables.reader import read_table

ROWS_READ, ROWS_SHOWN = 20_000, 100

_NOTICES_SHOWN = 4


class Preview(NamedTuple):
    columns: list[str]
    chosen: dict[str, str]  # role -> the column that was read for it
    rows: list[list[str]]
    remarks: list[str]
    problem: str = ""


def _or_refusal(file: Path, read: Callable[[], Preview]) -> Preview:
    """A refused file still shows its own table if it has one, so that the user can choose."""
    try:
        return read()
    except EarmarkError as refusal:
        problem = str(refusal)
        try:
            table = read_table(file, most=ROWS_SHOWN)
        except EarmarkError:
            return Preview([], {}, [], [], problem)
        rows = [
            [*r.cells, *[""] * len(table.columns)][: len(table.columns)]
            for r in table.rows[:ROWS_SHOWN]
        ]
        return Preview(table.columns, {}, rows, [], problem)


class PreviewDialog(FormDialog):
    headings: tuple[str, ...]

    @classmethod
    def ask(cls, parent: QWidget, workspace: Workspace, title: str) -> None:
        choose_file(parent, title, TABLES, lambda file: cls(parent, workspace, file).open())

    def __init__(self, parent: QWidget, workspace: Workspace, file: Path) -> None:
        advice = f"This is how {file.name} will be read. Nothing is added until you press Import."
        super().__init__(parent, workspace, f"Import {file.name}", advice, "Import")
        self.file = file
        self.roles: dict[str, Choice] = {}
        self.grid, self.remarks = Grid("Preview"), label(wrap=True)
        self.body.addWidget(self.grid, 1)
        self.body.addWidget(self.remarks)
        self._asked = 0
        self.resize(900, 600)

    def role_choice(self, role: str, title: str) -> Choice:
        self.roles[role] = Choice(title, [("Automatic", None)])
        self.roles[role].setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.roles[role].activated.connect(self.preview)
        return self.roles[role]

    def reader(self) -> Callable[[], Preview]:
        raise NotImplementedError

    def preview(self) -> None:
        self._asked += 1
        asked, file, read = self._asked, self.file, self.reader()
        self.confirm.setEnabled(False)
        self.remarks.setText("Reading…")
        self.load(
            "preview",
            lambda _: _or_refusal(file, read),
            lambda found: self._show(found, asked),
        )

    def _show(self, preview: Preview, asked: int) -> None:
        if asked != self._asked:
            return  # asked again meanwhile
        for role, choice in self.roles.items():
            guess = None if choice.value else preview.chosen.get(role)
            automatic = f"Automatic: {guess}" if guess else "Automatic"
            choice.offer([(automatic, None), *((name, name) for name in preview.columns)])
        self.grid.fill(
            preview.columns if preview.problem else self.headings,
            preview.rows,
            stretch=int(len(preview.columns) > 1 or not preview.problem),
        )
        self.remarks.setText("\n".join(preview.remarks[:_NOTICES_SHOWN]))
        self.complain(preview.problem)
        self.confirm.setEnabled(not preview.problem)
        if asked == 1:
            self.confirm.setFocus()
