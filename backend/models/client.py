"""Makes clips with a system, in a host process."""

import sys
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any

from backend.audio.sound import Sound
from backend.models import catalogue, devices, environments, model_host, systems, weights
from backend.models.devices import Device
from backend.models.entries import Entry, install_command
from backend.models.generator import Made, Request
from backend.models.patience import Patience
from backend.models.process import TICK, HostError, HostOwner
from backend.models.protocol import Message
from workbench.errors import EarmarkError

__all__ = ["GeneratorHost", "Made", "Request"]

Finished = list[tuple[int, Made]]  # each with its place among the requests

_ROLE = "backend.models.generator:GeneratorRole"
_USABLE_MEMORY = 0.85
_MOST_ON_A_CPU = 16  # more gains little there, and a cancel would lose more
_CALM_BATCHES = 20  # after so many in a row, a halved batch size doubles again


class GeneratorHost(HostOwner):
    """`start`, `make` and `generate` yield while they wait. Closing one ends the process."""

    def __init__(
        self, spec: systems.SystemSpec, device: Device | str = "auto", tick: float = TICK
    ) -> None:
        self.spec = spec
        self.batch_size = spec.batch_size  # the most that is sent at once
        self.model_seconds = 0.0  # the time spent inside the adapter
        self._device, self._tick = device, tick
        self._sized = False
        self._info: dict[str, str] = {}
        self._ceiling = 0  # the batch size before memory first ran out
        self._calm = 0
        self._patience = Patience()

    def start(self) -> Generator[None, None, dict[str, str]]:
        """Load the model unless it is loaded, and return its device and library versions."""
        if self.started:
            return dict(self._info)
        self.close()
        entry = catalogue.find(self.spec.name)
        options = self._options(entry)
        device = devices.one("cpu" if entry.is_control else self._device)
        # The user's checkpoint may name a text encoder that is yet to be fetched. Offline comes
        # first, since without a network the libraries try for minutes before using their cache.
        may_fetch = bool(self.spec.folder and entry.companions)
        for offline in (True, False):
            try:
                self._process = model_host.spawn(entry, device, offline=offline, tick=self._tick)
                self._info = yield from self._process.load(_ROLE, options)
                break
            except HostError as error:
                if error.died or error.out_of_memory or not (offline and may_fetch):
                    raise self._unloadable(entry, device, error) from None
        if not self._sized:
            self.batch_size = min(self.batch_size, self._fitting(entry, device))
        self._sized, self._device = True, device
        return dict(self._info)

    def make(self, requests: Sequence[Request]) -> Generator[Finished, None, None]:
        """Yields clips as they finish, and [] while it waits.

        A batch that fails is tried in halves, so that only a guilty prompt fails.
        """
        waiting = deque([range(len(requests))] if requests else [])
        retried: set[int] = set()
        while waiting:
            yield from _idling(self.start())
            places = waiting.popleft()
            if len(places) > self.batch_size:
                waiting.appendleft(places[self.batch_size :])
                places = places[: self.batch_size]
            try:
                made = yield from _idling(self._batch([requests[place] for place in places]))
            except HostError as error:
                self._shrink(error, len(places))
                if len(places) > 1:
                    half = len(places) // 2
                    waiting.extendleft([places[half:], places[:half]])
                    continue
                if error.died and places[0] not in retried:
                    retried.add(places[0])  # it may have been killed through no fault of its own
                    waiting.appendleft(places)
                    continue
                made = [Made(None, self._reason(error))] * len(places)
                self._grow()  # the prompt was at fault, and not the size of its batch
            yield list(zip(places, made, strict=True))

    def generate(self, requests: Sequence[Request]) -> Generator[None, None, list[Made]]:
        """One result per request, in order."""
        made: dict[int, Made] = {}
        with closing(self.make(requests)) as steps:
            for finished in steps:
                made.update(finished)
                if len(made) < len(requests):
                    yield
        return [made[place] for place in range(len(requests))]

    def _batch(self, requests: Sequence[Request]) -> Generator[None, None, list[Made]]:
        assert self._process
        fields = [[r.text, int(r.seed), r.scene, r.negative] for r in requests]
        reply = yield from self._process.call(
            Message({"requests": fields}), self._patience.seconds(self._device, len(requests))
        )
        if "exhausted" in reply.body:
            raise HostError(reply.body["exhausted"], out_of_memory=True)
        self.model_seconds += reply.body["seconds"]
        self._patience.note(reply.body["seconds"], len(requests))
        self._calm += 1
        if self._calm == _CALM_BATCHES:
            self._grow()
        arrays = iter(reply.arrays)
        return [
            Made(None, clip["error"])
            if "error" in clip
            else Made(Sound(next(arrays), clip["rate"]), None, clip["known"])
            for clip in reply.body["clips"]
        ]

    def _shrink(self, error: HostError, tried: int) -> None:
        if error.out_of_memory:
            self._ceiling = max(self._ceiling, self.batch_size)
            self.batch_size, self._calm = max(1, tried // 2), 0

    def _grow(self) -> None:
        """Memory that another program took may be free again."""
        if self._ceiling > self.batch_size:
            self.batch_size, self._calm = min(self._ceiling, self.batch_size * 2), 0

    def _reason(self, error: HostError) -> str:
        if error.refused:
            return str(error)
        if error.out_of_memory and not error.died:
            return (
                f"{self.spec.name} ran out of memory on this prompt alone ({error}). "
                "Close other programs, or choose shorter clips or another device."
            )
        return f"{self.spec.name} failed: {error}"

    def _fitting(self, entry: Entry, device: Device) -> int:
        """How many clips fit in the memory that the loaded model has left."""
        if not (entry.clip_gb and device.memory):
            return self.batch_size
        length = self.spec.settings["seconds"] / float(entry.settings["seconds"].default)
        room = devices.one(device).free * _USABLE_MEMORY
        fitting = max(1, int(room / (entry.clip_gb * 1e9 * length)))
        return min(fitting, _MOST_ON_A_CPU) if device.kind == "cpu" else fitting

    def _options(self, entry: Entry) -> dict[str, Any]:
        spec = self.spec
        if systems.identity(entry, spec.digest) != spec.checkpoint:
            raise EarmarkError(
                f"This run was planned with another version of {spec.name} ({spec.checkpoint}). "
                "Generate again to make clips with the present one."
            )
        settings, folder = systems.settings_of(spec, entry), spec.folder
        if entry.weights and not folder:
            fetched = weights.folder(entry.weights, entry.files)
            if fetched is None:
                state = "half-downloaded" if weights.on_disk(entry.weights, entry.files) else ""
                raise EarmarkError(
                    f"The weights of {entry.name} are {state or 'not installed'}. Run: "
                    f"{install_command(entry)}, or give --checkpoint a folder that holds them."
                )
            folder = str(fetched)
        elif environments.interpreter(entry.environment) is None:
            command = install_command(entry) + " --no-weights" * bool(entry.weights)
            raise EarmarkError(f"The libraries of {entry.name} are not installed. Run: {command}")
        return {
            "adapter": entry.adapter,
            "settings": settings,
            "folder": folder,
            "digest": spec.digest,
            "is_control": entry.is_control,
            "options": dict(entry.options),
            "companions": {} if spec.folder else model_host.companions(entry),
        }

    def _unloadable(self, entry: Entry, device: Device, error: HostError) -> EarmarkError:
        if error.refused:
            return EarmarkError(str(error))
        if error.out_of_memory:
            need = f"It needs about {entry.memory_gb:g} GB. " if entry.memory_gb else ""
            remedy = f"{need}Free memory on {device.title}, or choose another device or model."
        elif self.spec.folder:
            remedy = f"Check that {self.spec.folder} is complete and is meant for {entry.name}."
        elif entry.environment and environments.interpreter(entry.environment) != sys.executable:
            remedy = (
                f"Delete {environments.folder(entry.environment)}. Run: {install_command(entry)}"
            )
        else:
            remedy = "Install the packages that it uses again."
        cause = str(error).rstrip(". \n")
        return EarmarkError(f"{entry.name} could not be loaded: {cause}. {remedy}")


def _idling(steps: Generator[None, None, Any]) -> Generator[Finished, None, Any]:
    with closing(steps):
        while True:
            try:
                next(steps)
            except StopIteration as end:
                return end.value
            yield []
