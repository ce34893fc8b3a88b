"""A plot as data, which the window and the report each draw."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.results.bootstrap import FEWEST_CLUSTERS
from workbench.results.table import Column, Estimate

Guide = tuple[float, str]


class Axis(NamedTuple):
    column: Column  # its title, and how its numbers are written
    guides: tuple[Guide, ...] = ()


class Mark(NamedTuple):
    series: str
    label: str  # in a dot plot, its row
    x: Estimate
    y: Estimate | None = None  # in a scatter plot


class Panel(NamedTuple):
    """A dot plot with one row a label, or with `y` a scatter plot."""

    title: str
    x: Axis
    marks: list[Mark]
    y: Axis | None = None
    joined: int = 0  # how many rows, from the top, a line runs through

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(mark.label for mark in self.marks))

    @property
    def series(self) -> list[str]:
        return list(dict.fromkeys(mark.series for mark in self.marks))

    @property
    def drawn(self) -> list[Mark]:
        return [
            m for m in self.marks if m.x.value is not None and (not m.y or m.y.value is not None)
        ]

    def height_of(self, mark: Mark) -> float:
        """Rows count from 0 at the top, and the series of one row stand a little apart."""
        if mark.y and mark.y.value is not None:
            return mark.y.value
        beside = [each.series for each in self.marks if each.label == mark.label]
        offset = (beside.index(mark.series) + 0.5) / len(beside) - 0.5
        return self.labels.index(mark.label) + 0.66 * offset

    def lines(self) -> dict[str, list[Mark]]:
        rows = self.labels[: self.joined]
        return {
            s: [m for m in self.drawn if m.series == s and m.label in rows] for s in self.series
        }

    def spoken(self, mark: Mark) -> str:
        figures = [(self.x, mark.x), *([(self.y, mark.y)] if self.y and mark.y else [])]
        said = [
            f"{axis.column.key} {' '.join(filter(None, axis.column.parts(found)))}"
            + f", {found.size()}" * bool(found.size())
            for axis, found in figures
        ]
        return " · ".join(filter(None, [mark.series, mark.label, *said]))


def why_undrawn(figure: Estimate) -> str:
    """What stands in a plot in place of an undefined figure."""
    few = (figure.clusters or 0) < FEWEST_CLUSTERS
    return "undefined: too little data" if few else "undefined: the table says why"


class Plot(NamedTuple):
    key: str  # names its files
    question: str
    table: str  # the key of the table that holds its figures
    panels: list[Panel]
    choice: str = "Metric"  # what tells the panels apart


def series_numbers(systems: Iterable[str], panel: Panel) -> dict[str, int]:
    """A system has the same colour and symbol in every plot."""
    known = list(systems)
    order = known if set(panel.series) <= set(known) else panel.series
    return {name: order.index(name) for name in panel.series}
