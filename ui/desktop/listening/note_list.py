"""All of a study's notes, searched by word or tag. Each leads to its sound."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from backend.operations.job import counted
from ui.desktop.listening.tile import breakable
from ui.desktop.parts.basics import Choice, column, label, line_edit, shortened, tip
from ui.desktop.workspace import Workspace
from workbench.store import notes
from workbench.store.notes import Note
from workbench.store.study import Study

_MOST = 300


class NoteList(QWidget):
    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._loader = workspace.loader
        self.notes: list[Note] = []
        self.search = line_edit("Search the notes", hint="Words or #tags")
        self.search.setClearButtonEnabled(True)
        self.tag = Choice("Tag")
        self.tag.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.list = QListWidget()
        self.list.setObjectName("list")
        self.list.setWordWrap(True)
        self.list.setAlternatingRowColors(True)
        self.list.setAccessibleName("Notes")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._count = label(role="soft", wrap=True)
        layout = column(self.search, self.tag, self.list, self._count, grow=self.list)
        layout.setSpacing(4)
        self.setLayout(layout)
        self.search.textChanged.connect(lambda: self.refresh())
        self.tag.currentIndexChanged.connect(lambda: self.refresh())
        self.list.currentRowChanged.connect(self._choose)
        self.list.itemClicked.connect(lambda: self._choose(self.list.currentRow()))

    def refresh(self) -> None:
        text = f"{self.search.text()} {self.tag.value or ''}"

        def read(study: Study) -> tuple[list[Note], list[tuple[str, int]]]:
            return notes.search(study, text, _MOST), notes.tag_counts(study)

        if self.isVisible():
            self._loader.load("notes", read, lambda found: self._show(*found))

    def _show(self, found: list[Note], tags: list[tuple[str, int]]) -> None:
        at = self.list.currentRow()
        current = self.notes[at].subject if at >= 0 else None
        self.tag.offer([("Any tag", None), *((f"#{tag} ({n:,})", f"#{tag}") for tag, n in tags)])
        self.notes = found
        self.list.blockSignals(True)
        self.list.clear()
        for note in found:
            item = QListWidgetItem(breakable(shortened(note.text, 200)), self.list)
            item.setToolTip(tip(f"{note.text}\n\nOn: {note.about}"))
            if note.subject == current:
                self.list.setCurrentItem(item)
        self.list.blockSignals(False)
        words = f"The newest {_MOST}" if len(found) == _MOST else counted(len(found), "note")
        unused = not (found or self.search.text() or self.tag.value)
        self._count.setText("Press N to write a note on a clip." if unused else words)

    def _choose(self, place: int) -> None:
        if place >= 0:
            self.chosen.emit(self.notes[place])

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search field passes these on."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down) and self.notes:
            if self.search.hasFocus():
                self.list.setCurrentRow(0)
                self.list.setFocus()
        else:
            super().keyPressEvent(event)
