"""A dialog whose refusals appear inside it, so that nothing typed is lost."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QDialogButtonBox, QPushButton, QWidget

from ui.desktop.dialogs.dialog import Dialog, button_box
from ui.desktop.form_memory import FormMemory
from ui.desktop.parts.basics import button, column, form_layout, label
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store.study import Study

T = TypeVar("T")


class FormDialog(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, advice: str, verb: str
    ) -> None:
        super().__init__(parent, title)
        self.workspace = workspace
        self._loads: set[str] = set()
        self.setMinimumWidth(560)
        self.form = form_layout()
        self.confirm = button(verb, self.accept, primary=True)
        self.buttons = button_box(self.confirm, button("Cancel", self.reject))
        self.body = column(label(advice, "soft", wrap=True), self.form)
        self.memory = FormMemory(workspace.path, title)
        self.lay_out(self.body, self.memory.warning, self.problem, self.buttons, grow=self.body)
        # Only now that it is in the dialog: before, it would stop being the default with the focus.
        self.confirm.setDefault(True)

    def load(
        self,
        key: str,
        read: Callable[[Study], T],
        show: Callable[[T], object],
        fail: Callable[[str], object] | None = None,
    ) -> None:
        """A read that is dropped when the dialog closes."""
        self._loads.add(key)
        self.workspace.loader.load(key, read, show, fail or self.complain)

    def done(self, result: int) -> None:
        super().done(result)
        for key in self._loads:
            self.workspace.loader.drop(key)

    def add_aside(self, made: QPushButton) -> None:
        self.buttons.addButton(made, QDialogButtonBox.ButtonRole.ResetRole)

    def offer_removal(self, title: str, remove: Callable[[], object]) -> None:
        """A button that asks to be pressed again before it acts."""

        def pressed() -> None:
            if made.text() == title:
                made.setText("Press again to confirm")
            else:
                self.attempt(remove)

        made = button(title, pressed)
        self.add_aside(made)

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
            self.memory.save()
            super().accept()
            self.workspace.changed.emit()
