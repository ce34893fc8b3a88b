"""What audio encoders share: one vector a clip, whatever else is in its batch."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from backend.models.adapters import compute
from backend.models.protocol import Message

Array = NDArray[np.float32]

_SECONDS_AT_ONCE = 160


class AudioEncoder(ABC):
    """A message holds mono clips at `rate` as its arrays, or `texts`. The reply has a row each."""

    rate: int
    shortest = 1  # the fewest samples that it can embed
    window: int  # the most samples that the model hears at once

    def __init__(self) -> None:
        # A GPU's shortened floats would make a vector depend on the size of its batch.
        torch.backends.cudnn.allow_tf32 = False

    @abstractmethod
    def embed(self, windows: Sequence[Array]) -> Any:
        """A tensor with a row for each window. All have one length."""

    def info(self) -> dict[str, str]:
        return compute.describe() | {"rate": str(self.rate), "shortest": str(self.shortest)}

    def handle(self, message: Message) -> Message:
        with torch.inference_mode():
            return Message({}, [self.vectors(message)])

    def vectors(self, message: Message) -> Array:
        # Padding would change a short clip's vector, so only equal lengths share a batch.
        by_length = defaultdict(list)
        for place, clip in enumerate(message.arrays):
            for window in self._windows(clip):
                by_length[len(window)].append((place, window))
        found = defaultdict(list)
        for length, alike in by_length.items():
            size = max(1, _SECONDS_AT_ONCE * self.rate // length)
            for start in range(0, len(alike), size):
                places, windows = zip(*alike[start : start + size], strict=True)
                rows = compute.in_batches(windows, lambda some: list(as_array(self.embed(some))))
                for place, row in zip(places, rows, strict=True):
                    found[place].append(row)
        return np.array([np.mean(found[place], axis=0) for place in range(len(message.arrays))])

    def _windows(self, clip: Array) -> list[Array]:
        """The fewest whole windows that cover the clip, evenly spaced from its start to its end."""
        count = math.ceil(len(clip) / self.window)
        starts = np.linspace(0, max(0, len(clip) - self.window), count).round().astype(int)
        return [clip[start : start + self.window] for start in starts]


class Clap(AudioEncoder):
    """Embeds texts too, and gives vectors of unit length."""

    @abstractmethod
    def embed_texts(self, texts: Sequence[str]) -> Any:
        """A tensor with a row for each text."""

    def vectors(self, message: Message) -> Array:
        if texts := message.body.get("texts"):
            rows = np.array(
                compute.in_batches(texts, lambda t: list(as_array(self.embed_texts(t))))
            )
        else:
            rows = super().vectors(message)
        return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), np.float32)


def as_array(tensor: Any) -> Array:
    return np.asarray(tensor.float().cpu().numpy())
