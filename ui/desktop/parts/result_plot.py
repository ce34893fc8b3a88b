"""One question and its plot. A click on a point, or Enter, asks to hear what is behind it."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.desktop import theme
from ui.desktop.parts.basics import Choice, card, column, label, row
from workbench.results.plot import Axis, Mark, Panel, Plot, series_numbers, why_undrawn

_SYMBOLS = {"o": "●", "s": "■", "d": "◆", "t1": "▲", "t": "▼", "star": "★", "x": "✖"}
_REACH, _GUIDE_NAME = 14, 20  # pixels
_WIDEST_LABEL, _LEGEND_LETTERS = 260, 125
_HOLLOW = "○&nbsp;too little data for an interval"
_HINT = "Click a point to hear its clips, or choose one with the arrow keys and press Enter."
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}


def _look(number: int) -> tuple[str, str]:
    series = theme.colours().series
    return series[number % len(series)], list(_SYMBOLS)[number % len(_SYMBOLS)]


def _rows_height(panel: Panel) -> int:
    return 9 * len(panel.labels) + 11 * len(panel.marks)


class Canvas(pg.PlotWidget):
    pointed = Signal()
    chosen = Signal()

    def __init__(self) -> None:
        self.panel: Panel | None = None
        self.marks: list[Mark] = []
        self.current: int | None = None
        super().__init__(enableMenu=False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        for side in ("left", "bottom"):  # once only: on a labelled axis this turns 0.6 into 600
            self.getAxis(side).enableAutoSIPrefix(False)
        self._ring = pg.ScatterPlotItem(size=19, brush=None)

    def place_of(self, mark: Mark) -> QPointF:
        """In pixels."""
        assert self.panel and mark.x.value is not None
        spot = QPointF(mark.x.value, self.panel.height_of(mark))
        return QPointF(self.mapFromScene(self.getViewBox().mapViewToScene(spot)))

    def draw(self, panel: Panel, numbers: dict[str, int]) -> None:
        self.panel, self.marks = panel, sorted(panel.drawn, key=panel.height_of)
        colours = theme.colours()
        self.clear()
        self.setBackground(colours.card)
        self.invertY(not panel.y)
        for series, marks in panel.lines().items():
            path = [mark.x.value for mark in marks], [panel.height_of(mark) for mark in marks]
            self.plot(*path, pen=pg.mkPen(_look(numbers[series])[0]), antialias=True)
        for mark in self.marks:
            self._draw_mark(mark, panel.height_of(mark), *_look(numbers[mark.series]))
        self._ring.setPen(pg.mkPen(colours.text, width=1.5))
        self.addItem(self._ring)
        low, high = self._draw_axis("bottom", panel.x, [mark.x for mark in self.marks])
        self.setXRange(low, high, padding=0.08)
        if panel.y:
            ends = self._draw_axis("left", panel.y, [mark.y for mark in self.marks])
            self.setYRange(*ends, padding=0.18)
            self.getAxis("left").setTicks(None)
            self.getAxis("left").setWidth(None)
        else:
            self._draw_rows(panel, numbers, low)
        rows = _rows_height(panel) + _GUIDE_NAME * bool(panel.x.guides)
        self.setFixedHeight(260 if panel.y else max(130, 66 + rows))
        self.point_at(self.current)

    def _draw_mark(self, mark: Mark, y: float, colour: str, symbol: str) -> None:
        x, pen = mark.x, pg.mkPen(colour, width=2)
        if x.has_interval:
            self.addItem(pg.PlotCurveItem([x.low, x.high], [y, y], pen=pen))
        if mark.y and mark.y.has_interval:
            self.addItem(pg.PlotCurveItem([x.value] * 2, [mark.y.low, mark.y.high], pen=pen))
        fill = colour if x.has_interval else theme.colours().card
        look = {"symbol": symbol, "size": 9, "brush": fill, "pen": pg.mkPen(colour, width=1.3)}
        self.addItem(pg.ScatterPlotItem([x.value], [y], **look))

    def _draw_axis(self, side: str, axis: Axis, figures: list[Any]) -> tuple[float, float]:
        colours, drawn, upright = theme.colours(), self.getAxis(side), side == "bottom"
        drawn.setPen(colours.line)
        drawn.setTextPen(colours.text)
        drawn.setScale(100 if axis.column.percent else 1)
        title = axis.column.title + " (%)" * axis.column.percent
        drawn.setLabel(html.escape(title), color=colours.soft)
        for value, name in axis.guides:
            pen = pg.mkPen(colours.soft, style=Qt.PenStyle.DotLine)
            words = {
                "color": colours.soft,
                "fill": colours.card,
                "position": 1.0,
                "anchors": [(0.5, 0)] * 2,
            }
            if not upright:
                words |= {"position": 0.5, "anchors": [(0.5, 0.5)] * 2}
            elif self.panel and not self.panel.y:
                words["position"] = 0.0
            guide = pg.InfiniteLine(value, 90 * upright, pen, label=name, labelOpts=words)
            guide.setZValue(-1)  # its name must not cover a point
            self.addItem(guide)
        ends = [end for each in figures for end in each[:3] if end is not None]
        ends += [value for value, _ in axis.guides]
        margin = 0 if max(ends) > min(ends) else max(abs(ends[0]) / 10, 0.1)
        return min(ends) - margin, max(ends) + margin

    def _draw_rows(self, panel: Panel, numbers: dict[str, int], left: float) -> None:
        metrics, axis = self.fontMetrics(), self.getAxis("left")
        names = [
            metrics.elidedText(n, Qt.TextElideMode.ElideMiddle, _WIDEST_LABEL) for n in panel.labels
        ]
        axis.showLabel(False)
        axis.setPen(theme.colours().line)
        axis.setTextPen(theme.colours().text)
        axis.setTicks([list(enumerate(names))])
        axis.setWidth(max(map(metrics.horizontalAdvance, names)) + 16)
        headroom = _GUIDE_NAME * len(names) / _rows_height(panel) if panel.x.guides else 0
        self.setYRange(-0.5 - headroom, len(names) - 0.5, padding=0)
        for mark in (each for each in panel.marks if each.x.value is None):
            note = pg.TextItem(why_undrawn(mark.x), _look(numbers[mark.series])[0], anchor=(0, 0.5))
            note.setPos(left, panel.height_of(mark))
            note.setScale(0.8)
            self.addItem(note)

    def point_at(self, place: int | None) -> None:
        self.current = None if place is None else min(place, len(self.marks) - 1)
        marks = [] if self.current is None else [self.marks[self.current]]
        assert self.panel
        self._ring.setData([m.x.value for m in marks], [self.panel.height_of(m) for m in marks])
        self.pointed.emit()

    def _near(self, spot: QPointF) -> int | None:
        gaps = [(self.place_of(mark) - spot).manhattanLength() for mark in self.marks]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= _REACH else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        near = self._near(event.position())
        shape = Qt.CursorShape.ArrowCursor if near is None else Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(shape)
        if near != self.current and (near is not None or not self.hasFocus()):
            self.point_at(near)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        near = self._near(event.position())
        if near is not None and event.button() == Qt.MouseButton.LeftButton:
            self.point_at(near)
            self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it scrolls the page

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.marks:
            self.point_at(self.current or 0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.marks and self.isVisible():
            self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS and self.marks:
            self.point_at(((self.current or 0) + _STEPS[key]) % len(self.marks))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current is not None:
            self.chosen.emit()
        else:
            event.ignore()


class _Panels(Choice):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it scrolls the page


class PlotCard(QWidget):
    chosen = Signal(object, str)  # a function that gives the Estimate, and what it is of

    def __init__(self) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self._systems: list[str] = []
        self._question, self.panels = label(role="strong", wrap=True), _Panels("Panel")
        self.panels.setMaximumWidth(420)
        self._legend, self._detail = label(wrap=True), label(role="soft")
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self._detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.canvas = Canvas()
        head = row(self._question, self.panels, grow=self._question)
        self.setLayout(column(card(column(head, self._legend, self.canvas, self._detail), 10)))
        self.panels.currentIndexChanged.connect(self._draw)
        self.canvas.pointed.connect(self._describe)
        self.canvas.chosen.connect(self._choose)

    def show_plot(self, plot: Plot, systems: list[str]) -> None:
        self.plot, self._systems = plot, systems
        self._question.setText(plot.question)
        self.canvas.setAccessibleName(plot.question)
        self.panels.setAccessibleName(f"{plot.choice}: {plot.question}")
        self.panels.offer((panel.title, panel.title) for panel in plot.panels)
        self.panels.setVisible(any(panel.title for panel in plot.panels))
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.plot:
            self._draw()

    def _draw(self) -> None:
        assert self.plot
        panel = self.plot.panels[self.panels.currentIndex()]
        numbers = series_numbers(self._systems, panel)
        looks = {name: _look(number) for name, number in numbers.items() if name}
        keys = [
            f'<span style="color:{colour}">{_SYMBOLS[symbol]}</span>&nbsp;{html.escape(name)}'
            for name, (colour, symbol) in looks.items()
        ]
        keys += [_HOLLOW] * any(not mark.x.has_interval for mark in panel.drawn)
        one_line = sum(len(name) + 5 for name in looks) < _LEGEND_LETTERS
        self._legend.setText(("&nbsp;&nbsp;&nbsp; " if one_line else "<br>").join(keys))
        self._legend.setVisible(bool(keys))
        self.canvas.draw(panel, numbers)

    def _describe(self) -> None:
        canvas = self.canvas
        assert canvas.panel
        said = (
            _HINT if canvas.current is None else canvas.panel.spoken(canvas.marks[canvas.current])
        )
        self._detail.setText(said)
        canvas.setAccessibleDescription(said)

    def _choose(self) -> None:
        assert self.canvas.panel and self.canvas.current is not None
        mark = self.canvas.marks[self.canvas.current]
        origin = " · ".join(filter(None, [self.canvas.panel.x.column.key, mark.series, mark.label]))
        self.chosen.emit(lambda: mark.x, origin[0].upper() + origin[1:])
