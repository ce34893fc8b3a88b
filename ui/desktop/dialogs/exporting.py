"""Exporting tables, the dataset and the report."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from backend.operations.dataset import export_dataset
from backend.operations.files import TABLES, export_tables
from backend.operations.job import Job, Outcome
from ui.desktop.dialogs.choosing import folder_row
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, line_edit, number
from ui.desktop.workspace import Workspace
from ui.report.write import EXAMPLES, write_report
from workbench.errors import EarmarkError
from workbench.results.filter import Filter


def _named(field: QLineEdit) -> Path:
    if not field.text().strip():
        raise EarmarkError("Name the folder to export to.")
    return Path(field.text().strip()).expanduser()


def _briefly(report: Job) -> Job:
    """Says only where the report is, since the Results page shows the findings."""
    outcome = yield from report
    return Outcome(outcome.summary.partition("\n")[0])


def ask_for_report(parent: QWidget, workspace: Workspace, chosen: Filter | None = None) -> None:
    ReportDialog(parent, workspace, chosen or Filter()).open()


class ReportDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, chosen: Filter) -> None:
        advice = "Writes a web page with playable examples, LaTeX and CSV tables, and figures."
        if chosen.described():
            advice += f" It is limited to {chosen.described()}."
        super().__init__(parent, workspace, "Write a report", advice, "Write")
        self._chosen, study = chosen, workspace.path.resolve()
        self.folder = line_edit("Folder", str(study.with_name(f"{study.stem}-report")))
        self.examples = number("Example grids", EXAMPLES, 0, 10_000)
        self.form.addRow("Folder", folder_row(self.folder, "Write the report to"))
        self.form.addRow("Example grids", self.examples)

    def carry_out(self) -> None:
        folder, grids = _named(self.folder), self.examples.value()
        job = write_report(self.workspace.path, folder, self._chosen, grids=grids)
        self.workspace.jobs.start("Writing the report", _briefly(job))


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
