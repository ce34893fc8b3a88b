"""Writing negations."""

from PySide6.QtWidgets import QWidget

from backend.operations.negate import negate
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import number
from ui.desktop.workspace import Workspace


class NegateDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "A caption with one sound event gets 4 negations, and any other 15, in each wording. "
            "Prompts that exist are kept."
        )
        super().__init__(parent, workspace, "Negate captions", advice, "Negate")
        self.limit = number("Captions", 0, 0, 10**7, "All")
        self.variants = number("Wordings", 1, 1, 99)
        self.form.addRow("Captions", self.limit)
        self.form.addRow("Wordings of each", self.variants)

    def carry_out(self) -> None:
        job = negate(
            self.workspace.path, variants=self.variants.value(), limit=self.limit.value() or None
        )
        self.workspace.jobs.start("Writing negations", job)
