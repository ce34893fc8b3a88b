"""The papers' own figures, to stand beside the user's. Nothing here was measured by Earmark."""

import tomllib
from typing import Any

import resources
from workbench.results.table import PUBLISHED, Column, Table


def tables(sections: set[str]) -> list[Table]:
    """Those that bear on the sections that a study has results in."""
    with (resources.ROOT / "published.toml").open("rb") as stream:
        listed = tomllib.load(stream)["table"]
    return [_table(each) for each in listed if each["beside"] in sections]


def _table(given: dict[str, Any]) -> Table:
    columns = [Column(*each) for each in given["columns"]]
    keys = [column.key for column in columns]
    rows = [{"source": "published", **dict(zip(keys, row, strict=True))} for row in given["rows"]]
    note = f"Published, not measured in this study. {given['note']}"
    return Table(given["key"], f"Published: {given['title']}", note, columns, rows, PUBLISHED)
