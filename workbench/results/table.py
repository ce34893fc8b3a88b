"""A results table, which the window and the report draw alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from workbench.results.evidence import Evidence

NEGATION, FRAGILITY, COMPARISONS = "Negation", "Fragility", "Comparing systems"
TEXT, LISTENERS, DATASET, PUBLISHED = "Text protocols", "Listeners", "Dataset", "Published"
SECTIONS = (NEGATION, FRAGILITY, COMPARISONS, TEXT, LISTENERS, DATASET, PUBLISHED)

LACKS = ("missing", "failed", "silent")


class Estimate(NamedTuple):
    """A figure with its 95% interval. Without a value it is undefined, and `why` says why.

    With a value and no interval, `why` says why there is none; such a figure claims nothing.
    """

    value: float | None
    low: float | None = None
    high: float | None = None
    why: str | None = None
    n: int | None = None  # how many of `unit` it was worked out from
    unit: str = "pairs"
    clusters: int | None = None
    missing: int = 0  # planned, but not yet made, measured or answered
    failed: int = 0
    silent: int = 0  # left out for holding a silent clip
    evidence: Evidence | None = None

    @property
    def has_interval(self) -> bool:
        return self.low is not None and self.high is not None

    def size(self) -> str:
        """Such as "n = 40, 2 silent"."""
        sizes = [] if self.n is None else [f"n = {self.n:,}"]
        return ", ".join(sizes + [f"{n:,} {x}" for x in LACKS if (n := getattr(self, x))])

    def flat(self, key: str) -> dict[str, Any]:
        if self.value is not None and self[1:5] == (None,) * 4:
            return {key: self.value}  # a plain count that has evidence
        fields = {"": self.value, "_low": self.low, "_high": self.high, "_note": self.why}
        if self.n is not None:
            fields |= {"_n": self.n, "_clusters": self.clusters}
            fields |= {f"_{lack}": getattr(self, lack) for lack in LACKS}
        return {key + ending: value for ending, value in fields.items()}


Cell = str | int | float | Estimate | list[int] | None
Row = dict[str, Cell]


class Column(NamedTuple):
    key: str
    title: str
    digits: int | None = None  # None for text
    percent: bool = False
    p_value: bool = False  # so that a small one is never shown as 0

    def heading(self) -> str:
        """The title, on two lines if it is wider than its figures."""
        spaces = [place for place, letter in enumerate(self.title) if letter == " "]
        if self.digits is None or len(self.title) <= 12 or not spaces:
            return self.title
        middle = min(spaces, key=lambda place: abs(place - len(self.title) / 2))
        return f"{self.title[:middle]}\n{self.title[middle + 1 :]}"

    def number(self, value: float) -> str:
        if self.p_value and value < (least := 10.0 ** -(self.digits or 0)):
            return f"< {least:.{self.digits}f}"
        text = f"{value * 100 if self.percent else value:z,.{self.digits or 0}f}"
        return text.replace("-", "−") + ("%" if self.percent else "")

    def parts(self, cell: Cell) -> tuple[str, str]:
        """The cell as shown: the figure, and its interval if it has one."""
        if cell is None:
            return "–", ""
        if isinstance(cell, str):
            return cell, ""
        if isinstance(cell, list):
            return ", ".join(map(str, cell)) or "–", ""
        if not isinstance(cell, Estimate):
            return self.number(cell), ""
        if cell.value is None:
            return "undefined", ""
        if cell.low is None or cell.high is None:
            return self.number(cell.value), ""
        return self.number(cell.value), f"[{self.number(cell.low)}, {self.number(cell.high)}]"

    def spoken(self, estimate: Estimate) -> str:
        """The estimate for a sentence: "0.31 (95% interval 0.20 to 0.42)"."""
        if estimate.value is None:
            return "undefined"
        if estimate.low is None or estimate.high is None:
            return f"{self.number(estimate.value)} (too little data for an interval)"
        value, low, high = map(self.number, (estimate.value, estimate.low, estimate.high))
        return f"{value} (95% interval {low} to {high})"


@dataclass
class Table:
    key: str  # names its files and its entry in results.json
    title: str
    note: str
    columns: list[Column]
    rows: list[Row] = field(default_factory=list)  # may hold keys beyond the columns
    section: str = DATASET
    needs: str = ""  # if it has no rows: why the data cannot support it, and what to do
    findings: list[str] = field(default_factory=list)  # plain sentences for the overview
    cautions: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)  # what was really run, as sentences
    facet: str | None = None  # a row key: its rows are shown one value of that key at a time
    lacks: dict[str, str] = field(default_factory=dict)  # parts that the data cannot support

    def facets(self) -> dict[str, list[Row]]:
        """Its rows, by the value of `facet`."""
        parts: dict[str, list[Row]] = {}
        for row in self.rows:
            parts.setdefault(str(row[self.facet]) if self.facet else "", []).append(row)
        return parts

    def estimates(self) -> Iterator[Estimate]:
        return (c for row in self.rows for c in row.values() if isinstance(c, Estimate))

    def reasons(self) -> list[str]:
        """Why some of its figures are undefined, or have no interval."""
        return list(dict.fromkeys(cell.why for cell in self.estimates() if cell.why))

    def flat_rows(self) -> Iterator[dict[str, Any]]:
        """Exact values, with an estimate spread over `key`, `key_low`, `key_n` and so on."""
        for row in self.rows:
            flat: dict[str, Any] = {}
            for key, cell in row.items():
                flat |= cell.flat(key) if isinstance(cell, Estimate) else {key: cell}
            yield flat
