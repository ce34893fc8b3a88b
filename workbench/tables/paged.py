"""A list that waits on disk once it is long, so that a table of any size takes little memory."""

import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import IO, TypeVar, overload

from workbench.errors import EarmarkError, no_working_space

T = TypeVar("T")

PAGE = 2000  # items
# Every long read turns pages, so that is where it learns of a cancel.
UNWANTED: ContextVar[threading.Event] = ContextVar("unwanted")


def _stop_if_unwanted() -> None:
    if (unwanted := UNWANTED.get(None)) and unwanted.is_set():
        raise EarmarkError("Reading was cancelled.")


class Paged(Sequence[T]):
    """It only grows, and is quick to read in order. Its file has no name, and goes with it."""

    def __init__(self, items: Iterable[T] = (), page: int | None = None) -> None:
        self._size = page or PAGE
        self._file: IO[bytes] | None = None
        self._starts: list[int] = []  # of the full pages, in the file
        self._last: list[T] = []
        self._recent: dict[int, list[T]] = {}
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        if len(self._last) == self._size:
            self._write_page()
        self._last.append(item)

    def __len__(self) -> int:
        return len(self._starts) * self._size + len(self._last)

    def __iter__(self) -> Iterator[T]:
        for number in range(len(self._starts) + 1):
            yield from self._page(number)

    @overload
    def __getitem__(self, at: int) -> T: ...

    @overload
    def __getitem__(self, at: slice) -> list[T]: ...

    def __getitem__(self, at: int | slice) -> T | list[T]:
        places = range(len(self))[at]
        if isinstance(places, range):
            return [self[place] for place in places]
        return self._page(places // self._size)[places % self._size]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Paged | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Paged({list(self)!r})"

    def _write_page(self) -> None:
        _stop_if_unwanted()
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile(prefix="earmark-", buffering=0)  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            start = self._file.seek(0, os.SEEK_END)
            data = memoryview(pickle.dumps(self._last, pickle.HIGHEST_PROTOCOL))
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise no_working_space(error) from error
        self._starts.append(start)
        self._last = []

    def _page(self, number: int) -> list[T]:
        if number == len(self._starts):
            return self._last
        if number not in self._recent:
            _stop_if_unwanted()
            assert self._file
            self._file.seek(self._starts[number])
            # The page before stays, since a reader looks a few lines ahead and back.
            self._recent = {n: page for n, page in self._recent.items() if abs(n - number) == 1}
            self._recent[number] = pickle.load(self._file)  # only what this object wrote
        return self._recent[number]
