"""Makes clips with a system, in a host process."""

import sys
from collections.abc import Generator, Sequence
from typing import Self

from backend.audio.sound import Sound
from backend.models import catalogue, environments, systems, weights
from backend.models.generator import Made, Request
from backend.models.process import HostError, HostProcess
from backend.models.protocol import Message
from workbench.errors import EarmarkError

__all__ = ["GeneratorHost", "Made", "Request"]

_ROLE = "backend.models.generator:GeneratorRole"


class GeneratorHost:
    """`start` and `generate` yield while they wait. Closing either one ends the process."""

    def __init__(self, spec: systems.SystemSpec) -> None:
        self.spec = spec
        self._process: HostProcess | None = None
        self._info: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def start(self) -> Generator[None, None, dict[str, str]]:
        """Load the model unless it is loaded, and return its device and library versions."""
        if self._process and self._process.alive:
            return dict(self._info)
        self.close()
        spec, entry = self.spec, catalogue.find(self.spec.name)
        current = systems.identity(entry, spec.digest), set(entry.settings)
        if current != (spec.checkpoint, set(spec.settings)):
            raise EarmarkError(
                f"This run was planned with another version of {spec.name} ({spec.checkpoint}). "
                "Generate again to make clips with the present one."
            )
        remedy = f"Run: earmark models install {entry.name}"
        python = environments.interpreter(entry.environment)
        if python is None:
            raise EarmarkError(f"{entry.name} is not installed. {remedy}")
        folder = spec.folder
        if entry.weights and not folder:
            fetched = weights.folder(entry.weights)
            if fetched is None:
                raise EarmarkError(
                    f"The weights of {entry.name} are not installed. {remedy}, "
                    "or give --checkpoint a folder that holds them."
                )
            folder = str(fetched)
        options = {
            "adapter": entry.adapter,
            "settings": spec.settings,
            "folder": folder,
            "digest": spec.digest,
            "is_control": entry.is_control,
        }
        try:
            self._process = HostProcess(python, [entry.adapter.split(":")[0].split(".")[0]])
            self._info = yield from self._process.load(_ROLE, options)
        except HostError as error:
            if error.refused:
                raise EarmarkError(str(error)) from None
            if spec.folder:
                remedy = f"Check that {spec.folder} is complete and is meant for {entry.name}."
            elif entry.environment and python != sys.executable:
                remedy = f"Delete {environments.folder(entry.environment)}. {remedy}"
            else:
                remedy = "Install the packages that it uses again."
            cause = str(error).rstrip(". \n")
            raise EarmarkError(f"{entry.name} could not be loaded: {cause}. {remedy}") from None
        return dict(self._info)

    def generate(self, requests: Sequence[Request]) -> Generator[None, None, list[Made]]:
        """One result per request, in order. A crash fails this batch, and the next restarts."""
        if not requests:
            return []
        yield from self.start()
        assert self._process
        fields = [[request.text, int(request.seed), request.scene] for request in requests]
        try:
            reply = yield from self._process.call(Message({"requests": fields}))
        except HostError as error:
            reason = str(error) if error.refused else f"{self.spec.name} failed: {error}"
            return [Made(None, reason) for _ in requests]
        arrays = iter(reply.arrays)
        return [
            Made(None, clip["error"])
            if "error" in clip
            else Made(Sound(next(arrays), clip["rate"]), None, clip["known"])
            for clip in reply.body["clips"]
        ]
