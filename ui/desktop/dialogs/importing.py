"""Importing tables, with a preview of what will be read."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget
from shiboken6 import isValid

from backend.operations.captions import import_captions, import_recordings, skip_notices
from backend.operations.job import counted
from backend.operations.prompt_import import import_prompts
from ui.desktop.dialogs.choosing import TABLES, choose_file, choose_folder, folder_row
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import (
    Choice,
    column,
    holder,
    label,
    line_edit,
    say,
    tick_box,
)
from ui.desktop.parts.grid import Grid
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.tables.captions import read_captions
from workbench.tables.prompts import ROLES, read_prompts
from workbench.tables.reader import read_table

_ROWS_SHOWN = 100
_NOTICES_SHOWN = 4
_COMMAND_ADVICE = re.compile(r"(?<=\.) [^.]*--(text-)?column[^.]*\.")
_MAIN_ROLES = ("caption", "prompt", "type", "scope", "group", "kind", "position", "truth")


def captions(parent: QWidget, workspace: Workspace) -> None:
    choose_file(
        parent,
        "Import captions",
        TABLES,
        lambda file: CaptionsDialog(parent, workspace, file).open(),
    )


def prompts(parent: QWidget, workspace: Workspace) -> None:
    choose_file(
        parent, "Import prompts", TABLES, lambda file: PromptsDialog(parent, workspace, file).open()
    )


def recordings(parent: QWidget, workspace: Workspace) -> None:
    def start(folder: Path) -> None:
        workspace.jobs.start("Importing recordings", import_recordings(workspace.path, folder))

    choose_folder(parent, "Choose the folder of original recordings", start)


class _Preview(NamedTuple):
    columns: list[str]
    chosen: dict[str, str]  # role -> the column that was read for it
    rows: list[list[str]]
    remarks: list[str]
    problem: str = ""


def _preview_captions(file: Path, text_column: str | None) -> _Preview:
    table = read_captions(file, text_column)
    rows = [
        [str(r.line), r.text, ", ".join(r.source_ids), ", ".join(r.recordings)]
        for r in table.rows[:_ROWS_SHOWN]
    ]
    distinct = len({r.text for r in table.rows})
    size = f"{counted(len(table.rows), 'caption')}, {distinct:,} distinct."
    remarks = [size, *table.notices, *skip_notices(table.skipped)]
    return _Preview(table.columns, {"text": ", ".join(table.text_columns)}, rows, remarks)


def _preview_prompts(file: Path, columns: dict[str, str]) -> _Preview:
    table = read_prompts(file, columns)
    rows = [
        [
            n.caption or n.caption_id or "",
            n.prompt.text,
            n.prompt.type or n.prompt.kind,
            n.prompt.scope or "",
        ]
        for n in table.negations[:_ROWS_SHOWN]
    ]
    rows += [[g.name, text, g.kind, ""] for g in table.groups[:_ROWS_SHOWN] for text in g.texts]
    rows += [["", text, "free", ""] for text in table.free[:_ROWS_SHOWN]]
    size = (
        f"{counted(len(table.negations), 'prompt')} of captions, "
        f"{counted(len(table.groups), 'group')} and {counted(len(table.free), 'free prompt')}."
    )
    remarks = [size, *table.notices, *skip_notices(table.skipped)]
    return _Preview(table.columns, table.mapping, rows[:_ROWS_SHOWN], remarks)


def _or_refusal(file: Path, read: Callable[[], _Preview]) -> _Preview:
    """A refused file still shows its own table if it has one, so that the user can choose."""
    try:
        return read()
    except EarmarkError as refusal:
        problem = _COMMAND_ADVICE.sub(" Choose it above.", str(refusal))
        try:
            table = read_table(file)
        except EarmarkError:
            return _Preview([], {}, [], [], problem)
        rows = [
            [*r.cells, *[""] * len(table.columns)][: len(table.columns)]
            for r in table.rows[:_ROWS_SHOWN]
        ]
        return _Preview(table.columns, {}, rows, [], problem)


class _PreviewDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, file: Path, headings: list[str]
    ) -> None:
        advice = f"This is how {file.name} will be read. Nothing is added until you press Import."
        super().__init__(parent, workspace, f"Import {file.name}", advice, "Import")
        self.file, self._headings = file, headings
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

    def reader(self) -> Callable[[], _Preview]:
        raise NotImplementedError

    def preview(self) -> None:
        self._asked += 1
        asked, file, read = self._asked, self.file, self.reader()
        self.confirm.setEnabled(False)
        self.remarks.setText("Reading…")
        self.workspace.loader.load(
            "preview",
            lambda _: _or_refusal(file, read),
            lambda found: self._show(found, asked),
        )

    def _show(self, preview: _Preview, asked: int) -> None:
        if not isValid(self) or asked != self._asked:
            return  # closed, or asked again, meanwhile
        for role, choice in self.roles.items():
            guess = None if choice.value else preview.chosen.get(role)
            automatic = f"Automatic: {guess}" if guess else "Automatic"
            choice.offer([(automatic, None), *((name, name) for name in preview.columns)])
        self.grid.fill(
            preview.columns if preview.problem else self._headings,
            preview.rows,
            stretch=int(len(preview.columns) > 1 or not preview.problem),
        )
        self.remarks.setText("\n".join(preview.remarks[:_NOTICES_SHOWN]))
        say(self.problem, preview.problem)
        self.confirm.setEnabled(not preview.problem)
        if asked == 1:
            self.confirm.setFocus()


class CaptionsDialog(_PreviewDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, file: Path) -> None:
        super().__init__(parent, workspace, file, ["Line", "Caption", "Id", "Recording"])
        self.folder = line_edit("Recordings", hint="Optional: the folder of original recordings")
        self.form.addRow("Caption column", self.role_choice("text", "Caption column"))
        self.form.addRow("Recordings", folder_row(self.folder, "Recordings"))
        self.preview()

    def reader(self) -> Callable[[], _Preview]:
        file, chosen = self.file, self.roles["text"].value
        return lambda: _preview_captions(file, chosen)

    def carry_out(self) -> None:
        folder = self.folder.text().strip()
        job = import_captions(
            self.workspace.path,
            self.file,
            text_column=self.roles["text"].value,
            audio_dir=Path(folder).expanduser() if folder else None,
        )
        self.workspace.jobs.start("Importing captions", job)


class PromptsDialog(_PreviewDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, file: Path) -> None:
        super().__init__(parent, workspace, file, ["Caption or group", "Prompt", "Type", "Scope"])
        rest = holder(self._role_grid([role for role in ROLES if role not in _MAIN_ROLES]))
        more = tick_box("Show more roles, such as one column for each type", ticked=False)
        more.toggled.connect(rest.setVisible)
        rest.hide()
        self.form.addRow(column(self._role_grid(_MAIN_ROLES), more, rest))
        self.resize(1040, 640)
        self.preview()

    def _role_grid(self, roles: Sequence[str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for number, role in enumerate(roles):
            line, place = divmod(number, 4)
            title = role.replace("_", " ").capitalize()
            grid.addWidget(label(title), line, 2 * place)
            grid.addWidget(self.role_choice(role, title), line, 2 * place + 1)
            grid.setColumnStretch(2 * place + 1, 1)
        return grid

    def _columns(self) -> dict[str, str]:
        return {role: choice.value for role, choice in self.roles.items() if choice.value}

    def reader(self) -> Callable[[], _Preview]:
        file, columns = self.file, self._columns()
        return lambda: _preview_prompts(file, columns)

    def carry_out(self) -> None:
        job = import_prompts(self.workspace.path, self.file, columns=self._columns())
        self.workspace.jobs.start("Importing prompts", job)
