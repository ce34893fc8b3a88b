"""A results table, which the window and the report draw alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Estimate(NamedTuple):
    """A figure with its 95% interval. Without a value it is undefined, and `why` says why."""

    value: float | None
    low: float | None = None
    high: float | None = None
    why: str | None = None


Cell = str | int | float | Estimate | list[int] | None


class Column(NamedTuple):
    key: str
    title: str
    digits: int | None = None  # None for text
    percent: bool = False

    def number(self, value: float) -> str:
        text = f"{value * 100 if self.percent else value:z,.{self.digits or 0}f}"
        return text.replace("-", "−") + ("%" if self.percent else "")

    def parts(self, cell: Cell) -> tuple[str, str]:
        """The cell as shown: the figure, and its interval if it has one."""
        if cell is None:
            return "–", ""
        if isinstance(cell, str):
            return cell, ""
        if isinstance(cell, list):
            return ", ".join(map(str, cell)), ""
        if not isinstance(cell, Estimate):
            return self.number(cell), ""
        if cell.value is None:
            return "undefined", ""
        if cell.low is None or cell.high is None:
            return self.number(cell.value), ""
        return self.number(cell.value), f"[{self.number(cell.low)}, {self.number(cell.high)}]"


@dataclass
class Table:
    key: str
    title: str
    note: str
    columns: list[Column]
    rows: list[dict[str, Cell]] = field(default_factory=list)  # may hold keys beyond the columns

    def reasons(self) -> list[str]:
        """Why some of its figures are undefined."""
        cells = (cell for row in self.rows for cell in row.values())
        return list(dict.fromkeys(c.why for c in cells if isinstance(c, Estimate) and c.why))

    def flat_rows(self) -> Iterator[dict[str, Any]]:
        """Exact values, with an estimate spread over `key`, `key_low`, `key_high`, `key_note`."""
        for row in self.rows:
            flat: dict[str, Any] = {}
            for key, cell in row.items():
                if isinstance(cell, Estimate):
                    names = key, f"{key}_low", f"{key}_high", f"{key}_note"
                    flat.update(zip(names, cell, strict=True))
                else:
                    flat[key] = cell
            yield flat
