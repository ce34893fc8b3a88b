"""Exporting tables, the dataset and the report."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from backend.operations.dataset import export_dataset
from backend.operations.files import TABLES, export_tables
from ui.desktop.dialogs.choosing import choose_folder, folder_row
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, line_edit
from ui.desktop.workspace import Workspace
from ui.report.write import write_report
from workbench.errors import EarmarkError
from workbench.results.filter import Filter


def ask_for_report(parent: QWidget, workspace: Workspace, chosen: Filter | None = None) -> None:
    def write(folder: Path) -> None:
        job = write_report(workspace.path, folder / f"{workspace.path.stem}-report", chosen)
        workspace.jobs.start("Writing the report", job)

    choose_folder(parent, "Where should the report's folder go?", write)


def _named(field: QLineEdit) -> Path:
    if not field.text().strip():
        raise EarmarkError("Name the folder to export to.")
    return Path(field.text().strip()).expanduser()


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
        folder = _named(self.folder)
        job = export_tables(self.workspace.path, folder, self.tables.value, self.format.value)
        self.workspace.jobs.start("Exporting", job)


class DatasetDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "Writes the prompt set and its training pairs as a folder that Hugging Face datasets "
            "loads. Train and test are split by cluster, and no text is in both."
        )
        super().__init__(parent, workspace, "Export a dataset", advice, "Export")
        study = workspace.path.resolve()
        self.folder = line_edit("Folder", str(study.with_name(f"{study.stem}-dataset")))
        self.form.addRow("Folder", folder_row(self.folder, "Export to"))

    def carry_out(self) -> None:
        job = export_dataset(self.workspace.path, _named(self.folder))
        self.workspace.jobs.start("Exporting the dataset", job)
