"""Working data of an import that may not fit in memory, in a database that has no name."""

import pickle
import sqlite3
import weakref
from collections.abc import Hashable, Iterator
from hashlib import blake2b
from itertools import groupby
from typing import Any, Generic, TypeVar

from workbench.errors import no_working_space

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

IN_MEMORY = 50_000  # entries


class _Scratch:
    def __init__(self, schema: str) -> None:
        # A job may be forgotten, and so closed, on another thread than ran it.
        self._connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._connection.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -30000; {schema}; BEGIN"
        )

    def run(self, sql: str, *parameters: Any) -> sqlite3.Cursor:
        try:
            return self._connection.execute(sql, parameters)
        except sqlite3.OperationalError as error:
            raise no_working_space(error) from error


class Lookup(Generic[K, V]):
    """A dictionary whose keys are texts, numbers or tuples of them. Values are not None."""

    def __init__(self) -> None:
        self._near: dict[K, V] = {}
        self._far: _Scratch | None = None

    def get(self, key: K) -> V | None:
        if key in self._near or self._far is None:
            return self._near.get(key)
        row = self._far.run("SELECT value FROM kept WHERE key = ?", _digest(key)).fetchone()
        return pickle.loads(row[0]) if row else None

    def __setitem__(self, key: K, value: V) -> None:
        if key in self._near or len(self._near) < IN_MEMORY:
            self._near[key] = value
            return
        self._far = self._far or _Scratch(
            "CREATE TABLE kept (key PRIMARY KEY, value) WITHOUT ROWID"
        )
        self._far.run("REPLACE INTO kept VALUES (?, ?)", _digest(key), pickle.dumps(value))

    def first(self, key: K, value: V) -> V | None:
        """The value that `key` already has. If it has none, it gets `value`."""
        if (earlier := self.get(key)) is None:
            self[key] = value
        return earlier


def _digest(key: Hashable) -> bytes:
    return blake2b(ascii(key).encode(), digest_size=16).digest()


class Groups(Generic[V]):
    """Gives values back by key: the keys in the order of their first use, and so the values."""

    def __init__(self) -> None:
        self._numbers: Lookup[Hashable, int] = Lookup()
        self._count = 0
        self._run: list[V] = []  # neighbours with one key are stored together
        self._key: Hashable = None
        self._scratch = _Scratch("CREATE TABLE runs (number, items)")

    def add(self, key: Hashable, value: V) -> None:
        if key != self._key:
            self._store()
        self._key = key
        self._run.append(value)

    def _store(self) -> None:
        if self._run:
            self._count += 1
            number = self._numbers.first(self._key, self._count) or self._count
            self._scratch.run("INSERT INTO runs VALUES (?, ?)", number, pickle.dumps(self._run))
            self._run = []

    def __iter__(self) -> Iterator[list[V]]:
        self._store()
        rows = self._scratch.run("SELECT number, items FROM runs ORDER BY number, rowid")
        for _, runs in groupby(rows, key=lambda row: row[0]):
            yield [value for _, items in runs for value in pickle.loads(items)]
