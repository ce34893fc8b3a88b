"""Gives tiles their pictures at once, and finer ones when the view has come to rest."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer

from backend.audio import picture
from backend.audio.picture import Picture, View
from backend.audio.shelf import Heard
from ui.desktop.listening.tile import ClipTile
from ui.desktop.loader import Loader

_REST_MS = 150
_MOST_COLUMNS = 1600


class Artist(QObject):
    def __init__(self, loader: Loader, parent: QObject) -> None:
        super().__init__(parent)
        self._loader = loader
        self._drawn: tuple[list[tuple[ClipTile, Heard]], ClipTile | None, View] | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._refine)

    def draw(self, tiles: Sequence[ClipTile], change: ClipTile | None, view: View) -> None:
        """`change` is to show the second tile minus the first."""
        clips = [(widget, widget.tile.heard) for widget in tiles if widget.tile.heard]
        before, self._drawn = self._drawn, (clips, change, view)
        if before == self._drawn:
            return
        peak = max((heard.peak for _, heard in clips), default=1.0)
        for widget, heard in clips:
            widget.spectrogram.show_picture(heard.picture(view.scale), view, peak)
        if change:
            same = before and before[:2] == (clips, change) and before[2].scale == view.scale
            change.spectrogram.show_view(view, keep=bool(same))
        self._rest.start(0 if change and not (before and before[0] == clips) else _REST_MS)

    def note_resize(self) -> None:
        self._rest.start(_REST_MS)

    def _refine(self) -> None:
        if self._drawn is None or not self._drawn[0]:
            return
        clips, change, view = wanted = self._drawn
        face = clips[0][0].spectrogram
        columns = min(round(face.face.plot.width() * face.devicePixelRatioF()), _MOST_COLUMNS)

        def is_coarse(heard: Heard) -> bool:
            whole = heard.picture(view.scale)
            shown = whole.pixels.shape[1] * (view.end - view.begin) / whole.view.end
            return columns > 1.2 * shown or view.top < whole.view.top

        coarse = [(widget, heard.sound) for widget, heard in clips if is_coarse(heard)]

        def work(_: object) -> list[Picture]:
            finer = [picture.of(sound, view, columns) for _, sound in coarse]
            if change:
                finer.append(
                    picture.difference(clips[0][1].sound, clips[1][1].sound, view, columns)
                )
            return finer

        def show(pictures: list[Picture]) -> None:
            if wanted == self._drawn:
                for (widget, _), detail in zip(coarse, pictures, strict=False):
                    widget.spectrogram.show_detail(detail)
                if change:
                    change.spectrogram.show_picture(pictures[-1], view)

        if coarse or change:
            self._loader.load("finer pictures", work, show)
