"""A dialog whose refusals appear inside it, so that nothing typed is lost."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox, QLayout, QPushButton, QWidget

from ui.desktop.dialogs.dialog import Dialog, button_box
from ui.desktop.form_memory import FormMemory
from ui.desktop.parts.basics import button, column, form_layout, label
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store.study import Study

T = TypeVar("T")


def _fields(layout: QLayout | None) -> Iterator[QWidget]:
    """Those that can be typed in, in the layout's order."""
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        widget = item.widget()
        if widget is None:
            yield from _fields(item.layout())
        elif not widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield from _fields(widget.layout())
        elif widget.isEnabled() and not isinstance(widget, QAbstractButton):
            yield widget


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

    def setVisible(self, visible: bool) -> None:
        """Qt would give the keyboard to the confirming button, which a typed space presses."""
        if visible and self.focusWidget() is None:
            shown = (field for field in _fields(self.body) if field.isVisibleTo(self))
            if first := next(shown, None):
                first.setFocus(Qt.FocusReason.TabFocusReason)
        super().setVisible(visible)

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
            self.leave()

    def leave(self) -> None:
        """After an action that succeeded."""
        self.memory.save()
        super().accept()
        self.workspace.changed.emit()
