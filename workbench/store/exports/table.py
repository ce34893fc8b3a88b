"""What an exported table is."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from workbench.store.study import Study

Rows = Iterator[Sequence[Any]]


class Export(NamedTuple):
    columns: list[str]
    rows: Callable[[Study], Rows]

    @classmethod
    def of(cls, columns: str, rows: Callable[[Study], Rows]) -> "Export":
        return cls(columns.split(), rows)
