"""Reads comparisons off the GUI thread, and the next ones before they are asked for."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from backend.audio.shelf import Shelf
from backend.operations.listening import Comparison, Request, comparison
from backend.operations.tiles import WAITING
from backend.operations.wanted import want
from ui.desktop.loader import ignore
from ui.desktop.workspace import Workspace
from workbench.store.study import Study

_WAITING_MS = 2000
_AFTER_DRAWING_MS = 30  # reading ahead would take the GIL from the frame that shows this family


class Feed(QObject):
    arrived = Signal(object)

    def __init__(self, workspace: Workspace, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self._loader, self._shelf = workspace.loader, Shelf()
        self._request: Request | None = None
        self._near: Sequence[Request] = ()
        self._read: dict[Request, Comparison | None] = {}  # None if reading ahead failed
        self._stale: set[Request] = set()
        self._ahead: Request | None = None  # being read
        self._hurried: int | None = None
        self._later = QTimer(self, singleShot=True, interval=_AFTER_DRAWING_MS)
        self._later.timeout.connect(self._catch_up)
        self._poll = QTimer(self, singleShot=True, interval=_WAITING_MS)
        self._poll.timeout.connect(self._look_again)

    def ask(self, request: Request, near: Sequence[Request]) -> None:
        """`near` are those that may come next, the likeliest first."""
        is_new, self._request, self._near = request != self._request, request, near
        self._read = {key: self._read[key] for key in (request, *near) if key in self._read}
        self._stale &= {request, *near}
        if found := self._read.get(request):
            if is_new:
                self.arrived.emit(found)
            self._later.start()
        elif request != self._ahead:
            self._load("comparison", request)

    def note_change(self) -> None:
        """What has been read is still shown at once, and then read again. So is one in hand."""
        self._stale = {*self._read, *filter(None, [self._request, self._ahead])}

    def forget(self) -> None:
        """The next comparison arrives even if it is the one on show."""
        self._request = None

    def _load(self, key: str, request: Request) -> None:
        self._stale.discard(request)

        def read(study: Study) -> Comparison:
            return comparison(study, request, self._shelf)

        # A failure is shown only when that comparison is asked for.
        fail = None if key == "comparison" else lambda _: self._take(request, None)
        self._loader.load(key, read, partial(self._take, request), fail)

    def _take(self, request: Request, found: Comparison | None) -> None:
        if request == self._ahead:
            self._ahead = None
        if request == self._request or request in self._near:
            before, self._read[request] = self._read.get(request), found
            if request == self._request and found and found != before:
                self.arrived.emit(found)
            elif request == self._request and not found:
                self._load("comparison", request)
        self._later.start()

    def _catch_up(self) -> None:
        if self._request is None or not (found := self._read.get(self._request)):
            return
        if any(tile.absence == WAITING for tile in found.tiles):
            # A waiting scratch prompt must stay ahead of the family beside it.
            if not any(tile.pin and tile.absence == WAITING for tile in found.tiles):
                self._hurry(found.family_id)
            self._poll.start()
        if self._request in self._stale:
            self._load("comparison", self._request)
        elif not self._ahead:
            self._ahead = next((each for each in self._near if each not in self._read), None)
            if self._ahead:
                self._load("comparison ahead", self._ahead)

    def _look_again(self) -> None:
        """A run in another process sends no signal."""
        if self._page.isVisible():
            self.note_change()
            self._catch_up()

    def _hurry(self, family_id: int | None) -> None:
        """Put the clips that are being waited for at the front of the queue."""
        if family_id and family_id != self._hurried:
            self._hurried = family_id
            # A study that cannot be written to can still be listened to.
            self._loader.load("hurry", lambda study: want(study, family_id), ignore, ignore)
