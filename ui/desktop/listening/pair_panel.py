"""Below a pair: the DTW path, brightness, pitch and rhythm, and each measure with its baselines."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from backend.audio.picture import View
from backend.operations import listening_pair
from backend.operations.listening_pair import Difference
from backend.operations.tiles import Tile, signed
from ui.desktop import theme
from ui.desktop.parts.basics import card, column, label, row, tip
from ui.desktop.parts.grid import Grid
from ui.desktop.parts.spectrogram_face import round_step, small_font
from ui.desktop.workspace import Workspace
from workbench.results.metrics import METRICS
from workbench.results.pairing import OTHER_SEED, UNRELATED
from workbench.store import stops

_HEIGHT, _TICK_PIXELS = 236, 48
_COURSES = (
    ("Brightness", "brightness_hz", 0, "Hz"),
    ("Pitch", "pitch_hz", 0, "Hz"),
    ("Rhythm", "onset_rate", 1, "onsets/s"),
)
_BASELINES = (
    "The baselines are a system's means between two seeds of one prompt, and between unrelated "
    "prompts, without silent clips."
)


class _Seconds(pg.AxisItem):
    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        return [(round_step(high - low, pixels / _TICK_PIXELS), 0)] if high > low else []

    def tickStrings(self, values: list[float], *_: object) -> list[str]:
        return [f"{value:g} s" for value in values]


class _Plot(pg.PlotWidget):
    def __init__(self, name: str, *, timed: bool = True) -> None:
        super().__init__(enableMenu=False, axisItems={"bottom": _Seconds("bottom")})
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(
                tickFont=small_font(self.font()), tickLength=3, maxTickLevel=0
            )
        self.getAxis("left").setWidth(32)
        self.getAxis("bottom").setHeight(18 if timed else 1)
        self.getAxis("bottom").setStyle(showValues=timed)

    def wipe(self, *, keep_axes: bool) -> None:
        self.clear()
        self.getPlotItem().setVisible(keep_axes)
        self.setBackground(theme.colours().card)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(theme.colours().line)
            self.getAxis(side).setTextPen(theme.colours().soft)


def _legend(*entries: str) -> str:
    """Rich text, from our own words and numbers alone."""
    coloured = zip(entries, theme.colours().series, strict=False)
    return " &nbsp;".join(
        f'<span style="color:{colour}">{text}</span>' for text, colour in coloured
    )


def _rich() -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.RichText)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


class PairPanel(QWidget):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self.setMinimumHeight(_HEIGHT)
        self._loader = workspace.loader
        self._asked: object = None
        self._system: tuple[int, bool] | None = None
        self._baselines: dict[tuple[int, bool], dict[tuple[int, str], float]] = {}
        self._again: Callable[[], None] | None = None
        self._owner = ""
        self._waiting = "Comparing… The first pair waits for the measures to load."
        self.found: Difference | None = None
        self.path, self._path_key = _Plot("DTW path"), _rich()
        self.plots = [_Plot(title, timed=title == "Rhythm") for title, *_ in _COURSES]
        self.summaries = [_rich() for _ in _COURSES]
        self.table = Grid("Measures of the pair")
        self.table.setObjectName("plain")
        self.table.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 4)
        self.table.setToolTip(tip(_BASELINES))
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._state = label(role="soft", wrap=True)
        axes = label("Seconds of B by seconds of A", "soft")
        axes.setFont(small_font(self.font()))
        path = column(label("DTW path", "strong"), self._path_key, self.path, axes, grow=self.path)
        courses = column()
        for (title, *_), plot, summary in zip(_COURSES, self.plots, self.summaries, strict=True):
            courses.addLayout(row(label(title, "strong"), summary, grow=summary))
            courses.addWidget(plot, 1)
        measures = column(self.table, self._state, grow=self.table)
        layout = row()
        for part, share in ((path, 19), (courses, 35), (measures, 39)):
            part.setSpacing(2)
            layout.addWidget(card(part, 7), share)
        self.setLayout(layout)
        workspace.changed.connect(self._forget)

    def _forget(self) -> None:
        self._baselines.clear()
        self._asked = None
        if self._again and self.isVisible():
            self._again()

    def show_pair(self, a: Tile, b: Tile, *, captions: bool) -> None:
        self._again = partial(self.show_pair, a, b, captions=captions)
        asked = a.heard, b.heard, a.side, b.side, theme.colours()
        if asked == self._asked:
            return
        self._asked = asked
        self._show(None, self._waiting)

        def show(found: Difference | None) -> None:
            self._waiting = "Comparing…"
            if asked == self._asked:
                self._show(found, "" if found else "Clips over two minutes are not compared.")

        self._loader.load("pair", lambda study: listening_pair.difference(study, a, b), show)
        owner = b.system or a.system
        system = self._system = (owner.id, captions) if owner else None
        self._owner = owner.title if owner else ""
        if system and system not in self._baselines:

            def keep(means: dict[tuple[int, str], float]) -> None:
                self._baselines[system] = means
                self._fill_table()

            self._loader.load("baselines", lambda study: stops.baselines(study, *system), keep)

    def show_view(self, view: View) -> None:
        for plot in self.plots:
            plot.setXRange(view.begin, view.end, padding=0)

    def _show(self, found: Difference | None, state: str) -> None:
        self.found = found
        self._state.setText(state)
        self._fill_table()
        for plot in (self.path, *self.plots):
            plot.wipe(keep_axes=found is not None)
        self._path_key.setText(_legend(*(METRICS[n].title[:-4] for n in listening_pair.PATHS)))
        for summary, (_, name, digits, unit) in zip(self.summaries, _COURSES, strict=True):
            values = [course.summary[name] for course in found.courses] if found else []
            words = ["none" if v is None else f"{signed(v, digits)} {unit}" for v in values]
            summary.setText(_legend(*(f"{n} {w}" for n, w in zip("AB", words, strict=False))))
        if found:
            self._draw(found)

    def _draw(self, found: Difference) -> None:
        colours, width = theme.colours(), self.devicePixelRatioF()
        end = max(float(path.max()) for path in found.paths.values()) or 1.0
        self.path.plot([0, end], [0, end], pen=pg.mkPen(colours.line))
        for path, colour in zip(found.paths.values(), colours.series, strict=False):
            self.path.plot(path[:, 0], path[:, 1], pen=pg.mkPen(colour, width=width))
        self.path.setRange(xRange=(0, end), yRange=(0, end), padding=0.04)
        for plot, name in zip(self.plots, ("brightness", "pitch"), strict=False):
            curves = [getattr(course, name) for course in found.courses]
            top = max(float(np.nan_to_num(curve).max(initial=100)) for curve in curves)
            for course, curve, colour in zip(found.courses, curves, colours.series, strict=False):
                if np.isfinite(curve).any():
                    plot.plot(
                        course.times, curve, pen=pg.mkPen(colour, width=width), connect="finite"
                    )
            tick = float(f"{top * 0.66:.1g}")
            name = f"{tick / 1000:g}k" if tick >= 1000 else f"{tick:g}"
            plot.getAxis("left").setTicks([[(tick, name)] if plot.listDataItems() else []])
            plot.setYRange(0, top * 1.15, padding=0)
        rhythm = self.plots[-1]
        for foot, course, colour in zip((1, 0), found.courses, colours.series, strict=False):
            heights = np.tile([foot + 0.1, foot + 0.9], len(course.onsets))
            rhythm.plot(
                np.repeat(course.onsets, 2),
                heights,
                pen=pg.mkPen(colour, width=width),
                connect="pairs",
            )
        rhythm.getAxis("left").setTicks([[(1.5, "A"), (0.5, "B")]])
        rhythm.setYRange(-0.1, 2.1, padding=0)

    def _fill_table(self) -> None:
        means = self._baselines.get(self._system, {}) if self._system else {}
        if self.found and means:
            self._state.setText(f"Baselines: means of {self._owner}.")
        elif self.found and self._system and self._system not in self._baselines:
            self._state.setText("Working out the baselines…")
        elif self.found:
            self._state.setText("Baselines need a measured system with two seeds.")
        rows = []
        for metric, value in self.found.values if self.found else ():
            numbers = [value, *(means.get((metric.id, each)) for each in (OTHER_SEED, UNRELATED))]
            cells = ["–" if n is None else signed(n, metric.digits) for n in numbers]
            rows.append([metric.label, *cells])
        self.table.fill(["Measure", "Pair", "Other seed", "Unrelated"], rows, numeric=(1, 2, 3))
