"""Lays tiles out so that their pictures are of one size and no word is cut off."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from ui.desktop.listening.tile import HEAD, LEAST_PICTURE, MARGIN, ClipTile

_GAP, _NARROWEST = 8, 215
_ACROSS = {1: 1, 2: 1, 3: 1, 4: 2, 7: 4, 8: 4}  # a few stand above each other, as tracks do
# Pixels off the font, and the picture that must then fit. If none does, the grid scrolls.
_FITS = ((0, LEAST_PICTURE + 20), (1, LEAST_PICTURE + 4), (2, LEAST_PICTURE), (1, 0))


class TileGrid(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Clips")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.floor = QWidget()
        self.setWidget(self.floor)
        self._tiles: Sequence[ClipTile] = ()
        self._under: QWidget | None = None

    def arrange(self, tiles: Sequence[ClipTile], under: QWidget | None = None) -> None:
        """`under` gets a row of its own below them."""
        for before in {*self._tiles, self._under} - {*tiles, under}:
            if before:
                before.hide()
        self._tiles, self._under = tiles, under
        self._place()
        for each in (*tiles, under):
            if each:
                each.show()

    def _across(self, width: int) -> int:
        wanted = 3 if self._under else _ACROSS.get(len(self._tiles), 3)
        return max(1, min(wanted, (width + _GAP) // (_NARROWEST + _GAP)))

    def _fit(self, width: int) -> tuple[int, int, int, int]:
        """The tiles' width and height, their words' height, and the height of the whole."""
        across = self._across(width)
        down = math.ceil(len(self._tiles) / across)
        each = (width - _GAP * (across - 1)) // across
        under = self._under.minimumHeight() + _GAP if self._under else 0
        room = (self.height() - under - _GAP * (down - 1)) // down
        for shrunk, least in _FITS:
            words = max(tile.words_height(each, shrunk) for tile in self._tiles)
            rest = HEAD + words + MARGIN
            if room - rest >= least:
                break
        tall = max(min(room, self.height() * 11 // 20), rest + LEAST_PICTURE)
        return each, tall, words, down * (tall + _GAP) - _GAP + under

    def _place(self) -> None:
        if not self._tiles:
            return
        width = self.width()
        each, tall, words, whole = self._fit(width)
        scrolls = whole > self.height()
        if scrolls:
            width -= self.verticalScrollBar().sizeHint().width() + 6
            each, tall, words, whole = self._fit(width)
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        )
        self.floor.resize(width, max(whole, self.height()))
        across, top = self._across(width), 0
        for place, tile in enumerate(self._tiles):
            top = place // across * (tall + _GAP)
            tile.setGeometry(place % across * (each + _GAP), top, each, tall)
            tile.place_parts(words)
        if self._under:
            top += tall + _GAP
            self._under.setGeometry(0, top, width, self.floor.height() - top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place()
