"""The note on what is current. It is saved as it is typed, and held until it has been saved."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit

from backend.operations.tiles import Tile
from ui.desktop.listening.controls import hint
from ui.desktop.listening.note_rescue import rescue, rescue_file
from ui.desktop.listening.stage import Stage
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import notes
from workbench.store.notes import Note, Side, Subject
from workbench.store.study import Study

_TYPING_MS, _RETRY_MS = 800, 5000


class NoteField(QLineEdit):
    saved = Signal()

    def __init__(self, workspace: Workspace, stage: Stage) -> None:
        super().__init__()
        self.setAccessibleName("Note")
        self.setAcceptDrops(False)
        hint(self, "listen_note")
        self._workspace, self._stage = workspace, stage
        self._blank: Note | None = None  # what is typed becomes its text
        self._stored: dict[Subject, Note] = {}
        self._unsaved: dict[Subject, Note] = {}
        self._failed = self._closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save)
        self.textEdited.connect(self._hold)
        self.returnPressed.connect(stage.setFocus)
        stage.subject_changed.connect(self._follow)
        workspace.closing.connect(self._close)

    def write(self) -> None:
        self.setFocus()
        self.end(False)  # nothing selected, so that the first letter replaces nothing

    @property
    def _tiles(self) -> dict[Side, Tile]:
        return {each.tile.side: each.tile for each in self._stage.tiles if each.tile.side}

    def read_notes(self) -> None:
        self._stored = {n.subject: n for n in notes.about(self._workspace.study, self._tiles)}
        self._stage.show_notes([n for n in (self._stored | self._unsaved).values() if n.text])
        self._follow()

    def _follow(self) -> None:
        """While someone types, the note stays with its subject, for as long as that is on show."""
        stage, tiles = self._stage, self._tiles
        is_typed = self.window().focusWidget() is self
        if is_typed and self._blank and all(side in tiles for side in self._blank.subject.sides):
            return
        subject, self._blank = stage.subject, None
        if subject and stage.shown:
            names = (f"{tiles[s].text} ({s.file or tiles[s].maker})" for s in subject.sides)
            self._blank = Note(subject, stage.shown.family_id, "", " and ".join(names))
        note = (self._unsaved.get(subject) or self._stored.get(subject)) if subject else None
        if (text := note.text if note else "") != self.text() or self.isUndoAvailable():
            self.setText(text)
            self.home(False)
        self.setEnabled(subject is not None)
        places = " and ".join(str(place + 1) for place in stage.pair or [stage.current])
        when = ", {:.2f} to {:.2f} s".format(*stage.region) if stage.region else ""
        about = f"{'the pair' if stage.pair else 'clip'} {places}{when}"
        self.setPlaceholderText(f"Note on {about}, with #tags (N)" if subject else "Note")

    def _hold(self, text: str) -> None:
        if self._blank:
            self._unsaved[self._blank.subject] = self._blank._replace(text=text)
            if not self._timer.isActive():
                self._timer.start(_TYPING_MS)

    def save(self) -> None:
        """Off the GUI thread, since another program may hold the study for a while."""
        if self._unsaved and not self._closed:
            self._workspace.loader.load("saving notes", self._store, self._release, self._retry)

    def _store(self, study: Study) -> list[Note]:
        """Newest first, so that one which can never be saved holds up no later one."""
        stored = []
        for subject in reversed(self._unsaved.copy()):
            with study.writing():  # read inside it, so that older text never lands on newer
                if note := self._unsaved.get(subject):
                    notes.save(study, note)
                    stored.append(note)
        return stored

    def _release(self, stored: list[Note]) -> None:
        for note in stored:
            if self._unsaved.get(note.subject) is note:
                del self._unsaved[note.subject]
        if self._failed:
            self._workspace.notice.emit("The note is saved now.")
        self._failed = False
        self.read_notes()
        self.saved.emit()

    def _retry(self, problem: str) -> None:
        if not self._failed:
            self._workspace.problem.emit(
                f"The note is not saved yet. {problem} Earmark keeps trying, and on closing "
                f"writes what it could not save to {rescue_file()}."
            )
        self._failed = True
        self._timer.start(_RETRY_MS)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.selectedText() == self.text():  # as Tab leaves it
            self.end(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()
        if not self._closed:
            self._follow()

    def _close(self) -> None:
        self._closed = True
        self._timer.stop()
        try:
            self._store(self._workspace.study)
        except EarmarkError:
            rescue(self, self._workspace.path, self._unsaved.values(), forewarned=self._failed)
