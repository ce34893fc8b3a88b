"""One lane for each device of this machine: a thread that feeds a host, and one that packs."""

import queue
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from backend.generation.backlog import Backlog
from backend.generation.crew import TICK, Report, packed
from backend.generation.recipe import Recipe
from backend.models.client import GeneratorHost
from backend.models.devices import Device
from backend.models.generator import Made
from workbench.errors import EarmarkError
from workbench.store.clips import Clip


class LocalCrew:
    def __init__(
        self, backlog: Backlog, recipe: Recipe, devices: Sequence[Device], largest_batch: int | None
    ) -> None:
        self.notices: list[str] = []
        self._backlog, self._spec, self._request_of = backlog, recipe.spec, recipe.request
        self._largest = largest_batch
        self._sizes: dict[str, int] = {}  # of the lanes whose model is loaded
        self._working = len(devices)
        self._fault: Exception | None = None
        self._news: queue.SimpleQueue[Report | tuple[str, Exception]] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._threads = [
            threading.Thread(target=self._lane, args=(device,), name=device.name, daemon=True)
            for device in devices
        ]
        for thread in self._threads:
            thread.start()

    @property
    def lanes(self) -> int:
        return self._working

    @property
    def batch_size(self) -> int:
        return max(list(self._sizes.values()), default=1)

    @property
    def held_up(self) -> str:
        return "" if self._sizes else f"Loading {self._spec.name}"

    def collect(self) -> list[Report]:
        reports = self._read(TICK)
        if self._fault and not reports:
            raise self._fault
        return reports

    def close(self) -> list[Report]:
        self._stop.set()
        self._backlog.close()
        for thread in self._threads:
            thread.join()
        return self._read(0)

    def _read(self, timeout: float) -> list[Report]:
        reports: list[Report] = []
        with suppress(queue.Empty):
            while True:
                news = self._news.get(timeout=0 if reports else timeout)
                if isinstance(news, Report):
                    reports.append(news)
                    continue
                device, error = news
                self._working -= 1
                if self._working > 0 and isinstance(error, EarmarkError):
                    self.notices.append(f"Went on without {device}: {error}")
                else:
                    self._fault = self._fault or error
                    break
        return reports

    def _lane(self, device: Device) -> None:
        try:
            with GeneratorHost(self._spec, device) as host, ThreadPoolExecutor(1) as packer:
                details = self._start(host)
                while not self._stop.is_set():
                    size = min(host.batch_size, self._largest or host.batch_size)
                    self._sizes[device.name] = size
                    for made, seconds in self._make(host, self._backlog.take(size, TICK)):
                        packer.submit(self._pack, device, made, details, seconds)
        except Exception as error:
            self._news.put((device.name, error))

    def _start(self, host: GeneratorHost) -> dict[str, str]:
        with closing(host.start()) as steps:
            try:
                while not self._stop.is_set():
                    next(steps)
            except StopIteration as end:
                return dict(end.value)
        return {}

    def _make(
        self, host: GeneratorHost, clips: list[Clip]
    ) -> Iterator[tuple[list[tuple[Clip, Made]], float]]:
        if not clips:
            return
        left, since = dict(enumerate(clips)), time.monotonic()
        try:
            with closing(host.make([self._request_of(clip) for clip in clips])) as steps:
                for done in steps:
                    if done:
                        seconds, since = time.monotonic() - since, time.monotonic()
                        yield [(left.pop(index), made) for index, made in done], seconds
                    if self._stop.is_set():
                        return
        finally:
            self._backlog.give_back(list(left.values()))  # another lane may still make them

    def _pack(
        self, device: Device, made: list[tuple[Clip, Made]], details: dict[str, str], seconds: float
    ) -> None:
        try:
            self._news.put(Report(packed(made), details, seconds))
        except Exception as error:
            self._news.put((device.name, error))
