"""Give each record of a nested list a row of its own."""

import json
from dataclasses import replace
from typing import Any

from workbench.tables.cells import parse_list
from workbench.tables.header import unique_names
from workbench.tables.model import Row, Table


def spread_records(table: Table) -> Table:
    """Turn {"caption": c, "negations": [{"text": t}, ...]} into rows of c and t.

    Only the first such column is spread. Where an inner and an outer field share a name, the
    inner one keeps it, and an outer "text" or "prompt" becomes the caption.
    """
    for at in range(len(table.columns)):
        if any(_records(row.cells[at]) for row in table.rows):
            break
    else:
        return table
    nested = [_records(row.cells[at]) or [{}] for row in table.rows]
    keys = list(dict.fromkeys(key for records in nested for record in records for key in record))
    outer = table.columns[:at] + table.columns[at + 1 :]
    if table.find("caption") is None:
        outer = ["caption" if name in ("text", "prompt") else name for name in outer]
    rows = [
        Row(line, (*(_text(record.get(key)) for key in keys), *cells[:at], *cells[at + 1 :]))
        for (line, cells), records in zip(table.rows, nested, strict=True)
        for record in records
    ]
    return replace(table, columns=unique_names([*map(str, keys), *outer]), rows=rows)


def _records(cell: str) -> list[dict[Any, Any]]:
    items = (parse_list(cell) or []) if "{" in cell else []
    return items if all(isinstance(item, dict) for item in items) else []


def _text(value: Any) -> str:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value).strip()
