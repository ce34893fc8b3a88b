"""Renaming a campaign."""

from PySide6.QtWidgets import QWidget

from backend.operations.campaigns import rename_campaign
from backend.operations.job import finish
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import line_edit
from ui.desktop.workspace import Workspace


class RenameDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, present: str) -> None:
        advice = (
            "Its items and answers stay as they are. Packs and tables of answers that come back "
            "under the old name still go to it, so no other campaign can take that name."
        )
        super().__init__(parent, workspace, "Rename the campaign", advice, "Rename")
        self._present, self.name = present, line_edit("New name", present)
        self.form.addRow("New name", self.name)
        self.name.selectAll()
        self.name.setFocus()

    def carry_out(self) -> None:
        """One row changes, so it need not wait behind a long import."""
        outcome = finish(rename_campaign(self.workspace.path, self._present, self.name.text()))
        self.workspace.notice.emit(outcome.summary)
