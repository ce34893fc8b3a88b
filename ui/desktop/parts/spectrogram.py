"""A spectrogram with a playhead, on the dB scale that all of them share."""

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QImage, QMouseEvent, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel

from backend.audio.picture import BANDS, RANGE_DB, band_of
from ui.desktop import theme
from ui.desktop.parts.basics import label, row

_COLOURS = pg.colormap.get("magma").getLookupTable(nPts=256, alpha=False)
_HERTZ = {250: "250", 1000: "1k", 3000: "3k", 6000: "6k", 12000: "12k"}


def colour_key() -> QHBoxLayout:
    strip = QLabel()
    image = QImage(_COLOURS.tobytes(), len(_COLOURS), 1, QImage.Format.Format_RGB888)
    strip.setPixmap(QPixmap.fromImage(image.copy()).scaled(90, 10))
    low, high = (f"{level:.0f}".replace("-", "−") for level in RANGE_DB)
    return row(label(f"Hz by seconds   {low}", "soft"), strip, label(f"{high} dB", "soft"))


class Spectrogram(pg.PlotWidget):
    clicked = Signal(float)

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(70)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.picture = pg.ImageItem(axisOrder="col-major")
        self.picture.setLookupTable(_COLOURS)
        self.playhead = pg.InfiniteLine(pen=pg.mkPen("#ffffff", width=2))
        self.playhead.hide()
        self.addItem(self.picture)
        self.addItem(self.playhead)
        small = QFont(self.font())
        small.setPixelSize(10)
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(tickFont=small, tickLength=3, maxTickLevel=0)
        self.getAxis("left").setTicks([[(float(band_of(hz)), name) for hz, name in _HERTZ.items()]])
        self.getAxis("left").setWidth(28)
        self.getAxis("bottom").setHeight(18)

    def show_picture(
        self, picture: NDArray[np.float32], seconds: float, longest: float, top_hertz: float
    ) -> None:
        """`longest` and `top_hertz` are those of the whole comparison, so that axes line up."""
        self.picture.setImage(picture, levels=RANGE_DB)
        self.picture.setRect(0, 0, seconds, BANDS)
        top = min(float(band_of(top_hertz)), BANDS)
        self.setRange(xRange=(0, longest), yRange=(0, top), padding=0)
        self.setBackground(theme.colours().card)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(theme.colours().line)
            self.getAxis(side).setTextPen(theme.colours().soft)

    def show_playhead(self, seconds: float | None) -> None:
        self.playhead.setVisible(seconds is not None)
        self.playhead.setPos(seconds or 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            point = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self.clicked.emit(max(0.0, point.x()))
