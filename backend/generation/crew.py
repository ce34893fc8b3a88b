"""A crew makes the clips of a backlog, and reports them to the one thread that writes."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from backend.audio.packing import pack_generated
from backend.models.generator import Made
from workbench.store.audio import PackedAudio
from workbench.store.clips import Clip

TICK = 0.1


class Result(NamedTuple):
    clip: Clip
    audio: PackedAudio | None
    error: str | None = None
    known: bool = False


class Report(NamedTuple):
    results: list[Result]
    details: dict[str, str]  # the device and library versions
    seconds: float  # that the model took


class Crew(Protocol):
    notices: list[str]

    @property
    def lanes(self) -> int:
        """How many batches it works on at once."""

    @property
    def batch_size(self) -> int: ...

    @property
    def held_up(self) -> str:
        """What it is waiting for, or "" while it makes clips."""

    def collect(self) -> list[Report]:
        """What has been finished, after waiting a tick at most. Raises if no more can be."""

    def close(self) -> list[Report]:
        """Stop, and give what was finished but not collected."""


def packed(made: Sequence[tuple[Clip, Made]]) -> list[Result]:
    return [
        Result(clip, pack_generated(each.sound) if each.sound else None, each.error, each.known)
        for clip, each in made
    ]
