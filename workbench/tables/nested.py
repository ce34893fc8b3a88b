"""Give each record of a nested list a row of its own."""

import json
from dataclasses import replace
from typing import Any

from workbench.tables.cells import parse_list
from workbench.tables.header import unique_names
from workbench.tables.model import Row, Table
from workbench.tables.paged import Paged


def spread_records(table: Table) -> Table:
    """Turn {"caption": c, "negations": [{"text": t}, ...]} into rows of c and t.

    Only the first such column is spread. Where an inner and an outer field share a name, the
    inner one keeps it, and an outer "text" or "prompt" becomes the caption.
    """
    nesting = {
        at
        for _, cells in table.rows
        if "{" in "".join(cells)
        for at, cell in enumerate(cells)
        if _records(cell)
    }
    if not nesting:
        return table
    at = min(nesting)
    keys = list(
        dict.fromkeys(key for row in table.rows for each in _records(row.cells[at]) for key in each)
    )
    outer = table.columns[:at] + table.columns[at + 1 :]
    if table.find("caption") is None:
        outer = ["caption" if name in ("text", "prompt") else name for name in outer]
    rows = Paged(
        Row(line, (*(_text(record.get(key)) for key in keys), *cells[:at], *cells[at + 1 :]))
        for line, cells in table.rows
        for record in _records(cells[at]) or [{}]
    )
    return replace(table, columns=unique_names([*map(str, keys), *outer]), rows=rows)


def _records(cell: str) -> list[dict[Any, Any]]:
    items = (parse_list(cell) or []) if "{" in cell else []
    return items if all(isinstance(item, dict) for item in items) else []


def _text(value: Any) -> str:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value).strip()
