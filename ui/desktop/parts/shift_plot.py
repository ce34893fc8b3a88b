"""Each edit's shift with its interval, one colour and symbol per system."""

import html

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.desktop import theme
from ui.desktop.parts.basics import Choice, card, column, label, row
from workbench.results.metrics import METRICS
from workbench.results.table import Estimate, Table

_SYMBOLS = {"o": "●", "s": "■", "d": "◆", "t1": "▲", "t": "▼"}


class ShiftPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self.chosen_metric, self._legend = Choice("Metric"), label(wrap=True)
        self.chosen_metric.currentIndexChanged.connect(self._draw)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self._plot = pg.PlotWidget(enableMenu=False)
        self._plot.setAccessibleName("Plot of the Shift table")
        self._plot.setMinimumHeight(240)
        self._plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self._plot.invertY()
        head = row(
            label("How far did each edit move the sound?", "strong"), None, self.chosen_metric
        )
        self.setLayout(column(card(column(head, self._legend, self._plot, grow=self._plot), 10)))

    def show_table(self, table: Table) -> None:
        self._table = table
        self.chosen_metric.offer((c.title, c.key) for c in table.columns if c.key in METRICS)
        self._draw()

    def _draw(self) -> None:
        assert self._table
        colours, rows, plot = theme.colours(), self._table.rows, self._plot
        edits = list(dict.fromkeys(str(each["comparison"]) for each in rows))
        systems = list(dict.fromkeys(str(each["system_title"]) for each in rows))
        plot.clear()
        plot.setBackground(colours.card)
        for reference in (0, 1):
            plot.addLine(x=reference, pen=pg.mkPen(colours.line, style=Qt.PenStyle.DashLine))
        ends, legend = [0.0, 1.0], []
        for n, system in enumerate(systems):
            colour = colours.series[n % len(colours.series)]
            symbol = list(_SYMBOLS)[n % len(_SYMBOLS)]
            legend.append(
                f'<span style="color:{colour}">{_SYMBOLS[symbol]}</span> {html.escape(system)}'
            )
            for each in (each for each in rows if each["system_title"] == system):
                cell = each.get(self.chosen_metric.value)
                y = edits.index(str(each["comparison"])) + 0.6 * ((n + 0.5) / len(systems) - 0.5)
                if isinstance(cell, Estimate) and cell.low is not None and cell.high is not None:
                    plot.plot([cell.low, cell.high], [y, y], pen=pg.mkPen(colour, width=2))
                    plot.plot([cell.value], [y], symbol=symbol, symbolBrush=colour, symbolPen=None)
                    ends += [cell.low, cell.high]
                elif cell is not None:
                    note = pg.TextItem("undefined", colour, anchor=(0.5, 0.5))
                    note.setPos(0.5, y)
                    plot.addItem(note)
        self._legend.setText(("&nbsp;" * 4).join(legend))
        plot.getAxis("left").setTicks([list(enumerate(edits))])
        plot.getAxis("left").setWidth(max(map(self.fontMetrics().horizontalAdvance, edits)) + 16)
        for side in ("left", "bottom"):
            plot.getAxis(side).setPen(colours.line)
            plot.getAxis(side).setTextPen(colours.text)
        plot.getAxis("bottom").enableAutoSIPrefix(False)
        plot.setLabel(
            "bottom",
            "Shift: 0 is like another seed, 1 like an unrelated prompt",
            color=colours.soft,
        )
        plot.setXRange(np.min(ends), np.max(ends), padding=0.05)
        plot.setYRange(-0.5, len(edits) - 0.5, padding=0)
