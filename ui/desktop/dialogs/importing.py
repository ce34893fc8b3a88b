"""Importing tables, with a preview of what will be read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QWidget

from backend.operations.captions import import_captions, import_recordings, skip_notices
from backend.operations.job import counted
from backend.operations.prompt_import import import_prompts
from ui.desktop.dialogs.choosing import choose_folder, folder_row, typed_path
from ui.desktop.dialogs.preview import ROWS_READ, ROWS_SHOWN, Preview, PreviewDialog
from ui.desktop.parts.basics import column, holder, label, line_edit, tick_box
from ui.desktop.workspace import Workspace
from workbench.tables.captions import read_captions
from workbench.tables.prompts import ROLES, read_prompts

_MAIN_ROLES = ("caption", "prompt", "type", "scope", "group", "kind", "position", "truth")


def captions(parent: QWidget, workspace: Workspace) -> None:
    CaptionsDialog.ask(parent, workspace, "Import captions")


def prompts(parent: QWidget, workspace: Workspace) -> None:
    PromptsDialog.ask(parent, workspace, "Import prompts")


def recordings(parent: QWidget, workspace: Workspace) -> None:
    title = "Choose the folder of original recordings"
    choose_folder(parent, title, partial(take_recordings, workspace))


def take_recordings(workspace: Workspace, folder: Path) -> None:
    workspace.jobs.start(
        f"Importing recordings from {folder.name}", import_recordings(workspace.path, folder)
    )


def _preview_captions(file: Path, text_column: str | None) -> Preview:
    table = read_captions(file, text_column, most=ROWS_READ)
    rows = [
        [str(r.line), r.text, ", ".join(r.source_ids), ", ".join(r.recordings)]
        for r in table.rows[:ROWS_SHOWN]
    ]
    size = f"{counted(len(table.rows), 'caption')}, {table.distinct:,} distinct."
    remarks = [size, *table.notices, *skip_notices(table.skipped)]
    return Preview(table.columns, {"text": ", ".join(table.text_columns)}, rows, remarks)


def _preview_prompts(file: Path, columns: dict[str, str]) -> Preview:
    table = read_prompts(file, columns, most=ROWS_READ)
    rows = [
        [
            n.caption or n.caption_id or "",
            n.prompt.text,
            n.prompt.type or n.prompt.kind,
            n.prompt.scope or "",
        ]
        for n in table.negations[:ROWS_SHOWN]
    ]
    rows += [[g.name, text, g.kind, ""] for g in table.groups[:ROWS_SHOWN] for text in g.texts]
    rows += [["", text, "free", ""] for text in table.free[:ROWS_SHOWN]]
    size = (
        f"{counted(len(table.negations), 'prompt')} of captions, "
        f"{counted(len(table.groups), 'group')} and {counted(len(table.free), 'free prompt')}."
    )
    remarks = [size, *table.notices, *skip_notices(table.skipped)]
    return Preview(table.columns, table.mapping, rows[:ROWS_SHOWN], remarks)


class CaptionsDialog(PreviewDialog):
    headings = ("Line", "Caption", "Id", "Recording")

    def __init__(self, parent: QWidget, workspace: Workspace, file: Path) -> None:
        super().__init__(parent, workspace, file)
        self.folder = line_edit("Recordings", hint="Optional: the folder of original recordings")
        self.form.addRow("Caption column", self.role_choice("text", "Caption column"))
        self.form.addRow("Recordings", folder_row(self.folder, "Recordings"))
        self.preview()

    def reader(self) -> Callable[[], Preview]:
        file, chosen = self.file, self.roles["text"].value
        return lambda: _preview_captions(file, chosen)

    def carry_out(self) -> None:
        job = import_captions(
            self.workspace.path,
            self.file,
            text_column=self.roles["text"].value,
            audio_dir=typed_path(self.folder) if self.folder.text().strip() else None,
        )
        self.workspace.jobs.start(f"Importing captions from {self.file.name}", job)


class PromptsDialog(PreviewDialog):
    headings = ("Caption or group", "Prompt", "Type", "Scope")

    def __init__(self, parent: QWidget, workspace: Workspace, file: Path) -> None:
        super().__init__(parent, workspace, file)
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

    def reader(self) -> Callable[[], Preview]:
        file, columns = self.file, self._columns()
        return lambda: _preview_prompts(file, columns)

    def carry_out(self) -> None:
        job = import_prompts(self.workspace.path, self.file, columns=self._columns())
        self.workspace.jobs.start(f"Importing prompts from {self.file.name}", job)
