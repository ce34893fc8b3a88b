"""One place in the grid: its key, its spectrogram and its words."""

import re

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from backend.audio.sound import Sound
from backend.operations.tiles import Tile
from ui.desktop import theme
from ui.desktop.advice import reworded
from ui.desktop.parts.basics import label, shortened, tip
from ui.desktop.parts.spectrogram import Spectrogram

MARGIN, HEAD, LEAST_PICTURE = 7, 29, 92

_KEY_WIDTH, _KEY_HEIGHT = 22, 18
_LONG_WORD = re.compile(r"(\S{18})(?=\S{4})")
_TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft


def breakable(text: str) -> str:
    """Qt wraps only between words, and a file's name may be one long word."""
    return _LONG_WORD.sub("\\1\u200b", shortened(text, 1200))


def _in(parent: QWidget, made: QLabel) -> QLabel:
    made.setParent(parent)
    return made


class ClipTile(QWidget):
    """Its parts are placed by hand, since six nested layouts cost more than a frame."""

    pressed = Signal()
    menu_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.tile = Tile("")
        self.title = _in(self, label(role="strong"))
        self.caption = _in(self, label(wrap=True))
        self.detail = _in(self, label(role="soft", wrap=True))
        self.badge = _in(self, label(role="soft"))
        self.absence = _in(self, label(role="soft", wrap=True))
        self.absence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.spectrogram = Spectrogram()
        self.spectrogram.setParent(self)
        for words in (self.caption, self.detail):
            words.setAlignment(_TOP_LEFT)
        self._key, self._active, self._playing = "", False, False
        self._words_height, self._shrunk = 0, 0

    @property
    def sound(self) -> Sound | None:
        return self.tile.heard.sound if self.tile.heard else None

    def show_tile(self, tile: Tile, key: str, *, drawn: bool = False) -> None:
        """`drawn` is for a tile that has a picture and no sound."""
        self.tile, self._key = tile, key
        self.setAccessibleName(f"{key} {tile.title}: {tile.text}")
        self.caption.setText(breakable(tile.text))
        self.detail.setText(breakable("\n".join(filter(None, [tile.truth, tile.detail]))))
        self.detail.setToolTip(tip(tile.explanation) if tile.explanation else "")
        absence = reworded(tile.absence) if tile.absence else ""
        self.absence.setText(breakable(shortened(absence, 200)))
        self.absence.setToolTip(tip(absence))
        self.spectrogram.setVisible(drawn or tile.heard is not None)
        self.absence.setVisible(not drawn and tile.heard is None)

    def show_badge(self, text: str, notes: str) -> None:
        self.badge.setToolTip(tip(notes) if notes else "")
        if text != self.badge.text():
            self.badge.setText(text)
            self._place_head()

    def show_state(self, *, active: bool, playing: bool) -> None:
        if active != self._active:
            self.update()
        elif playing != self._playing:
            self.update(0, 0, self.width(), HEAD)
        self._active, self._playing = active, playing

    def words_height(self, width: int, shrunk: int) -> int:
        """The room that the words need, in a font that is `shrunk` pixels smaller than usual."""
        if shrunk != self._shrunk:
            self._shrunk, font = shrunk, QFont(self.font())
            font.setPixelSize(self.fontInfo().pixelSize() - shrunk)
            self.caption.setFont(font)
            self.detail.setFont(font)
        return sum(self._height_of(words, width) for words in (self.caption, self.detail))

    def _height_of(self, words: QLabel, width: int) -> int:
        return words.heightForWidth(width - 2 * MARGIN) if words.text() else 0

    def place_parts(self, words_height: int) -> None:
        self._words_height = words_height
        inner, top = self.width() - 2 * MARGIN, self.height() - words_height - MARGIN + 1
        for middle in (self.spectrogram, self.absence):
            middle.setGeometry(MARGIN, HEAD, inner, top - HEAD - 2)
        detail = self._height_of(self.detail, self.width())
        self.caption.setGeometry(MARGIN, top, inner, words_height - detail)
        self.detail.setGeometry(MARGIN, top + words_height - detail, inner, detail)
        self._place_head()

    def _place_head(self) -> None:
        left = MARGIN + (_KEY_WIDTH + 7 if self._key else 0)
        badge = self.badge.sizeHint().width() if self.badge.text() else 0
        room = self.width() - left - badge - MARGIN - 4
        self.badge.setGeometry(self.width() - MARGIN - badge, MARGIN - 1, badge, _KEY_HEIGHT)
        self.title.setGeometry(left, MARGIN - 1, room, _KEY_HEIGHT)
        text, middle = self.tile.title, Qt.TextElideMode.ElideMiddle
        self.title.setText(self.title.fontMetrics().elidedText(text, middle, room))
        self.title.setToolTip(tip(self.tile.maker or text))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place_parts(self._words_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            width = 2 if self._active else 1
            painter.setPen(QPen(QColor(colours.accent if self._active else colours.line), width))
            painter.setBrush(QColor(colours.card))
            edge = width / 2
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(edge, edge, -edge, -edge), 6, 6)
            if self._key:
                key = QRectF(MARGIN + 0.5, MARGIN - 0.5, _KEY_WIDTH, _KEY_HEIGHT)
                painter.setPen(QColor(colours.accent if self._active else colours.line))
                painter.setBrush(QColor(colours.accent if self._playing else colours.card))
                painter.drawRoundedRect(key, 4, 4)
                painter.setPen(QColor(colours.on_accent if self._playing else colours.soft))
                painter.drawText(key, Qt.AlignmentFlag.AlignCenter, self._key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()
        elif event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit()
