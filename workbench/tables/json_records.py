"""Read JSON and JSON Lines as a table. Numbers keep the digits that they were written with."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import EarmarkError
from workbench.tables.header import count_known, find_header, make_table, unique_names
from workbench.tables.json_stream import (
    DECODER,
    Broken,
    Irregular,
    after_gap,
    is_by_line,
    values,
    without_last_commas,
)
from workbench.tables.limits import checked, previewed
from workbench.tables.model import Row, Skipped, Table
from workbench.tables.paged import Paged

_HALF_PAIR = re.compile("[\ud800-\udfff]")


class _Node(NamedTuple):
    start: int
    value: Any


def read_json(path: Path, blocks: Sequence[str], known: frozenset[str], most: int | None) -> Table:
    with suppress(Irregular):
        rest = values(blocks)
        found = Paged(islice(rest, most))
        if len(found) > 1:  # a lone value may be a wrapper around the records
            table = _table(path, found, known)
            table.notices[:0] = [previewed(most)] if any(rest) else []
            return table
    text = without_last_commas("".join(blocks))
    breaks = [found.start() for found in re.finditer("\n", text)]
    notices: list[str] = []
    nodes = _documents(path, text)
    if len(nodes) == 1 and not isinstance(nodes[0].value, Broken):
        one_line = path.suffix.lower() in (".jsonl", ".ndjson")
        if not (one_line and isinstance(nodes[0].value, dict)):
            nodes = _records(text, nodes[0], known, notices)
    table = _table(path, [(bisect_left(breaks, at) + 1, value) for at, value in nodes], known)
    table.notices += notices
    return table


def _documents(path: Path, text: str) -> list[_Node]:
    """Each top-level value, and each broken line of JSON Lines."""
    nodes = []
    by_line = is_by_line(text)
    at = 0
    while (at := after_gap(text, at)) < len(text):
        try:
            value, end = DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            if not by_line:
                raise EarmarkError(
                    f"{path.name} is not valid JSON at line {error.lineno}, column {error.colno}: "
                    f"{error.msg}. Correct it there and try again."
                ) from None
            value = Broken(f"is not valid JSON: {error.msg}")
            end = text.find("\n", at) + 1 or len(text)
        nodes.append(_Node(at, value))
        at = end
    return nodes


def _children(text: str, node: _Node) -> Iterator[tuple[str, _Node]]:
    """The members of an array or object, each with its place in the text."""
    at = node.start + 1
    while text[at := after_gap(text, at)] not in "]}":
        key = ""
        if isinstance(node.value, dict):
            key, at = DECODER.raw_decode(text, at)
            at = after_gap(text, at)
        value, end = DECODER.raw_decode(text, at)
        yield key, _Node(at, value)
        at = end


def _records(text: str, node: _Node, known: frozenset[str], notices: list[str]) -> list[_Node]:
    """The rows of one document, in any of the layouts that data tools write."""
    if not isinstance(node.value, list | dict):
        return [node]
    if isinstance(node.value, list):
        return [child for _, child in _children(text, node)]
    members = dict(_children(text, node))

    def names(keys: Any) -> int:
        return count_known(Row(0, tuple(keys)), known)

    if isinstance(node.value.get("columns"), list) and isinstance(node.value.get("data"), list):
        return [members["columns"], *_records(text, members["data"], known, notices)]
    lists = {
        key: child
        for key, child in members.items()
        if isinstance(child.value, list) and child.value and isinstance(child.value[0], dict)
    }
    if lists:  # records in a wrapper, perhaps in several parts such as train and test
        best = max(lists.values(), key=lambda child: (_has_text(child), names(child.value[0])))
        alike = [key for key in lists if lists[key].value[0].keys() == best.value[0].keys()]
        if others := [repr(key) for key in lists if key not in alike]:
            notices.append(f"Read {', '.join(map(repr, alike))}, and not {', '.join(others)}.")
        return [
            _Node(at, {"key": key, **value} if len(alike) > 1 and type(value) is dict else value)
            for key in alike
            for at, value in _records(text, lists[key], known, notices)
        ]
    nested = [child for child in members.values() if isinstance(child.value, list | dict)]
    if len(members) == 1 and nested and isinstance(nested[0].value, dict) and not names(members):
        inner = nested[0].value
        if not names(inner) or any(isinstance(value, list | dict) for value in inner.values()):
            return _records(text, nested[0], known, notices)
    numbered = all(re.search(r"\d", key) for key in members)
    if names(members) and not (numbered and len(nested) == len(members)):
        if len(nested) < len(members) or len({len(child.value) for child in nested}) > 1:
            return [node]
        return _by_column(text, members)
    return [  # keyed by id or file name
        _Node(at, {"id": key, **value} if isinstance(value, dict) else {"id": key, "text": value})
        for key, (at, value) in members.items()
    ]


def _has_text(records: _Node) -> bool:
    return any(re.search("caption|text|prompt", key.lower()) for key in records.value[0])


def _by_column(text: str, columns: dict[str, _Node]) -> list[_Node]:
    rows: dict[str | int, _Node] = {}
    for name, column in columns.items():
        for place, (key, cell) in enumerate(_children(text, column)):
            rows.setdefault(key or place, _Node(cell.start, {})).value[name] = cell.value
    return list(rows.values())


def _table(path: Path, found: Sequence[tuple[int, Any]], known: frozenset[str]) -> Table:
    keys: dict[str, None] = {}
    broken, has_objects = [], False
    for line, value in found:
        if isinstance(value, Broken):
            broken.append(Skipped(line, value.reason))
        elif isinstance(value, dict):
            has_objects = True
            if not (value.keys() <= keys.keys() and dict not in map(type, value.values())):
                keys.update(dict.fromkeys(key for key, _ in _flat(value)))
    sound = ((line, value) for line, value in found if not isinstance(value, Broken))
    table = _of_objects(path, sound, list(keys)) if has_objects else _of_lists(path, sound, known)
    table.skipped += broken
    return table


def _of_objects(path: Path, found: Iterable[tuple[int, Any]], keys: list[str]) -> Table:
    rows: Paged[Row] = Paged()
    table = Table(path, unique_names([key.strip() for key in keys]), rows)
    for line, value in found:
        if isinstance(value, dict):
            record = dict(_flat(value))
            rows.append(checked(path, Row(line, tuple(record.get(key, "") for key in keys))))
        else:
            table.skipped.append(Skipped(line, "is not a JSON object"))
    return table


def _of_lists(path: Path, found: Iterable[tuple[int, Any]], known: frozenset[str]) -> Table:
    every = (
        Row(line, tuple(map(_cell, value if isinstance(value, list) else [value])))
        for line, value in found
    )
    rows = Paged(row for row in every if any(row.cells))
    return make_table(path, rows, find_header(rows, known)) if rows else Table(path, [], [])


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, _cell(value)


def _cell(value: Any) -> str:
    if value is None:
        return ""
    text = value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # Half an escaped emoji cannot be stored.
    return text if text.isascii() else _HALF_PAIR.sub("\ufffd", text)
