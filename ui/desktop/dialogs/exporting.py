"""Exporting tables and the report."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from backend.operations.files import TABLES, export_tables
from ui.desktop.dialogs.choosing import choose_folder, folder_row
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, line_edit
from ui.desktop.workspace import Workspace
from ui.report.write import write_report
from workbench.errors import EarmarkError


def ask_for_report(parent: QWidget, workspace: Workspace) -> None:
    def write(folder: Path) -> None:
        job = write_report(workspace.path, folder / f"{workspace.path.stem}-report")
        workspace.jobs.start("Writing the report", job)

    choose_folder(parent, "Where should the report's folder go?", write)


class ExportDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = "Each table becomes one file, which replaces any file of its name in the folder."
        super().__init__(parent, workspace, "Export tables", advice, "Export")
        study = workspace.path.resolve()
        self.tables = Choice("Tables", [("Every table", TABLES), *((t, (t,)) for t in TABLES)])
        self.format = Choice(
            "Format", [("CSV, for spreadsheets", "csv"), ("JSON Lines, exact", "jsonl")]
        )
        self.folder = line_edit("Folder", str(study.with_name(f"{study.stem}-tables")))
        self.form.addRow("Tables", self.tables)
        self.form.addRow("Format", self.format)
        self.form.addRow("Folder", folder_row(self.folder, "Export to"))

    def carry_out(self) -> None:
        if not self.folder.text().strip():
            raise EarmarkError("Name the folder to export to.")
        folder = Path(self.folder.text().strip()).expanduser()
        job = export_tables(self.workspace.path, folder, self.tables.value, self.format.value)
        self.workspace.jobs.start("Exporting", job)
