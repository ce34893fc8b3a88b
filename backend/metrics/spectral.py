"""Spectral distances between two clips. docs/measures.md defines each one.

Both clips are made mono, resampled to 22,050 Hz and cut to the shorter length.
"""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from backend.audio.sound import Sound
from backend.metrics import features
from backend.metrics.features import Features
from backend.metrics.filters import HOP, RATE
from workbench.errors import EarmarkError

_WARPED: dict[str, Callable[[Features], NDArray[np.float32]]] = {
    "mfcc_dtw": lambda clip: clip.mfcc,
    "mfcc_dtw_no_c0": lambda clip: clip.mfcc[1:],
    "chroma_dtw": lambda clip: clip.chroma,
}
NAMES = ("logmel_l1", "logmel_rmse", *_WARPED, "level_db")

_MOST_PATH_CELLS = 700_000_000  # a byte each: two clips of ten minutes


def evaluate(a: Features, b: Features, names: Iterable[str] = NAMES) -> dict[str, float]:
    """Of two clips of one length."""
    apart = np.abs(a.logmel - b.logmel)
    values = {}
    for name in names:
        if name == "logmel_l1":
            values[name] = float(apart.mean())
        elif name == "logmel_rmse":
            values[name] = float(np.sqrt(np.square(apart).mean()))
        elif name == "level_db":
            values[name] = b.level - a.level
        else:
            from backend.metrics.dtw import mean_path_cost

            values[name] = mean_path_cost(_WARPED[name](a), _WARPED[name](b))
    return values


def _aligned(a: Sound, b: Sound) -> tuple[Features, Features]:
    first, second = features.prepare(a), features.prepare(b)
    return features.compute(first[: len(second)]), features.compute(second[: len(first)])


def distances(a: Sound, b: Sound) -> dict[str, float]:
    return evaluate(*_aligned(a, b))


def warping_path(a: Sound, b: Sound, metric: str = "mfcc_dtw") -> NDArray[np.floating]:
    """(steps, 2): the seconds of A and of B that `metric` matches, in ascending order."""
    from backend.metrics.dtw import best_path

    first, second = map(_WARPED[metric], _aligned(a, b))
    if first.shape[1] ** 2 > _MOST_PATH_CELLS:
        raise EarmarkError("These clips are too long to show a path. Cut them to ten minutes.")
    return best_path(first, second) * (HOP / RATE)
