"""The colours of spectrograms, and the bar that says what they mean."""

from functools import cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from backend.audio import picture
from backend.operations.tiles import signed
from ui.desktop import theme

_BAR_WIDTH, _BAR_HEIGHT, _GAP = 84, 9, 5


@cache
def _table(difference: bool) -> list[int]:
    colours = pg.colormap.get("CET-D1A" if difference else "magma")
    shades = colours.map(picture.shades(difference=difference), mode="byte")
    return [0xFF000000 | int(r) << 16 | int(g) << 8 | int(b) for r, g, b, _ in shades]


def image_of(pixels: NDArray[np.uint8], *, difference: bool = False) -> QImage:
    rows, columns = pixels.shape
    data = pixels.tobytes()
    image = QImage(data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(_table(difference))
    return image.convertToFormat(QImage.Format.Format_RGB32)


class ColourBar(QWidget):
    def __init__(self, *, difference: bool = False) -> None:
        super().__init__()
        low, high = picture.ends(difference=difference)
        self._words = signed(low), f"{signed(high, sign='+')} dB"
        self.setAccessibleName("Colour bar, from {} to {}".format(*self._words))
        shades = picture.shades(difference=difference)
        steps = np.flatnonzero((shades > 0) & (shades < 1)).astype(np.uint8)
        self._image = image_of(steps[None], difference=difference)
        self._left, right = map(self.fontMetrics().horizontalAdvance, self._words)
        self.setFixedSize(self._left + _BAR_WIDTH + right + 2 * _GAP, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colours().soft)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self._words[0])
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, self._words[1])
            top = (self.height() - _BAR_HEIGHT) // 2
            painter.drawImage(QRectF(self._left + _GAP, top, _BAR_WIDTH, _BAR_HEIGHT), self._image)
