"""A dialog whose refusals appear inside it, so that nothing typed is lost."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QWidget

from ui.desktop.dialogs.dialog import Dialog
from ui.desktop.parts.basics import button, column, label
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError


class FormDialog(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, advice: str, verb: str
    ) -> None:
        super().__init__(parent, title)
        self.workspace = workspace
        self.setMinimumWidth(560)
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.buttons = QDialogButtonBox()
        self.confirm = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(
            False
        )
        self.confirm.setProperty("primary", True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.body = column(label(advice, "soft", wrap=True), self.form)
        self.lay_out(self.body, self.problem, self.buttons, grow=self.body)
        # Only now that it is in the dialog: before, it would stop being the default with the focus.
        self.confirm.setDefault(True)

    def offer_removal(self, title: str, remove: Callable[[], object]) -> None:
        """A button that asks to be pressed again before it acts."""

        def pressed() -> None:
            if made.text() == title:
                made.setText("Press again to confirm")
            else:
                self.attempt(remove)

        made = button(title, pressed)
        self.buttons.addButton(made, QDialogButtonBox.ButtonRole.ResetRole)

    def carry_out(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        self.attempt(self.carry_out)

    def attempt(self, action: Callable[[], object]) -> None:
        """Close if `action` succeeds, and otherwise say why it did not."""
        try:
            action()
        except EarmarkError as error:
            self.complain(str(error))
        else:
            super().accept()
            self.workspace.changed.emit()
