"""YIN (de Cheveigné and Kawahara, 2002), with the pitches of `librosa.yin`.

librosa names a pitch for every frame, noise too, and keeps to itself how periodic the frame was.
"""

import math

import numba
import numpy as np
import scipy.fft
from numpy.typing import NDArray

from backend.metrics.features import frames_of
from backend.metrics.filters import FFT, RATE

LOWEST_HZ, HIGHEST_HZ = 50, 4200

_SHORTEST, _LONGEST = RATE // HIGHEST_HZ, math.ceil(RATE / LOWEST_HZ)
_TROUGH = 0.1
_PADDED = scipy.fft.next_fast_len(FFT + _LONGEST, real=True)
_BLOCK = 64  # frames


def track(samples: NDArray[np.float32]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each frame's pitch in Hz, and its aperiodicity: 0 for a steady tone, about 1 for noise."""
    frames = frames_of(samples)
    blocks = [_yin(frames[at : at + _BLOCK]) for at in range(0, len(frames), _BLOCK)]
    pitch, aperiodicity = np.concatenate(blocks, axis=1)
    return pitch, aperiodicity


def _differences(frames: NDArray[np.float32]) -> NDArray[np.float32]:
    """The cumulative mean normalised difference, (frames, periods from the shortest)."""
    spectrum = scipy.fft.rfft(frames, _PADDED)
    alike = scipy.fft.irfft(spectrum * spectrum.conj(), _PADDED)
    return _normalised(alike, np.square(frames[:, :_LONGEST]))[:, _SHORTEST - 1 :]


@numba.njit(nogil=True, cache=True)
def _normalised(alike: NDArray[np.float32], squares: NDArray[np.float32]) -> NDArray[np.float32]:
    """Compiled, because `np.cumsum` along an axis holds the GIL, which stalls the window."""
    curve = np.ones_like(squares)
    for row in range(len(curve)):
        energy = total = np.float32(0)
        for at in range(curve.shape[1]):
            energy += squares[row, at]
            apart = np.float32(2) * (alike[row, 0] - alike[row, at + 1])
            if at:  # as librosa does, the first period leaves its energy in
                apart -= energy
            total += apart
            mean = total / np.float32(at + 1)
            if mean > 0:
                curve[row, at] = apart / mean
    return curve


def _yin(frames: NDArray[np.float32]) -> NDArray[np.float64]:
    curve, rows = _differences(frames), np.arange(len(frames))
    troughs = curve < _TROUGH
    troughs[:, 1:] &= curve[:, 1:] < curve[:, :-1]
    troughs[:, :-1] &= curve[:, :-1] <= curve[:, 1:]
    best = np.where(troughs.any(axis=1), troughs.argmax(axis=1), curve.argmin(axis=1))
    inner = best.clip(1, curve.shape[1] - 2)
    before, at, after = (curve[rows, inner + step].astype(float) for step in (-1, 0, 1))
    bend, slope = before + after - 2 * at, (after - before) / 2
    fits = (best == inner) & (np.abs(slope) < np.abs(bend))
    shift = np.divide(-slope, bend, out=np.zeros(len(frames)), where=fits)
    return np.stack([RATE / (_SHORTEST + best + shift), curve[rows, best]])
