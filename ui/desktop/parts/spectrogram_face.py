"""The part of a spectrogram that stands still: picture, waveform and axes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPixmap, QPixmapCache

from backend.audio.picture import LINEAR, Picture, View, Wave
from ui.desktop import theme
from ui.desktop.parts.colour_bar import image_of

_LEFT, _RIGHT, _FOOT, _TICK, _TEXT = 28, 2, 15, 3, 12
_MEL_TICKS = (1000, 4000, 250, 16000, 8000, 2000, 500, 100)  # the first that fit are drawn
_RIGHT_MIDDLE = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def small_font(font: QFont) -> QFont:
    small = QFont(font)
    small.setPixelSize(10)
    return small


def round_step(length: float, most: float) -> float:
    """1, 2 or 5 times a power of ten, of which at most `most` fit in `length`."""
    rough = length / max(most, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= rough)


def _round_ticks(low: float, high: float, most: float) -> list[float]:
    step = round_step(high - low, most)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


class Face(NamedTuple):
    """A view, laid out in a widget of some size."""

    view: View
    plot: QRectF
    wave: QRectF

    @classmethod
    def fitted(cls, view: View, width: int, height: int) -> "Face":
        wave = min(max(height // 7, 14), 44)
        plot = QRectF(_LEFT, 0, max(width - _LEFT - _RIGHT, 1), max(height - wave - _FOOT - 2, 1))
        return cls(view, plot, QRectF(_LEFT, plot.bottom() + 2, plot.width(), wave))

    def x_of(self, seconds: float) -> float:
        return _LEFT + self.plot.width() * (seconds - self.view.begin) / self._length

    def y_of(self, hertz: float) -> float:
        return self.plot.height() * (1 - float(self.view.height_of(hertz)))

    def seconds_at(self, x: float) -> float:
        return self.view.begin + self._length * min(max((x - _LEFT) / self.plot.width(), 0), 1)

    def hertz_at(self, y: float) -> float:
        return float(self.view.hertz_at(min(max(1 - y / self.plot.height(), 0), 1)))

    def band(self, begin: float, end: float) -> QRectF:
        """The picture and the waveform between two moments."""
        left, right = max(self.x_of(begin), _LEFT), min(self.x_of(end), self.plot.right())
        return QRectF(left, 0, max(right - left, 0), self.wave.bottom())

    @property
    def _length(self) -> float:
        return self.view.end - self.view.begin

    def blank(self, size: QSize, ratio: float, font: QFont) -> QPixmap:
        """The axes alone. All clips of a comparison have the same, so they are drawn once."""
        colours, pixmap = theme.colours(), QPixmap()
        key = repr((self.view, size.toTuple(), ratio, colours.card))
        if not QPixmapCache.find(key, pixmap):
            pixmap = QPixmap(size * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(colours.card)
            with QPainter(pixmap) as painter:
                painter.setFont(small_font(font))
                self._draw_axes(painter)
                # What a clip lacks, in length or in rate, is not drawn as silence.
                painter.fillRect(self.plot, colours.side)
            QPixmapCache.insert(key, pixmap)
        return pixmap

    def draw(self, painter: QPainter, pictures: Sequence[Picture], peak: float) -> None:
        """Each picture is drawn over the one before. `peak` fills the waveform's height."""
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for picture in pictures:
            left, right = self.x_of(picture.view.begin), self.x_of(picture.view.end)
            top = self.y_of(picture.view.top)
            painter.setClipRect(self.plot)
            image = image_of(picture.pixels, difference=picture.wave is None)
            painter.drawImage(QRectF(left, top, right - left, self.plot.bottom() - top), image)
            if picture.wave is not None:
                painter.setClipRect(self.wave)
                area = QRectF(left, self.wave.top(), right - left, self.wave.height())
                spare = area.height() * (1 - min(picture.wave.peak / peak, 1)) / 2
                painter.fillRect(area, theme.colours().card)
                painter.drawImage(area.adjusted(0, spare, 0, -spare), _waveform(picture.wave))
                zero = QRectF(left, int(area.center().y()), area.width(), 1)
                painter.fillRect(zero, theme.colours().soft)

    def _draw_axes(self, painter: QPainter) -> None:
        view, foot = self.view, round(self.wave.bottom())
        painter.setPen(theme.colours().soft)
        painter.drawText(QRectF(0, self.wave.top() - 2, _LEFT - 5, _TEXT + 2), _RIGHT_MIDDLE, "Hz")
        ticks: Sequence[float] = _MEL_TICKS
        if view.scale == LINEAR:
            ticks = _round_ticks(0, view.top, self.plot.height() / 22)
        taken = [self.plot.bottom() + _TEXT / 2]
        for hertz in ticks:
            y = self.y_of(hertz)
            middle = max(y, _TEXT / 2)
            if y > -0.5 and all(abs(middle - other) > _TEXT for other in taken):
                taken.append(middle)
                name = f"{hertz / 1000:g}k" if hertz >= 1000 else f"{hertz:g}"
                painter.drawText(QRectF(0, middle - 7, _LEFT - 5, 14), _RIGHT_MIDDLE, name)
                painter.drawLine(_LEFT - _TICK, round(y), _LEFT - 1, round(y))
        for seconds in _round_ticks(view.begin, view.end, self.plot.width() / 48):
            x, name = min(self.x_of(seconds), self.plot.right() - 1), f"{seconds:g} s"
            width = painter.fontMetrics().horizontalAdvance(name)
            painter.drawLine(round(x), foot, round(x), foot + _TICK - 1)
            left = min(x - width / 2, self.plot.right() + _RIGHT - width)
            painter.drawText(round(left), foot + _FOOT - 2, name)


def _waveform(wave: Wave) -> QImage:
    data, (rows, columns) = wave.pixels.tobytes(), wave.pixels.shape
    image = QImage(data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([QColor(c).rgb() for c in (theme.colours().card, theme.colours().soft)])
    return image.convertToFormat(QImage.Format.Format_RGB32)
