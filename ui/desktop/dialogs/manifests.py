"""The round trip for clips made elsewhere: a manifest goes out, and comes back with its files."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from PySide6.QtWidgets import QWidget

from backend.generation.recipe import parse_seeds
from backend.operations import audio_import, manifest
from backend.operations.captions import skip_notices
from backend.operations.job import counted, listed
from ui.desktop.dialogs.choosing import folder_row, typed_folder
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.dialogs.preview import ROWS_READ, ROWS_SHOWN, Preview, PreviewDialog
from ui.desktop.parts.basics import line_edit
from ui.desktop.parts.grid import Grid
from ui.desktop.parts.sample_fields import SampleFields
from ui.desktop.workspace import Workspace
from workbench.store.study import Study
from workbench.tables.manifest import read_manifest


def import_audio(parent: QWidget, workspace: Workspace) -> None:
    AudioDialog.ask(parent, workspace, "Choose the manifest that lists the audio")


def _preview(file: Path) -> Preview:
    table = read_manifest(file, most=ROWS_READ)
    absent = {row.file for row in table.rows if not audio_import.locate(file, row.file)}
    rows = [
        [
            row.system,
            row.prompt or row.prompt_id,
            "" if row.seed is None else str(row.seed),
            row.file,
            "no" if row.file in absent else "yes",
        ]
        for row in table.rows[:ROWS_SHOWN]
    ]
    by_system = [f"{name} ({n:,})" for name, n in Counter(r.system for r in table.rows).items()]
    remarks = [f"{counted(len(table.rows), 'clip')}: {listed(by_system)}."]
    if absent:
        remarks.append(f"{counted(len(absent), 'file')} cannot be found, and will be left out.")
    remarks += [*table.notices, *skip_notices(sorted(table.skipped + table.refused))]
    return Preview(["System", "Prompt"], {}, rows, remarks)


class AudioDialog(PreviewDialog):
    headings = ("System", "Prompt", "Seed", "File", "Found")

    def __init__(self, parent: QWidget, workspace: Workspace, file: Path) -> None:
        super().__init__(parent, workspace, file)
        self.preview()

    def reader(self) -> Callable[[], Preview]:
        file = self.file
        return lambda: _preview(file)

    def carry_out(self) -> None:
        job = audio_import.import_audio(self.workspace.path, self.file)
        self.workspace.jobs.start(f"Importing audio from {self.file.name}", job)


class ManifestDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "Lists the clips for your own generator to make. Save each under its file name, "
            "starting from the manifest's folder, and then choose Import audio."
        )
        super().__init__(parent, workspace, "Export a manifest", advice, "Export")
        self.system = line_edit("System name", "my-model")
        self.folder = line_edit("Save in", str(workspace.path.resolve().parent))
        self.form.addRow("System name", self.system)
        self.sample = SampleFields(self.form, self._preview)
        self.form.addRow("Save in", folder_row(self.folder, "Save the manifest in"))
        self.grid = Grid("Preview")
        self.body.addWidget(self.grid, 1)
        self.memory.keep(system=self.system, folder=self.folder)
        self.sample.keep_in(self.memory, workspace.study)
        self.system.textChanged.connect(self._preview)
        self.resize(900, 600)
        self._preview()

    def _preview(self) -> None:
        system, seeds, sample = self.system.text(), self.sample.seeds.text(), self.sample
        limit, only = min(sample.limit.value() or ROWS_SHOWN, ROWS_SHOWN), sample.only.value

        def read(study: Study) -> list[list[str]]:
            rows = manifest.rows(study, system.strip(), parse_seeds(seeds), limit, only)
            return [[row[0], row[2], str(row[4])] for row in islice(rows, ROWS_SHOWN)]

        self.load("manifest", read, self._show, lambda problem: self._show([], problem))

    def _show(self, rows: list[list[str]], problem: str = "") -> None:
        self.grid.fill(["File", "Prompt", "Seed"], rows, stretch=1)
        self.complain(problem)
        self.confirm.setEnabled(not problem)

    def carry_out(self) -> None:
        folder = typed_folder(self.folder, self.workspace.path)
        names = (folder / f"manifest{f'-{n}' * (n > 1)}.csv" for n in range(1, 10**6))
        target = next(name for name in names if not name.exists())
        job = manifest.export_manifest(
            self.workspace.path, target, self.system.text(), **self.sample.chosen()
        )
        self.workspace.jobs.start(f"Writing {target.name}", job, writes=target)
