"""Columns of numbers that wait on disk, once there are too many to keep in memory."""

import os
import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import partial
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from workbench.errors import no_working_space

MOST_BYTES_IN_MEMORY = 16_000_000

Fetch = Callable[[], NDArray[Any]]


class Spool:
    """Its file has no name, and goes when the last of its columns is forgotten."""

    def __init__(self) -> None:
        self._room = MOST_BYTES_IN_MEMORY
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()  # each click on a cell reads from a thread of its own

    def keep(self, column: NDArray[Any]) -> Fetch:
        """Returns the way to get it back."""
        self._room -= column.nbytes
        if self._room >= 0:
            own = column.copy()  # a view would keep all that it was cut from
            return lambda: own
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile(prefix="earmark-")  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            start = self._file.seek(0, os.SEEK_END)
            self._file.write(column.tobytes())
            self._file.flush()
        except OSError as error:
            raise no_working_space(error) from error
        return partial(self._read, start, column.nbytes, column.dtype)

    def _read(self, start: int, size: int, kind: np.dtype[Any]) -> NDArray[Any]:
        assert self._file
        with self._lock:
            self._file.seek(start)
            return np.frombuffer(self._file.read(size), kind)
