"""Spectrograms for the eye. NumPy alone, so that the first one needs no slow import."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from backend.audio.sound import Sound

TOP_HZ = 16_000.0
BANDS = 160
RANGE_DB = (-90.0, -20.0)

_WINDOW_SECONDS = 0.032
_MOST_COLUMNS = 800


def band_of(hertz: ArrayLike) -> NDArray[np.float64]:
    """Height in the picture, from 0 to BANDS, on the mel scale."""
    height: NDArray[np.float64] = np.log1p(np.asarray(hertz) / 700) / np.log1p(TOP_HZ / 700)
    return BANDS * height


@cache
def _bands(rate: int, size: int) -> NDArray[np.float32]:
    """Weights that average FFT bins into bands; bands above the clip's own top stay empty."""
    edges = 700 * np.expm1(np.linspace(0, np.log1p(TOP_HZ / 700), BANDS + 1))
    centres = (edges[:-1] + edges[1:]) / 2
    widths = np.maximum(np.diff(edges), rate / size)
    distance = np.abs(np.fft.rfftfreq(size, 1 / rate)[:, None] - centres)
    weights = np.maximum(0, 1 - distance / widths) * (centres <= rate / 2)
    return np.asarray(weights / np.maximum(weights.sum(axis=0), 1e-9), dtype=np.float32)


def spectrogram(sound: Sound) -> NDArray[np.float32]:
    """(columns, BANDS) in dB against a full-scale sine, so that silence looks silent."""
    size = max(16, 2 * round(sound.rate * _WINDOW_SECONDS / 2))
    columns = int(np.clip(sound.frames // (size // 4), 1, _MOST_COLUMNS))
    starts = ((np.arange(columns) + 0.5) * sound.frames / columns).astype(int)
    window = np.hanning(size).astype(np.float32)
    frames = np.pad(sound.mono(), size // 2)[starts[:, None] + np.arange(size)] * window
    power = np.abs(np.fft.rfft(frames) / (window.sum() / 2)) ** 2
    return np.asarray(10 * np.log10(power @ _bands(sound.rate, size) + 1e-14), dtype=np.float32)
