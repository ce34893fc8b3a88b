"""The cells of a results table: figures over their intervals."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
)
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ui.desktop import theme
from ui.desktop.parts.basics import shortened, tip
from ui.desktop.parts.grid import plain, stripe
from workbench.results.table import Column, Estimate, Row

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_PADDING, _WIDEST = 8, 230
_WRAP = Qt.TextFlag.TextWordWrap.value
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag


def _side(shown: Column) -> Qt.AlignmentFlag:
    return _Align.AlignLeft if shown.digits is None else _Align.AlignRight


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.rows: list[Row] = []

    def fill(self, columns: list[Column], rows: list[Row]) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.columns)

    def lines(self, index: _Index) -> list[str]:
        """The figure, its interval, and its n with what is lacking."""
        shown = self.columns[index.column()]
        cell = self.rows[index.row()].get(shown.key)
        size = cell.size() if isinstance(cell, Estimate) else ""
        return [shortened(line, 200) for line in (*shown.parts(cell), size) if line]

    def audible(self, index: _Index) -> Estimate | None:
        """A plain number, but for a count, leads where the first figure of its row does."""
        shown, cells = self.columns[index.column()], self.rows[index.row()]
        own = cells.get(shown.key)
        if shown.digits is None or own is None:
            return None
        alone = shown.digits == 0 or (isinstance(own, Estimate) and own.n is not None)
        near = [own] if alone else [own, *cells.values()]
        return next((cell for cell in near if isinstance(cell, Estimate) and cell.evidence), None)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return " ".join(self.lines(index))
        if role == _Role.ToolTipRole:
            cell = self.rows[index.row()].get(self.columns[index.column()].key)
            if isinstance(cell, Estimate):
                over = f" in {cell.clusters:,} clusters" if cell.clusters else ""
                size = cell.n is not None and f"{cell.n:,} {cell.unit}{over}."
                said = [size, cell.why, cell.evidence and "Click for what is behind it."]
                return tip(" ".join(each for each in said if isinstance(each, str)))
            return tip(cell) if isinstance(cell, str) and len(cell) > 30 else None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.columns):
            shown = self.columns[section]
            if role == _Role.DisplayRole:
                return shown.heading()
            if role == _Role.TextAlignmentRole:
                return _side(shown) | _Align.AlignBottom
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, model: _Model, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def _lines(self, option: QStyleOptionViewItem, index: _Index) -> list[tuple[str, QFont]]:
        small = QFont(option.font)
        small.setPointSizeF(option.font.pointSizeF() * 0.85)
        return [(t, small if n else option.font) for n, t in enumerate(self._model.lines(index))]

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        room = QRect(0, 0, _WIDEST, 0)
        boxes = [
            QFontMetrics(font).boundingRect(room, _WRAP, text)
            for text, font in self._lines(option, index)
        ]
        width = min(max((box.width() for box in boxes), default=0), _WIDEST)
        return QSize(width + 2 * _PADDING + 2, sum(box.height() for box in boxes) + _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        colours = theme.colours()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selected))
        box = option.rect.adjusted(_PADDING, _PADDING // 2, -_PADDING, 0)
        first = colours.accent if self._model.audible(index) else colours.text
        flags = _side(self._model.columns[index.column()]).value | _WRAP
        for number, (text, font) in enumerate(self._lines(option, index)):
            painter.setFont(font)
            painter.setPen(QColor(colours.soft if number else first))
            box.adjust(0, painter.drawText(box, flags, text).height(), 0, 0)
        painter.restore()


class Cells(QTableView):
    chosen = Signal(QModelIndex)

    def __init__(self) -> None:
        super().__init__()
        self.shown = _Model(self)
        self.setModel(self.shown)
        self.setItemDelegate(_Painter(self.shown, self))
        plain(self, self.SelectionBehavior.SelectItems)
        stripe(self)
        self.setMouseTracking(True)
        self.horizontalHeader().setStyleSheet(
            "QHeaderView { background: palette(base); }"
            f"QHeaderView::section {{ padding: 4px {_PADDING - 3}px; }}"
        )
        self.clicked.connect(self.chosen)
        self.entered.connect(self._point)

    def fill(self, columns: list[Column], rows: list[Row], *, keep_place: bool) -> None:
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        current, scrolled = self.currentIndex(), [bar.value() * keep_place for bar in bars]
        place = (current.row(), current.column()) if keep_place else (-1, -1)
        self.shown.fill(columns, rows)
        for each in range(len(columns)):
            self.showColumn(each)
        self.resizeColumnsToContents()
        self.resizeRowsToContents()
        self.setCurrentIndex(self.shown.index(*place))
        self.updateGeometries()
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)

    def _point(self, index: QModelIndex) -> None:
        hand = self.shown.audible(index) is not None
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if hand else Qt.CursorShape.ArrowCursor
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and current.isValid():
            across = (
                current.siblingAtColumn(n) for n in range(current.column(), len(self.shown.columns))
            )
            self.chosen.emit(next(filter(self.shown.audible, across), current))
        elif event.matches(QKeySequence.StandardKey.Copy) and current.isValid():
            cells = (current.siblingAtColumn(n).data() for n in range(len(self.shown.columns)))
            QGuiApplication.clipboard().setText("\t".join(" ".join(c.split()) for c in cells))
        else:
            super().keyPressEvent(event)
