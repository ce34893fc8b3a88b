"""Batches on a cluster's workers, which make and pack them. No worker sees the study."""

import time
from contextlib import closing, suppress

from backend.cluster.pool import TICK, Cluster
from backend.cluster.resident import Unfit, abandoned, check_wanted, resident
from backend.generation.backlog import Backlog
from backend.generation.crew import Report, packed
from backend.generation.recipe import Recipe
from backend.models.client import GeneratorHost
from backend.models.generator import Made, Request
from backend.models.systems import SystemSpec
from backend.operations.job import finish
from workbench.errors import EarmarkError
from workbench.store.clips import Clip

_MOST_FAULTS = 3  # in a row, for each worker


class ClusterCrew:
    def __init__(
        self, backlog: Backlog, recipe: Recipe, address: str, largest_batch: int | None
    ) -> None:
        self.notices: list[str] = []
        self._backlog, self._spec, self._request_of = backlog, recipe.spec, recipe.request
        self._largest = largest_batch or recipe.spec.batch_size
        self._fits = 0  # the largest batch that a worker has said it can take
        self._faults, self._last_fault = 0, ""
        self._cluster = Cluster(address)

    @property
    def lanes(self) -> int:
        return max(1, self._cluster.workers)

    @property
    def batch_size(self) -> int:
        return min(self._largest, self._fits or self._spec.batch_size)

    @property
    def held_up(self) -> str:
        return "" if self._cluster.workers else f"Waiting for a worker at {self._cluster.address}"

    def collect(self) -> list[Report]:
        self._send()
        reports = self._read(TICK)
        if self._faults >= _MOST_FAULTS * self.lanes and not reports:
            raise EarmarkError(self._last_fault)
        with suppress(EarmarkError):  # the next call raises it, once these are stored
            self._send()  # so that the workers go on meanwhile
        return reports

    def close(self) -> list[Report]:
        try:
            return self._read(0)
        except EarmarkError:
            return []
        finally:
            self._cluster.close()

    def _send(self) -> None:
        while self._cluster.has_room() and (clips := self._backlog.take(self.batch_size)):
            requests = [self._request_of(clip) for clip in clips]
            self._cluster.submit(clips, make_batch, (self._spec, clips, requests))

    def _read(self, timeout: float) -> list[Report]:
        reports = []
        for clips, value, error in self._cluster.collect(timeout):
            if error is None:
                reports.append(value[0])
                self._fits, self._faults = max(self._fits, value[1]), 0
                continue
            # A model's own faults stay in its host, so this is the worker's, not a prompt's.
            self._backlog.give_back(clips)
            self._faults += error not in self._cluster.unfit.values()
            self._last_fault = said = f"A worker could not make its batch: {error}"
            if said not in self.notices:
                self.notices.append(said)
        return reports


def make_batch(spec: SystemSpec, clips: list[Clip], requests: list[Request]) -> tuple[Report, int]:
    """On a worker: the packed clips, and the size of batch that fits its device."""
    made: list[tuple[Clip, Made]] = []
    with resident(spec.to_json(), lambda: GeneratorHost(spec)) as host:
        try:
            details = finish(host.start(), lambda _: check_wanted())
        except EarmarkError as error:
            raise Unfit(str(error)) from None
        began = time.monotonic()
        with closing(host.make(requests)) as steps:
            for done in steps:
                made += [(clips[index], each) for index, each in done]
                if abandoned():
                    break
        seconds, fits = time.monotonic() - began, host.batch_size
    return Report(packed(made), details, seconds), fits  # a second thread uses the model meanwhile
