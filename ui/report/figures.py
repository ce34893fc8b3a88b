"""The report's figures, as vector files."""

import math
import textwrap
import warnings
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from workbench.results.plot import Axis, Panel, series_numbers, why_undrawn

# The window's, after Okabe and Ito's, which stay apart under colour blindness.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#A87400", "#3A8FBF")
_MARKERS = "osD^v*X"
_STYLE: Any = {
    "font.size": 8.5,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,
    "text.usetex": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "earmark",
}
_WIDTH, _ABOVE, _BELOW, _RIGHT, _LETTER = 9.0, 0.62, 0.58, 0.4, 0.068  # inches
_EDGE = 0.12  # of an axis; nearer, a guide's name would reach the next panel's
_CLOSE_GUIDES = 0.42  # of an axis; their names then stand back to back
_LABEL = 26  # letters to a line


def _wrapped(text: str, width: int, lines: int = 2) -> str:
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.fill(plain, width, max_lines=lines, placeholder="…")


def _look(number: int) -> dict[str, Any]:
    return {"color": _COLOURS[number % len(_COLOURS)], "marker": _MARKERS[number % len(_MARKERS)]}


def _guides(axes: Axes, axis: Axis, *, across: bool) -> None:
    """Drawn after the marks, which decide how close the guides come."""
    for value, _ in axis.guides:
        (axes.axhline if across else axes.axvline)(value, color="0.7", lw=0.8, ls="--", zorder=0)
    values, (left, right) = [value for value, _ in axis.guides], axes.get_xlim()
    close = len(values) == 2 and abs(values[1] - values[0]) < _CLOSE_GUIDES * (right - left)
    for value, name in axis.guides:
        words: dict[str, Any] = {"color": "0.4", "size": 7, "textcoords": "offset points"}
        if across:
            place = axes.get_yaxis_transform()
            axes.annotate(name, (1, value), (2, 0), place, va="center", **words)
        else:
            place = axes.get_xaxis_transform()
            along = (value - left) / (right - left)
            inward = "left" if along < _EDGE else "right" if along > 1 - _EDGE else "center"
            side = ("right" if value == min(values) else "left") if close else inward
            spills = {"right": along < 2 * _EDGE, "left": along > 1 - 2 * _EDGE}.get(side)
            shown = name.replace(" ", "\n", 1) if spills else name  # to fit between the panels
            axes.annotate(shown, (value, 1), (0, 2), place, ha=side, **words)


def _draw_panel(axes: Axes, panel: Panel, numbers: dict[str, int], letters: int) -> None:
    for mark in panel.marks:
        look, x, y = _look(numbers[mark.series]), mark.x, panel.height_of(mark)
        if x.value is None or (mark.y and mark.y.value is None):
            if not panel.y:
                words = {"color": look["color"], "size": 6.5, "style": "italic", "va": "center"}
                words["bbox"] = {"color": "white", "pad": 0, "lw": 0}  # hides the guides behind it
                axes.text(0.02, y, why_undrawn(x), words, transform=axes.get_yaxis_transform())
            continue
        if x.low is not None and x.high is not None:
            axes.plot([x.low, x.high], [y, y], color=look["color"], linewidth=1.2)
        if mark.y and mark.y.low is not None and mark.y.high is not None:
            axes.plot([x.value] * 2, [mark.y.low, mark.y.high], color=look["color"], linewidth=1.2)
        axes.plot(x.value, y, ms=4.5, mfc=look["color"] if x.has_interval else "white", **look)
    for series, marks in panel.lines().items():
        path = [mark.x.value or 0 for mark in marks], [panel.height_of(mark) for mark in marks]
        axes.plot(*path, color=_look(numbers[series])["color"], linewidth=0.8, zorder=1)
    _guides(axes, panel.x, across=False)
    axes.set_title(_wrapped(panel.title, letters * 9 // 10), y=1, pad=13)
    axes.set_xlabel(_wrapped(panel.x.column.title, letters))
    axes.locator_params("x", nbins=4)
    if panel.x.column.percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if panel.y:
        _guides(axes, panel.y, across=True)
        axes.set_ylabel(panel.y.column.title)
    else:
        axes.set_yticks(range(len(panel.labels)), [_wrapped(each, _LABEL) for each in panel.labels])
        axes.set_ylim(len(panel.labels) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)


def _height(panel: Panel) -> float:
    return 2.8 if panel.y else 0.15 + 0.16 * len(panel.labels) + 0.085 * len(panel.marks)


def _label_room(panel: Panel) -> float:
    lines = (line for each in panel.labels for line in _wrapped(each, _LABEL).splitlines())
    return 0.65 if panel.y else 0.2 + _LETTER * max(map(len, lines), default=0)


def draw(panels: list[Panel], systems: list[str], stem: Path) -> None:
    """Write `stem`.svg and .pdf. Panels are placed by hand: a layout engine is far slower."""
    alike = all(panel.labels == panels[0].labels and not panel.y for panel in panels)
    across = min(len(panels), 3 if alike else 2)
    every = panels[0]._replace(marks=[mark for panel in panels for mark in panel.marks])
    numbers = series_numbers(systems, every)
    names = [_wrapped(name, 110, 1) for name in numbers if name]
    width = _WIDTH if across > 1 else 6.6
    abreast = max(1, int(width / (0.6 + _LETTER * max(map(len, names), default=0))))
    left, tall = max(map(_label_room, panels)), max(map(_height, panels))
    between = _RIGHT + left * (not alike)
    wide = (width - left - _RIGHT - between * (across - 1)) / across
    down = math.ceil(len(panels) / across)
    height = down * (_ABOVE + tall + _BELOW) + 0.19 * math.ceil(len(names) / abreast)
    # A letter that the font lacks is drawn as a box; the table beside it has the text.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        figure = Figure((width, height))
        for place, panel in enumerate(panels):
            line, slot = divmod(place, across)
            x = left + slot * (wide + between)
            y = _BELOW + (down - 1 - line) * (_ABOVE + tall + _BELOW)
            box = x / width, y / height, wide / width, tall / height
            ladder = figure.axes[0] if place and panel.joined else None  # all on one scale
            axes = figure.add_axes(box, sharex=ladder)
            _draw_panel(axes, panel, numbers, round((wide + _RIGHT) / _LETTER))
            if alike and slot:
                axes.set_yticks([])
        if names:
            keys = [Line2D([], [], linestyle="", **_look(n)) for n in numbers.values()]
            figure.legend(keys, names, loc="upper center", ncols=abreast, frameon=False)
        figure.savefig(stem.with_suffix(".svg"), metadata={"Date": None})
        figure.savefig(stem.with_suffix(".pdf"), metadata={"CreationDate": None})
