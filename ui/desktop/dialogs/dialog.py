"""What every dialog shares: a title, margins, and a place for what went wrong."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QWidget

from ui.desktop.advice import reworded
from ui.desktop.parts.basics import Part, column, label, say, selectable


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

    def event(self, event: QEvent) -> bool:
        """Qt leaves wrapped text out of a window's least height, and would squeeze the fields."""
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and (layout := self.layout()):
            needed = layout.minimumHeightForWidth(self.width())
            if needed > self.height():
                self.resize(self.width(), needed)
        return handled
