"""Starts a host for a model on a device, and calls it."""

import math
import time
from collections.abc import Generator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from backend.models import catalogue, consent, devices, environments, weights
from backend.models.devices import Device
from backend.models.entries import Listed, Model, not_installed
from backend.models.patience import Patience
from backend.models.process import OFFLINE, TICK, HostError, HostOwner, HostProcess
from backend.models.protocol import Message
from workbench.errors import EarmarkError

_QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "TOKENIZERS_PARALLELISM": "false"}
_TORCH = {"PYTORCH_ENABLE_MPS_FALLBACK": "1"}  # Apple's GPUs lack some operations


class ModelFailed(EarmarkError):
    """A call failed. The next one starts a new host."""

    def __init__(self, message: str, *, out_of_memory: bool) -> None:
        super().__init__(message)
        self.out_of_memory = out_of_memory


def spawn(
    model: Listed, device: Device, *, offline: bool, insist: bool = True, tick: float = TICK
) -> HostProcess:
    """A host in the model's environment, which is yet to load it.

    Unless told to `insist`, it takes the CPU if its torch cannot use the device.
    """
    python = environments.interpreter(model.environment)
    if python is None:
        raise not_installed(model)
    consent.require(model)
    variables = _QUIET | _TORCH | device.variables()
    if not insist and device.kind != "cpu":
        variables["EARMARK_DEVICE"] = ""
    if model.adapter.startswith("backend."):  # a plug-in may fetch weights, or call a service
        # A checkpoint's configuration can quote the environment.
        keys = (entry.options.get("key_variable") for entry in catalogue.generators())
        variables |= dict.fromkeys(filter(None, keys), "")
        if offline:
            variables[OFFLINE] = "1"
    return HostProcess(python, [model.adapter.split(":")[0].split(".")[0]], variables, tick)


def companions(model: Listed) -> dict[str, str]:
    """The folder of each other repository that the model needs."""
    found = {name: weights.folder(name, files) for name, files in model.companions.items()}
    if None in found.values():
        raise not_installed(model)
    return {name: str(folder) for name, folder in found.items()}


class ModelHost(HostOwner):
    """Its methods yield while they wait. Closing one ends the process."""

    def __init__(
        self, model: Model, device: Device | str = "auto", options: Mapping[str, Any] | None = None
    ) -> None:
        self.model, self.name = model, model.name
        self.may_hang = True  # False for an adapter that times its own waits
        self._device = self._running_on = device
        self._patience = Patience()
        self._info: dict[str, str] = {}
        folder = model.folder or (model.weights and weights.folder(model.weights, model.files))
        if folder is None or environments.interpreter(model.environment) is None:
            raise not_installed(model)
        self._options = {
            **model.options,
            "folder": str(folder),
            "companions": companions(model),
            "remote_code": model.remote_code,
            **(options or {}),
        }

    def start(self) -> Generator[None, None, dict[str, str]]:
        """Load the model unless it is loaded, and return its adapter's `info()`."""
        if not self.started:
            self.close()
            device = self._running_on = devices.one(self._device)
            try:
                self._process = spawn(
                    self.model, device, offline=True, insist=self._device != "auto"
                )
                self._info = yield from self._process.load(self.model.adapter, self._options)
            except HostError as error:
                remedy = "Check that its files are whole and that it fits in memory."
                raise EarmarkError(self._explained(error, "could not be loaded", remedy)) from None
        return dict(self._info)

    def call(
        self, body: dict[str, Any], arrays: Sequence[NDArray[np.float32]] = ()
    ) -> Generator[None, None, Message]:
        yield from self.start()
        assert self._process
        size = max(1, len(arrays), *(len(v) for v in body.values() if isinstance(v, list)))
        began, patience = time.monotonic(), self._patience.seconds(self._running_on, size)
        try:
            reply = yield from self._process.call(
                Message(body, arrays), patience if self.may_hang else math.inf
            )
        except HostError as error:
            remedy = "Finished work is saved, and running again goes on from there."
            message = self._explained(error, "failed", remedy)
            raise ModelFailed(message, out_of_memory=error.out_of_memory) from None
        self._patience.note(time.monotonic() - began, size)
        return reply

    def _explained(self, error: HostError, what: str, remedy: str) -> str:
        cause = " ".join(str(error).split()).rstrip(".")
        return str(error) if error.refused else f"{self.name} {what}: {cause}. {remedy}"
