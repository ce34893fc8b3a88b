"""The note on what is current. It is saved as it is typed, and held until it has been saved."""

import json

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit

from backend.home import home
from ui.desktop.listening.controls import hint
from ui.desktop.listening.stage import Stage
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import notes
from workbench.store.notes import Note, Subject
from workbench.store.study import now

RESCUED = "unsaved notes.jsonl"

_TYPING_MS, _RETRY_MS = 800, 5000


class NoteField(QLineEdit):
    saved = Signal()

    def __init__(self, workspace: Workspace, stage: Stage) -> None:
        super().__init__()
        self.setAccessibleName("Note")
        self.setAcceptDrops(False)
        hint(self, "listen_note")
        self._workspace, self._stage = workspace, stage
        self._subject: Subject | None = None
        self._family_id: int | None = None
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

    def read_notes(self) -> None:
        sides = [tile.tile.side for tile in self._stage.tiles if tile.tile.side]
        self._stored = {note.subject: note for note in notes.about(self._workspace.study, sides)}
        self._stage.show_notes([n for n in (self._stored | self._unsaved).values() if n.text])
        self._follow()

    def _follow(self) -> None:
        """While someone types, the note stays with its subject, whatever plays meanwhile."""
        if self.window().focusWidget() is self and self._subject:
            return
        stage = self._stage
        subject = self._subject = stage.subject
        self._family_id = stage.shown.family_id if stage.shown else None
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
        if self._subject:
            self._unsaved[self._subject] = Note(self._subject, self._family_id, text)
            if not self._timer.isActive():
                self._timer.start(_TYPING_MS)

    def save(self) -> None:
        if self._closed or not self._unsaved:
            return
        try:
            for subject, note in list(self._unsaved.items()):
                notes.save(self._workspace.study, note)
                del self._unsaved[subject]
        except EarmarkError as error:
            if not self._failed:
                self._workspace.problem.emit(
                    f"The note is not saved yet. {error} Earmark keeps trying, and on closing "
                    f"writes what it could not save to {home() / RESCUED}."
                )
            self._failed = True
            self._timer.start(_RETRY_MS)
            return
        if self._failed:
            self._workspace.notice.emit("The note is saved now.")
        self._failed = False
        self.read_notes()
        self.saved.emit()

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
        self.save()
        self._closed = True
        self._timer.stop()
        if self._unsaved:
            home().mkdir(parents=True, exist_ok=True)
            with (home() / RESCUED).open("a", encoding="utf-8") as stream:
                for note in self._unsaved.values():
                    sides = [side._asdict() for side in (note.subject.a, note.subject.b) if side]
                    record = {
                        "study": str(self._workspace.path),
                        "at": now(),
                        "text": note.text,
                        "about": sides,
                        "seconds": note.subject.span,
                    }
                    stream.write(json.dumps(record, ensure_ascii=False) + "\n")
