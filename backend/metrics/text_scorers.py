"""Running a text model over batches, here or on a cluster's workers."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from backend.cluster.resident import check_wanted, resident
from backend.metrics.workers import Workers
from backend.models import choosing, install
from backend.models.model_host import ModelHost
from backend.operations.job import batches, finish
from workbench.errors import EarmarkError

Rows = Generator[None, None, NDArray[np.float32]]


class Scorer(Protocol):
    def rows(self, kind: str, items: Sequence[Any]) -> Rows:
        """One row for each of some "texts" or "pairs". Yields while it waits."""


class LocalScorer(NamedTuple):
    host: ModelHost

    def rows(self, kind: str, items: Sequence[Any]) -> Rows:
        parts = []
        for batch in batches(items, self.host.model.batch_size):
            parts.append((yield from self.host.call({kind: batch})).arrays[0])
            if not np.isfinite(parts[-1]).all():
                raise EarmarkError(
                    f"{self.host.name} gives values that are not numbers. Replace its weights."
                )
        return np.concatenate(parts)


class Named(NamedTuple):
    """What a worker needs to find its own copy of a model."""

    name: str
    role: str
    identity: str
    device: str


class ClusterScorer(NamedTuple):
    """Its batches are those of a local run, so that its values are too."""

    workers: Workers
    model: Named
    batch_size: int

    def rows(self, kind: str, items: Sequence[Any]) -> Rows:
        waiting = dict(enumerate(batches(items, self.batch_size)))
        tasks = [(place, (self.model, kind, batch)) for place, batch in waiting.items()]
        parts = {}
        with closing(self.workers.map(_on_a_worker, tasks)) as results:
            for done in results:
                if done and done.error:
                    raise EarmarkError(done.error)
                if done:
                    parts[done.tag] = done.value
                yield
        return np.concatenate([parts[place] for place in waiting])


def _on_a_worker(named: Named, kind: str, batch: Sequence[Any]) -> NDArray[np.float32]:
    def host() -> ModelHost:
        install.require_same(named.name, named.role, named.identity)
        return ModelHost(choosing.find(named.name, named.role), named.device)

    with resident(named, host) as held:
        return finish(LocalScorer(held).rows(kind, batch), lambda _: check_wanted())
