"""Re-captioning clips, and importing re-captions."""

from PySide6.QtWidgets import QWidget

from backend.models import choosing
from backend.operations import recaption
from backend.operations.recaption_import import DEFAULT_NAME, import_recaptions
from ui.desktop.dialogs.choosing import TABLES, choose_file
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.dialogs.model_form import ModelForm
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.parts.basics import button, column, holder, line_edit, number, row, tick_box
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import systems


class RecaptionDialog(ModelForm):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = "A model describes each clip. Measure afterwards, to score what it said."
        super().__init__(parent, workspace, "Re-caption clips", advice, "Re-caption")
        self._add_model("Captioner", recaption.captioners(), recaption.DEFAULT_CAPTIONER)
        self.systems = {s.label: tick_box(s.title) for s in systems.generators(workspace.study)}
        self.limit = number("Families", 0, 0, 10**7, "All")
        if self.systems:
            self.form.addRow("Clips of", holder(column(*self.systems.values())))
        self.form.addRow("Families", self.limit)
        self._keep_model()
        self.memory.keep(families=self.limit, **{f"of {s}": b for s, b in self.systems.items()})

    def carry_out(self) -> None:
        labels = [name for name, box in self.systems.items() if box.isChecked()]
        if self.systems and not labels:
            raise EarmarkError("Tick the systems whose clips are to be described.")
        job = recaption.recaption(
            self.workspace.path,
            self._ready_name(),
            labels=labels,
            limit=self.limit.value() or None,
            device=self.device.value,
        )
        self.workspace.jobs.start(f"Re-captioning with {self.model.value.name}", job, MODEL_LANE)


class RecaptionImportDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "Each row has a recaption, and names its clip by clip_id, sha256 or file, or by "
            "system, prompt and seed."
        )
        super().__init__(parent, workspace, "Import re-captions", advice, "Import")
        self.file = line_edit("Table", hint="CSV, Excel or JSON Lines")
        self.captioner = line_edit("Captioner", hint=f"Its captioner column, or “{DEFAULT_NAME}”")
        self.text_column = line_edit("Text column", hint="recaption")
        self.form.addRow("Table", row(self.file, button("Choose…", self._choose), grow=self.file))
        self.form.addRow("Captioner", self.captioner)
        self.form.addRow("Text column", self.text_column)

    def _choose(self) -> None:
        choose_file(self, "Choose the re-captions", TABLES, lambda p: self.file.setText(str(p)))

    def carry_out(self) -> None:
        file = choosing.existing(self.file.text().strip()) if self.file.text().strip() else None
        if file is None or not file.is_file():
            raise EarmarkError("Choose the table that holds the re-captions.")
        job = import_recaptions(
            self.workspace.path,
            file,
            captioner=self.captioner.text(),
            text_column=self.text_column.text().strip() or None,
        )
        self.workspace.jobs.start(f"Importing re-captions from {file.name}", job)
