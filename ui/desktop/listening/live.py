"""What is sounding now: a scrolling spectrogram and a level meter, both of the device's output."""

import math
import time

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from backend.audio.picture import LIVE_ROWS, LIVE_TOP_HZ
from backend.audio.player import Meter
from backend.operations.tiles import signed
from ui.desktop import theme
from ui.desktop.parts.colour_bar import image_of
from ui.desktop.parts.spectrogram_face import small_font

_HEIGHT, _COLUMNS = 38, 600
_FLOOR_DB, _FALL_DB_A_SECOND, _HOLD_SECONDS = -60.0, 90.0, 0.6


class LiveSpectrogram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Live spectrogram")
        self.setToolTip(f"What is sounding now, from 0 to {LIVE_TOP_HZ:,.0f} Hz on the mel scale")
        self.setFixedHeight(_HEIGHT)
        self.setMinimumWidth(60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.columns = bytearray(_COLUMNS * LIVE_ROWS)  # oldest first

    def add(self, meters: list[Meter]) -> None:
        if meters:
            self.columns += b"".join(meter.column for meter in meters)
            del self.columns[: -_COLUMNS * LIVE_ROWS]
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = bytes(self.columns[-min(self.width(), _COLUMNS) * LIVE_ROWS :])
        image = image_of(np.frombuffer(shown, np.uint8).reshape(-1, LIVE_ROWS).T)
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), image)


class LevelMeter(QWidget):
    """Peak level by channel, and the highest of the last moments as a number."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Level meter")
        self.setToolTip("Peak level of the output")
        self.setFixedSize(104, _HEIGHT)
        self.levels, self.held = [_FLOOR_DB] * 2, -math.inf
        self._at = self._held_at = 0.0

    def add(self, meters: list[Meter]) -> None:
        now, before = time.monotonic(), (self.levels, self.held)
        fall, self._at = _FALL_DB_A_SECOND * (now - self._at), now
        peaks = [max((meter.peaks[side] for meter in meters), default=0.0) for side in (0, -1)]
        news = [20 * math.log10(peak) if peak else -math.inf for peak in peaks]
        self.levels = [
            max(new, old - fall, _FLOOR_DB) for new, old in zip(news, self.levels, strict=True)
        ]
        if max(news) >= self.held or now - self._held_at > _HOLD_SECONDS:
            self.held, self._held_at = max(news), now
        if (self.levels, self.held) != before:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width = theme.colours(), self.width()
        with QPainter(self) as painter:
            for row, level in enumerate(self.levels):
                painter.fillRect(QRect(0, 3 + row * 9, width, 7), QColor(colours.line))
                bar = QRectF(0, 3 + row * 9, width * (1 - level / _FLOOR_DB), 7)
                painter.fillRect(bar, QColor(colours.series[1 if level > -1 else 2]))
            painter.setFont(small_font(self.font()))
            painter.setPen(QColor(colours.soft))
            words = QRect(0, 22, width, 14)
            painter.drawText(words, Qt.AlignmentFlag.AlignLeft, "Peak")
            number = signed(self.held, 1) if math.isfinite(self.held) else "−∞"
            painter.drawText(words, Qt.AlignmentFlag.AlignRight, f"{number} dBFS")
