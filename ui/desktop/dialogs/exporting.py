"""Exporting tables, the dataset and the report."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from backend.operations.dataset import export_dataset
from backend.operations.files import TABLES, export_tables
from backend.operations.job import Job, Outcome
from ui.desktop import preferences
from ui.desktop.dialogs.choosing import folder_row, typed_folder
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, line_edit, number
from ui.desktop.workspace import Workspace
from ui.report.write import EXAMPLES, write_report
from workbench.results.filter import Filter


def _noted(report: Job, study: Path, page: Path) -> Job:
    """Says only where the report is, since the Results page shows the findings."""
    outcome = yield from report
    preferences.note_report(study, page)
    return Outcome(outcome.summary.partition("\n")[0])


class _FolderDialog(FormDialog):
    def _add_folder(self, suggestion: Path) -> None:
        self.folder = line_edit("Folder", str(suggestion))
        self.form.addRow("Folder", folder_row(self.folder, "Write to"))

    def _folder(self) -> Path:
        return typed_folder(self.folder, self.workspace.path)


def _beside(study: Path, what: str) -> Path:
    return study.resolve().with_name(f"{study.stem}-{what}")


class ReportDialog(_FolderDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, chosen: Filter | None = None) -> None:
        advice = "Writes a web page with playable examples, LaTeX and CSV tables, and figures."
        if chosen and chosen.described():
            advice += f" It is limited to {chosen.described()}."
        super().__init__(parent, workspace, "Write a report", advice, "Write")
        self._chosen, last = chosen, preferences.last_report(workspace.path)
        self._add_folder(last.parent if last else _beside(workspace.path, "report"))
        self.examples = number("Example grids", EXAMPLES, 0, 10_000)
        self.form.addRow("Example grids", self.examples)
        self.memory.keep(examples=self.examples)

    def carry_out(self) -> None:
        study, page = self.workspace.path, self._folder() / "index.html"
        job = write_report(study, page.parent, self._chosen, grids=self.examples.value())
        self.workspace.jobs.start("Writing the report", _noted(job, study, page), writes=page)


class ExportDialog(_FolderDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "The study's own rows: prompts, clips, measures and answers. Each table replaces "
            "any file of its name in the folder. A report has the results tables, as CSV and LaTeX."
        )
        super().__init__(parent, workspace, "Export data", advice, "Export")
        self.tables = Choice("Tables", [("Every table", TABLES), *((t, (t,)) for t in TABLES)])
        self.format = Choice(
            "Format", [("CSV, for spreadsheets", "csv"), ("JSON Lines, exact", "jsonl")]
        )
        self.form.addRow("Tables", self.tables)
        self.form.addRow("Format", self.format)
        self._add_folder(_beside(workspace.path, "tables"))
        self.memory.keep(folder=self.folder, format=self.format, tables=self.tables)

    def carry_out(self) -> None:
        folder = self._folder()
        job = export_tables(self.workspace.path, folder, self.tables.value, self.format.value)
        self.workspace.jobs.start("Exporting tables", job, writes=folder)


class DatasetDialog(_FolderDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "Writes the prompt set and its training pairs as a folder that Hugging Face datasets "
            "loads. Train and test are split by cluster, and no text is in both."
        )
        super().__init__(parent, workspace, "Export a dataset", advice, "Export")
        self._add_folder(_beside(workspace.path, "dataset"))
        self.memory.keep(folder=self.folder)

    def carry_out(self) -> None:
        folder = self._folder()
        job = export_dataset(self.workspace.path, folder)
        self.workspace.jobs.start("Exporting the dataset", job, writes=folder)
