"""The device and precision of the model in this host."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from backend.audio.sound import Sound
from backend.models.exhaustion import is_exhaustion
from workbench.errors import EarmarkError

S = TypeVar("S")
T = TypeVar("T")


def device() -> str:
    """The one that the host was given. It sees no other GPU."""
    usable = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    given = os.environ.get("EARMARK_DEVICE")
    if not given:
        return next((kind for kind in usable if usable[kind]), "cpu")
    if not usable.get(given, True):
        raise EarmarkError(
            f"torch {torch.__version__} cannot use this machine's GPU ({given}). Update its "
            "driver, which earmark doctor checks, or choose the device cpu. Setting the variable "
            "EARMARK_DEVICE to cpu makes that the default."
        )
    return given


def half() -> torch.dtype:
    """Half precision on CUDA. A CPU is slower in it, and Apple's GPUs have faults in it."""
    return torch.float16 if device() == "cuda" else torch.float32


def precision(setting: str, *, half_is_safe: bool) -> torch.dtype:
    """What a generator's `precision` setting comes to."""
    if setting == "auto" and half_is_safe:
        return half()
    return torch.float16 if setting == "half" else torch.float32


def describe(dtype: torch.dtype | None = None) -> dict[str, str]:
    kind = device()
    return {
        "device": torch.cuda.get_device_name() if kind == "cuda" else kind,
        "torch": torch.__version__,
        **({"precision": str(dtype).removeprefix("torch.")} if dtype else {}),
    }


def in_batches(items: Sequence[S], work: Callable[[Sequence[S]], Sequence[T]]) -> list[T]:
    """One result for each item, in batches that halve whenever memory runs out."""
    done: list[T] = []
    size = len(items)
    while batch := items[len(done) :][:size]:
        try:
            done += work(batch)
        except Exception as error:
            if len(batch) == 1 or not is_exhaustion(error):
                raise
            size = len(batch) // 2
    return done


def generator(seed: int) -> torch.Generator:
    """On the CPU, so that a seed draws the same numbers for every device."""
    return torch.Generator().manual_seed(seed % 2**64)


def sound(wave: torch.Tensor, rate: int) -> Sound:
    """From (channels, frames), at the level that the model gave it."""
    return Sound(wave.T.float().cpu().numpy(), int(rate))
