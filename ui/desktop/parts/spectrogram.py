"""A spectrogram over its waveform, with a playhead, a region and a cursor read-out."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMetaMethod, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from backend.audio.picture import Picture, View
from backend.audio.player import Span
from backend.operations.tiles import signed
from ui.desktop import theme
from ui.desktop.parts.spectrogram_face import Face, small_font

Point = tuple[float, float]  # seconds and hertz

_DRAG_PIXELS = 5
_NOTCH = 120
_WHITE, _FAINT, _SHADE = QColor("white"), QColor(255, 255, 255, 130), QColor(0, 0, 0, 190)


class Spectrogram(QWidget):
    """It reports what the mouse does and changes nothing itself, so several can be linked."""

    clicked = Signal(float)
    dragging = Signal(float, float)
    dragged = Signal(float, float)
    pointed = Signal(object)  # a Point, or None
    zoomed = Signal(float, float)  # by a factor, around a moment
    panned = Signal(float)  # by a share of the width

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Spectrogram")
        self.setMouseTracking(True)
        self.setMinimumHeight(70)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.playhead: float | None = None
        self.view = View(0.0, 1.0, 8000.0)
        self._pictures: list[Picture] = []
        self._peak, self._bold = 1.0, True
        self._region: Span | None = None
        self._marks: Sequence[Span] = ()
        self._point: Point | None = None
        self._pressed: float | None = None
        self._is_drag = False
        self._still: tuple[object, QPixmap] | None = None

    @property
    def face(self) -> Face:
        return Face.fitted(self.view, self.width(), self.height())

    def show_picture(self, picture: Picture, view: View | None = None, peak: float = 1.0) -> None:
        """`view` and `peak` are those of the whole comparison, so that all share their axes."""
        view, peak = view or picture.view, max(peak, 1e-3)
        same = bool(self._pictures) and self._pictures[0] is picture
        if not (same and (view, peak) == (self.view, self._peak)):
            self._pictures, self.view, self._peak, self._still = [picture], view, peak, None
            self.update()

    def show_view(self, view: View, *, keep: bool) -> None:
        """Move the axes ahead of a picture, with or without the last one meanwhile."""
        self._pictures, self.view, self._still = self._pictures if keep else [], view, None
        self.update()

    def show_detail(self, picture: Picture) -> None:
        """A finer picture of the part that is in view."""
        self._pictures, self._still = [*self._pictures[:1], picture], None
        self.update()

    def show_playhead(self, seconds: float | None, *, bold: bool = True) -> None:
        if (seconds, bold) != (self.playhead, self._bold):
            face = self.face
            places = [None if t is None else round(face.x_of(t)) for t in (self.playhead, seconds)]
            if places[0] != places[1] or bold != self._bold:
                for x in filter(None, places):
                    self.update(min(max(x, -9), self.width() + 9) - 2, 0, 4, self.height())
            self.playhead, self._bold = seconds, bold

    def show_region(self, region: Span | None, marks: Sequence[Span] = ()) -> None:
        """`marks` are the stretches that have notes."""
        if (region, marks) != (self._region, self._marks):
            self._region, self._marks = region, marks
            self.update()

    def show_point(self, point: Point | None) -> None:
        if point != self._point:
            self._point = point
            self.update()

    @property
    def read_out(self) -> str:
        if not (self._point and self._pictures):
            return ""
        levels = (each.level_at(*self._point) for each in reversed(self._pictures))
        level = next((each for each in levels if each is not None), None)
        sign = "+" if self._pictures[0].wave is None else ""
        where = "{:.2f} s   {:,.0f} Hz".format(*self._point)
        return where if level is None else f"{where}   {signed(level, sign=sign)} dB"

    def _standing(self, face: Face) -> QPixmap:
        ratio = self.devicePixelRatioF()
        key = self.width(), self.height(), ratio, theme.colours()
        if self._still is None or self._still[0] != key:
            pixmap = face.blank(self.size(), ratio, self.font())
            with QPainter(pixmap) as painter:
                face.draw(painter, self._pictures, self._peak)
            self._still = key, pixmap
        return self._still[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        face, colours = self.face, theme.colours()
        still = self._standing(face)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, still)
            if self._region:
                veil = QColor(colours.card)
                veil.setAlpha(105)
                painter.fillRect(face.band(self.view.begin, self._region[0]), veil)
                painter.fillRect(face.band(self._region[1], self.view.end), veil)
                for edge in self._region:
                    self._draw_line(painter, face, edge, QColor(colours.accent), 1)
            for mark in self._marks:
                band = face.band(*mark)
                painter.fillRect(band.adjusted(0, band.height() - 3, 0, 0), colours.series[1])
            if self.playhead is not None:
                colour = _WHITE if self._bold else _FAINT
                self._draw_line(painter, face, self.playhead, colour, 1 + self._bold)
            if self._point:
                self._draw_point(painter, face, *self._point)

    def _draw_line(
        self, painter: QPainter, face: Face, seconds: float, colour: QColor, width: int
    ) -> None:
        if self.view.begin <= seconds <= self.view.end:
            x, foot = round(face.x_of(seconds)) - 1, round(face.plot.bottom())
            on_white = self._pictures and self._pictures[0].wave is None and colour == _FAINT
            painter.fillRect(x, 0, width, foot, _SHADE if on_white else colour)
            painter.fillRect(x, foot, width, round(face.wave.height()) + 2, theme.colours().accent)

    def _draw_point(self, painter: QPainter, face: Face, seconds: float, hertz: float) -> None:
        y = face.y_of(hertz)
        self._draw_line(painter, face, seconds, _FAINT, 1)
        painter.fillRect(QRectF(face.plot.left(), round(y), face.plot.width(), 1), _FAINT)
        painter.setFont(small_font(self.font()))
        text = self.read_out
        width = painter.fontMetrics().horizontalAdvance(text) + 10
        box = QRectF(face.plot.right() - width, face.plot.bottom() - 15 if y < 20 else 0, width, 15)
        painter.fillRect(box, _SHADE)
        painter.setPen(_WHITE)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _swept(self, to: QPointF) -> list[float]:
        assert self._pressed is not None
        return sorted(self.face.seconds_at(x) for x in (self._pressed, to.x()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._is_drag = event.position().x(), False
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        face, at = self.face, event.position()
        if self._pressed is not None:
            self._is_drag |= abs(at.x() - self._pressed) > _DRAG_PIXELS
            if self._is_drag:
                self.dragging.emit(*self._swept(at))
        inside = face.plot.contains(at)
        self.pointed.emit((face.seconds_at(at.x()), face.hertz_at(at.y())) if inside else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and event.button() == Qt.MouseButton.LeftButton:
            swept, self._pressed = self._swept(event.position()), None
            if self._is_drag:
                self.dragged.emit(*swept)
            else:
                self.clicked.emit(self.face.seconds_at(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, up = event.angleDelta().x() / _NOTCH, event.angleDelta().y() / _NOTCH
        if not self.isSignalConnected(QMetaMethod.fromSignal(self.zoomed)):
            event.ignore()  # the page may scroll instead
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(across) > abs(up):
            self.panned.emit(-0.1 * (across or up))
        else:
            self.zoomed.emit(1.3**up, self.face.seconds_at(event.position().x()))
