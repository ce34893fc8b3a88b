"""What every dialog shares: a title, margins, and a place for what went wrong."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

from ui.desktop.advice import reworded
from ui.desktop.jobs import Task
from ui.desktop.parts.basics import Part, button, column, label, say, selectable


def button_box(confirm: QPushButton, cancel: QPushButton, *aside: QPushButton) -> QDialogButtonBox:
    """In the platform's order."""
    box, role = QDialogButtonBox(), QDialogButtonBox.ButtonRole
    box.addButton(confirm, role.AcceptRole)
    box.addButton(cancel, role.RejectRole)
    for each in aside:
        box.addButton(each, role.ResetRole)
    return box


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = selectable(label(role="problem", wrap=True))
        self.problem.hide()

    def lay_out(self, *parts: Part, grow: Part = None) -> None:
        layout = column(*parts, grow=grow)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)

    def complain(self, problem: str) -> None:
        """An empty one takes the last away."""
        say(self.problem, reworded(problem))

    def watch(self, task: Task) -> None:
        """This dialog says how the task ends, unless it is closed before."""
        task.watched = True
        self.finished.connect(lambda: setattr(task, "watched", False))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt would give Enter to the confirming button, even with the keyboard on Cancel."""
        focused = self.focusWidget()
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and isinstance(focused, QPushButton)
            and isinstance(box := focused.parent(), QDialogButtonBox)
            and box.buttonRole(focused) == QDialogButtonBox.ButtonRole.RejectRole
        ):
            focused.click()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        """Qt leaves wrapped text out of a window's least height, and would squeeze the fields."""
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and (layout := self.layout()):
            needed = layout.minimumHeightForWidth(self.width())
            if needed > self.height():
                self.resize(self.width(), needed)
        return handled


class Question(Dialog):
    """Enter and Escape both say no, so that a stray key spends nothing."""

    def __init__(self, parent: QWidget, title: str, facts: str, advice: str, verb: str) -> None:
        super().__init__(parent, title)
        self.setMinimumWidth(480)
        cancel = button("Cancel", self.reject)
        foot = button_box(button(verb, self.accept, primary=True), cancel)
        self.lay_out(label(facts, wrap=True), label(advice, "soft", wrap=True), foot)
        cancel.setDefault(True)
        cancel.setFocus()
