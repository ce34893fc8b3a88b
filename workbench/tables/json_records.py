"""Read JSON and JSON Lines as a table. Numbers keep the digits that they were written with."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import EarmarkError
from workbench.tables.header import count_known, find_header, make_table, unique_names
from workbench.tables.model import Row, Skipped, Table

_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
# Between values: punctuation, comments, and the fence around a language model's answer.
_GAP = re.compile(r"(?:[\s,:\x1e]+|(?://|#|```)[^\n]*)*")
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*")|,(?=\s*[\]}])')
_HALF_PAIR = re.compile("[\ud800-\udfff]")


class _Node(NamedTuple):
    start: int
    value: Any


def read_json(path: Path, text: str, known: frozenset[str]) -> Table:
    if re.search(r",\s*[\]}]", text):
        text = _STRING_OR_LAST_COMMA.sub(lambda found: found[1] or " ", text)
    breaks = [found.start() for found in re.finditer("\n", text)]
    notices: list[str] = []
    nodes, faults = _documents(path, text)
    if len(nodes) == 1 and not faults:
        one_line = path.suffix.lower() in (".jsonl", ".ndjson")
        if not (one_line and isinstance(nodes[0].value, dict)):
            nodes = _records(text, nodes[0], known, notices)
    table = _table(path, [(bisect_left(breaks, at) + 1, value) for at, value in nodes], known)
    table.skipped += [Skipped(bisect_left(breaks, at) + 1, why) for at, why in faults]
    table.notices += notices
    return table


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _documents(path: Path, text: str) -> tuple[list[_Node], list[tuple[int, str]]]:
    """Each top-level value, and each broken line of JSON Lines."""
    nodes, faults = [], []
    in_array = text.startswith("[", _after_gap(text, 0))
    by_line = not in_array and re.search(r"(?m)^\{.*\},?[ \t]*$", text)
    at = 0
    while (at := _after_gap(text, at)) < len(text):
        try:
            value, end = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            if not by_line:
                raise EarmarkError(
                    f"{path.name} is not valid JSON at line {error.lineno}, column {error.colno}: "
                    f"{error.msg}. Correct it there and try again."
                ) from None
            faults.append((at, f"is not valid JSON: {error.msg}"))
            end = text.find("\n", at) + 1 or len(text)
        else:
            nodes.append(_Node(at, value))
        at = end
    return nodes, faults


def _children(text: str, node: _Node) -> Iterator[tuple[str, _Node]]:
    """The members of an array or object, each with its place in the text."""
    at = node.start + 1
    while text[at := _after_gap(text, at)] not in "]}":
        key = ""
        if isinstance(node.value, dict):
            key, at = _DECODER.raw_decode(text, at)
            at = _after_gap(text, at)
        value, end = _DECODER.raw_decode(text, at)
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


def _table(path: Path, values: list[tuple[int, Any]], known: frozenset[str]) -> Table:
    if not any(isinstance(value, dict) for _, value in values):
        rows = [
            Row(line, tuple(map(_cell, value if isinstance(value, list) else [value])))
            for line, value in values
        ]
        rows = [row for row in rows if any(row.cells)]
        return make_table(path, rows, find_header(rows, known)) if rows else Table(path, [], [])
    records = [(line, dict(_flat(value))) for line, value in values if isinstance(value, dict)]
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    return Table(
        path,
        unique_names([key.strip() for key in keys]),
        [Row(line, tuple(record.get(key, "") for key in keys)) for line, record in records],
        [Skipped(line, "is not a JSON object") for line, v in values if not isinstance(v, dict)],
    )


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
    return _HALF_PAIR.sub("\ufffd", text)  # half an escaped emoji cannot be stored
