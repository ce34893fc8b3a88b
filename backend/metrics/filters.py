"""librosa's default mel and chroma filters at our one rate and FFT size, to the last bit.

Importing librosa for them would take longer than measuring a hundred clips.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE, FFT, HOP, MELS = 22_050, 2048, 512, 128

_HZ_PER_MEL, _KNEE_HZ, _LOG_STEP = 200 / 3, 1000.0, np.log(6.4) / 27
_CLASSES, _A0_HZ, _CENTRE_OCTAVE, _OCTAVE_WIDTH = 12, 27.5, 5, 2


@cache
def window() -> NDArray[np.float64]:
    """The periodic Hann window."""
    return 0.5 + 0.5 * np.cos(np.linspace(-np.pi, np.pi, FFT + 1)[:-1])


def mel_edges() -> NDArray[np.float64]:
    """In Hz, on Slaney's scale. Band n rises from edge n, peaks at n + 1 and ends at n + 2."""
    knee = _KNEE_HZ / _HZ_PER_MEL
    mels = np.linspace(0, knee + np.log(RATE / 2 / _KNEE_HZ) / _LOG_STEP, MELS + 2)
    return np.where(mels < knee, _HZ_PER_MEL * mels, _KNEE_HZ * np.exp(_LOG_STEP * (mels - knee)))


@cache
def mel() -> NDArray[np.float32]:
    """(bands, bins): triangles of equal area."""
    edges = mel_edges()[:, None]
    ramps, widths = edges - np.fft.rfftfreq(FFT, 1 / RATE), np.diff(edges, axis=0)
    triangles = np.maximum(0, np.minimum(-ramps[:-2] / widths[:-1], ramps[2:] / widths[1:]))
    areas = 2 / (edges[2:] - edges[:-2])
    return np.asarray(triangles.astype(np.float32) * areas, np.float32)


@cache
def chroma() -> NDArray[np.float32]:
    """(pitch classes from C, bins): Gaussian bumps, weighted towards the middle octaves."""
    semitones = _CLASSES * np.log2(np.linspace(0, RATE, FFT, endpoint=False)[1:] / _A0_HZ)
    semitones = np.concatenate([[semitones[0] - 1.5 * _CLASSES], semitones])
    widths = np.append(np.maximum(np.diff(semitones), 1), 1)
    half = _CLASSES // 2
    away = (semitones - np.arange(_CLASSES)[:, None] + half + 10 * _CLASSES) % _CLASSES - half
    weights = np.exp(-0.5 * (2 * away / widths) ** 2)
    weights /= np.linalg.norm(weights, axis=0)
    weights *= np.exp(-0.5 * ((semitones / _CLASSES - _CENTRE_OCTAVE) / _OCTAVE_WIDTH) ** 2)
    return np.ascontiguousarray(np.roll(weights, -3, axis=0)[:, : FFT // 2 + 1], np.float32)
