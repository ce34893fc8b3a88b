"""Embedding clips and texts with an audio encoder, here or on a cluster's worker."""

import queue
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from backend.audio.packing import unpack
from backend.cluster.resident import abandoned, resident
from backend.metrics import features
from backend.metrics.workers import reason
from backend.models import choosing, devices, install
from backend.models.model_host import ModelFailed, ModelHost
from backend.operations.job import finish
from workbench.errors import EarmarkError
from workbench.store.audio import PackedAudio

ROLE = "audio-encoder"

T = TypeVar("T")
Vector = NDArray[np.float32]
Embedded = bytes | str  # a vector, or why there is none


def vector(data: bytes) -> Vector:
    return np.frombuffer(data, "<f4")


class Encoder:
    """Its methods block, and may be called from several threads. Each takes a host in turn."""

    def __init__(self, name: str, device: str) -> None:
        model = choosing.find(name, ROLE)
        self._hosts = [ModelHost(model, each) for each in devices.choose(device)]
        self._idle: queue.SimpleQueue[ModelHost] = queue.SimpleQueue()
        for host in self._hosts:
            self._idle.put(host)
        self._closed = threading.Event()
        self._info: dict[str, str] = {}

    @property
    def devices(self) -> int:
        return len(self._hosts)

    def close(self) -> None:
        self._closed.set()
        for _ in self._hosts:
            with self._host() as host:
                host.close()

    @contextmanager
    def _host(self) -> Iterator[ModelHost]:
        host = self._idle.get()
        try:
            yield host
        finally:
            if self._closed.is_set():
                host.close()
            self._idle.put(host)

    def _run(self, steps: Callable[[ModelHost], Generator[None, None, T]]) -> T:
        def check(_: None) -> None:
            if self._closed.is_set() or abandoned():
                raise EarmarkError("Measuring was cancelled.")

        with self._host() as host:
            check(None)
            return finish(steps(host), check)

    def load(self) -> None:
        """Tries the model on a tone: one that fails on every clip would be restarted for each."""
        if not self._info:
            info = self._run(ModelHost.start)
            tone = (np.sin(np.arange(int(info["rate"])) / 8) / 8).astype(np.float32)
            self._run(lambda host: host.call({}, [tone]))
            self._info = info

    def clips(self, packed: Sequence[PackedAudio]) -> list[Embedded]:
        self.load()
        rate, shortest = int(self._info["rate"]), int(self._info["shortest"])
        found: dict[int, Embedded] = {}
        samples = {}
        for place, clip in enumerate(packed):
            try:
                heard = features.prepare(unpack(clip), rate)
                if len(heard) < shortest:
                    raise EarmarkError(f"The model needs {1000 * shortest / rate:g} ms of audio.")
                samples[place] = heard
            except Exception as error:  # one bad clip fails alone
                found[place] = reason(error)
        vectors = self._each(list(samples.values()), lambda host, some: host.call({}, some))
        found |= dict(zip(samples, vectors, strict=True))
        return [found[place] for place in range(len(packed))]

    def texts(self, texts: Sequence[str]) -> list[Embedded]:
        return self._each(texts, lambda host, some: host.call({"texts": list(some)}))

    def _each(self, items: Sequence[Any], call: Callable[..., Any]) -> list[Embedded]:
        """A batch that fails is halved, until only the guilty item does."""
        if not items:
            return []
        try:
            rows = self._run(lambda host: call(host, items)).arrays[0]
        except ModelFailed as error:
            if len(items) == 1:
                return [str(error)]
            half = len(items) // 2
            return self._each(items[:half], call) + self._each(items[half:], call)
        return [
            row.astype("<f4").tobytes()
            if np.isfinite(row).all() and row.any()
            else "Its embedding is zero or NaN. Check the audio's scale and the model's weights."
            for row in rows
        ]


class RemoteEncoder:
    """The same methods, to be called on a cluster's worker, which keeps the model loaded."""

    def __init__(self, name: str, identity: str, device: str) -> None:
        self._name, self._identity, self._device = name, identity, device

    def _open(self) -> Encoder:
        install.require_same(self._name, ROLE, self._identity)
        return Encoder(self._name, self._device)

    def _resident(self) -> AbstractContextManager[Encoder]:
        return resident(("encoder", self._identity, self._device), self._open)

    def load(self) -> None:
        with self._resident() as encoder:
            encoder.load()

    def clips(self, packed: Sequence[PackedAudio]) -> list[Embedded]:
        with self._resident() as encoder:
            return encoder.clips(packed)

    def texts(self, texts: Sequence[str]) -> list[Embedded]:
        with self._resident() as encoder:
            return encoder.texts(texts)
