"""The coordinator's end of a Dask cluster. It only connects, and opens no port."""

import logging
import re
import threading
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent import futures
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Self

from backend.cluster import resident
from backend.version import VERSION
from workbench.errors import EarmarkError

TICK = 0.1
EXAMPLE_ADDRESS = "tcp://10.0.0.5:8786"

_TASKS_PER_WORKER = 2  # one to work on, and one to start on at once
_CONNECT_SECONDS = 10
_CENSUS_SECONDS = 1.0
_SILENT_SECONDS = 300  # after which a scheduler that is still connected counts as lost
_ADDRESS = re.compile(r"((tcp|tls)://)?(\[[0-9a-fA-F:.]+\]|[\w.-]+):\d{1,5}/?")


class Done(NamedTuple):
    tag: Any
    value: Any
    error: str | None  # the task raised, or every worker that took it died


class Cluster:
    def __init__(self, address: str) -> None:
        self.address = address.strip()
        self.unfit: dict[str, str] = {}  # workers that are given no more tasks, and why
        self._present: list[str] = []
        self._client = _connect(self.address)
        self._executor = self._client.get_executor(pure=False)
        self._session = uuid.uuid4().hex
        self._flying: dict[futures.Future[Any], Any] = {}
        self._counted_at = -_CENSUS_SECONDS
        self._census: futures.Future[Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def workers(self) -> int:
        return len(self._fit())

    def has_room(self) -> bool:
        self._count_workers()
        if self._present and not self._fit():
            raise EarmarkError(f"No worker can do this job. {self.unfit[self._present[0]]}")
        return len(self._flying) < _TASKS_PER_WORKER * self.workers

    def submit(self, tag: Any, function: Callable[..., Any], arguments: Sequence[Any]) -> None:
        task = _Task(self._session, function, arguments)
        options: dict[str, Any] = {"key": f"earmark-{uuid.uuid4().hex}"}
        if self.unfit:  # only a preference, or the task would be stranded if those workers left
            options |= {"workers": self._fit(), "allow_other_workers": True}
        try:
            self._flying[self._executor.submit(task, **options)] = tag
        except Exception as error:
            if self._client.status == "running":
                raise
            raise self._lost() from error

    def collect(self, timeout: float = TICK) -> list[Done]:
        """The tasks that have ended. Dask runs those of a lost worker again by itself."""
        if not self._flying:
            time.sleep(timeout)
        ended = futures.wait(self._flying, timeout, futures.FIRST_COMPLETED).done
        whole = [future for future in self._flying if future in ended and not future.cancelled()]
        if ended and not whole:
            raise self._lost()
        for error in (future.exception() for future in whole):
            if isinstance(error, resident.Unfit):
                self.unfit[error.worker] = str(error)
        return [_done(self._flying.pop(future), future) for future in whole]

    def map(
        self, function: Callable[..., Any], tasks: Iterable[tuple[Any, Sequence[Any]]]
    ) -> Generator[Done | None, None, None]:
        """Run each (tag, arguments), reading `tasks` only as there is room. None is a tick."""
        waiting = iter(tasks)
        task = next(waiting, None)
        try:
            while task or self._flying:
                while self.has_room() and task:
                    self.submit(task[0], function, task[1])
                    task = next(waiting, None)
                if not (ended := self.collect()):
                    yield None
                yield from ended
        finally:
            self._flying.clear()  # a late result would pass for one of the next call's

    def close(self) -> None:
        """Unload this job's models from the workers, and leave the cluster running."""
        # A cluster that is out of reach unloads them when they idle.
        futures.wait([_aside(self._unload)], _CONNECT_SECONDS)
        with suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)

    def _unload(self) -> None:
        self._executor.shutdown(wait=False)
        self._client.run(
            resident.end, self._session, on_error="ignore", callback_timeout=_CONNECT_SECONDS
        )

    def _fit(self) -> list[str]:
        return [worker for worker in self._present if worker not in self.unfit]

    def _count_workers(self) -> None:
        """While the scheduler is slow to answer the last count stands, so a job can be stopped."""
        if not self._census and time.monotonic() - self._counted_at > _CENSUS_SECONDS:
            self._census = _aside(lambda: self._client.nthreads(callback_timeout=_SILENT_SECONDS))
            futures.wait([self._census], _CENSUS_SECONDS)
        if self._census and self._census.done():
            census, self._census = self._census, None
            try:
                self._present = list(census.result())
            except Exception as error:
                raise self._lost() from error
            self._counted_at = time.monotonic()

    def _lost(self) -> EarmarkError:
        return EarmarkError(
            f"The scheduler at {self.address} has stopped answering. Finished work is saved. "
            "Start the cluster, and run this again."
        )


class _Task:
    """Hides the arguments from Dask, which would search them for tasks and keys of its own."""

    def __init__(
        self, session: str, function: Callable[..., Any], arguments: Sequence[Any]
    ) -> None:
        self._parts = session, VERSION, function, arguments

    def __call__(self) -> Any:
        return resident.call(*self._parts)


def _aside(ask: Callable[[], Any]) -> futures.Future[Any]:
    """Dask waits for ever on a silent scheduler, and a pool's thread would hold up the exit."""
    answer: futures.Future[Any] = futures.Future()

    def run() -> None:
        try:
            answer.set_result(ask())
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer


def _done(tag: Any, future: futures.Future[Any]) -> Done:
    from distributed import KilledWorker

    error = future.exception()
    if error is None:
        return Done(tag, future.result(), None)
    if isinstance(error, KilledWorker):
        return Done(tag, None, "Every worker that took this batch died. See the workers' logs.")
    if isinstance(error, EarmarkError):
        return Done(tag, None, str(error))
    return Done(
        tag,
        None,
        f"The cluster failed ({type(error).__name__}: {error}). "
        "Check that the scheduler and every worker have this version of Earmark.",
    )


def _connect(address: str) -> Any:
    # Given no address, Dask would start a cluster of its own, with open ports.
    if not _ADDRESS.fullmatch(address):
        raise EarmarkError(f"That is not a scheduler's address. Write it like {EXAMPLE_ADDRESS}")
    try:
        from distributed import Client
    except ImportError:
        raise EarmarkError(
            "A cluster needs Dask. Install it beside Earmark: pip install 'dask[distributed]'"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it would print tracebacks
    client: Any = Client.__new__(Client)  # left to the collector, a half-made one hangs at exit
    # Dask's own timeout leaves out the handshake, which a dead tunnel never answers.
    client.start = partial(client.start, callback_timeout=2 * _CONNECT_SECONDS)
    try:
        Client.__init__(client, address.rstrip("/"), timeout=_CONNECT_SECONDS, set_as_default=False)
        return client
    except Exception as error:
        with suppress(Exception):
            client.close()
        remedy = "Check the address, and that the scheduler is running."
        if address.startswith("tls:"):
            remedy += " Dask's configuration must name the client's certificate, key and authority."
        raise EarmarkError(
            f"The scheduler at {address} cannot be reached ({type(error).__name__}). {remedy}"
        ) from error
