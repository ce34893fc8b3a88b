"""The one view that all spectrograms of a comparison share."""

from PySide6.QtCore import QObject, Signal

from backend.audio import picture
from backend.audio.picture import View
from backend.audio.player import Span

_SHORTEST_SECONDS, _LOWEST_TOP_HZ = 0.05, 1000.0


class Zoom(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.whole = View(0.0, 1.0, picture.TOP_HZ)
        self._span: Span | None = None
        self._top = picture.TOP_HZ

    @property
    def view(self) -> View:
        begin, end = self._span or self.whole[:2]
        return View(begin, end, min(self._top, self.whole.top), self.whole.scale)

    def fit(self, whole: View, *, keep: bool) -> None:
        """Take a comparison's extent, without a signal."""
        self.whole = whole
        if not (keep and self._span and self._span[1] <= whole.end):
            self._span = None

    def show_span(self, span: Span | None) -> None:
        begin, end = span or self.whole[:2]
        length = min(max(end - begin, _SHORTEST_SECONDS), self.whole.end)
        begin = min(max(begin, 0.0), self.whole.end - length)
        self._span = (begin, begin + length) if length < self.whole.end * 0.999 else None
        self.changed.emit()

    def scale(self, factor: float, around: float) -> None:
        begin, end = self.view[:2]
        factor = min(factor, (end - begin) / _SHORTEST_SECONDS)
        around = min(max(around, begin), end)
        self.show_span((around - (around - begin) / factor, around + (end - around) / factor))

    def pan(self, share: float) -> None:
        begin, end = self.view[:2]
        self.show_span((begin + share * (end - begin), end + share * (end - begin)))

    def follow(self, seconds: float) -> None:
        """Turn the page if the playhead has left it."""
        if (
            self._span
            and not self._span[0] <= seconds <= self._span[1]
            and seconds < self.whole.end
        ):
            length = self._span[1] - self._span[0]
            self.show_span((seconds - length / 20, seconds + length * 19 / 20))

    def scale_top(self, factor: float) -> None:
        top = max(self.view.top * factor, _LOWEST_TOP_HZ)
        self._top = top if top < self.whole.top else picture.TOP_HZ
        self.changed.emit()
