"""On a worker: keeps a model loaded from one task to the next."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

from backend.version import VERSION
from workbench.errors import EarmarkError

# A coordinator that was killed cannot say that it has finished.
_IDLE_SECONDS = 300


class Unfit(EarmarkError):
    """This worker can do none of the job's tasks, and is to be given no more."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.worker = ""  # its address


class Closable(Protocol):
    def close(self) -> None: ...


T = TypeVar("T", bound=Closable)


class _Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.held: Any = None
        self.timer: threading.Timer | None = None

    def vacate(self) -> None:
        if self.lock.acquire(blocking=False):  # else its task is running, and vacates it later
            if self.timer:
                self.timer.cancel()
            held, self.held = self.held, None
            try:
                if held is not None:
                    held.close()
            finally:
                self.lock.release()


_session: ContextVar[str] = ContextVar("session", default="")
_slots: dict[tuple[str, Hashable], _Slot] = {}
_ended: set[str] = set()


def call(session: str, version: str, function: Callable[..., Any], arguments: Any) -> Any:
    """What a worker runs for each task."""
    from distributed import get_worker

    _session.set(session)
    try:
        if version != VERSION:
            raise Unfit(f"It has Earmark {VERSION}, and this is {version}. Install the same one.")
        return function(*arguments)
    except Unfit as error:
        error.worker = get_worker().address
        raise


def end(session: str) -> None:
    _ended.add(session)
    for key in [key for key in list(_slots) if key[0] == session]:
        _slots.pop(key).vacate()


def abandoned() -> bool:
    """Whether the coordinator has stopped waiting for the task that asks."""
    return _session.get() in _ended


def check_wanted() -> None:
    if abandoned():
        raise EarmarkError("The job was cancelled.")


@contextmanager
def resident(key: Hashable, make: Callable[[], T]) -> Iterator[T]:
    """This worker's one `make()` for `key`, held by one task at a time."""
    slot = _slots.setdefault((_session.get(), key), _Slot())
    try:
        with slot.lock:
            if slot.timer:
                slot.timer.cancel()
            check_wanted()
            if slot.held is None:
                slot.held = make()
            try:
                yield slot.held
            finally:
                slot.timer = threading.Timer(_IDLE_SECONDS, slot.vacate)
                slot.timer.daemon = True
                slot.timer.start()
    finally:
        if abandoned():
            slot.vacate()
