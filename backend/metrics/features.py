"""A clip's spectral features, all from one STFT.

Every step rounds as librosa 0.11's does. Warping paths often come within a rounding error of each
other, and the last bit then picks a path of another length, which moves a distance by 0.15%.
"""

import math
import struct
from typing import NamedTuple, Self

import numpy as np
import scipy.fft
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from backend.audio.packing import level_db
from backend.audio.sound import Sound
from backend.metrics import blas, filters
from backend.metrics.filters import FFT, HOP, MELS, RATE, mel_edges
from workbench.errors import EarmarkError

__all__ = ["Features", "compute", "mel_edges", "prepare"]

COEFFICIENTS = 20

_RANGE_DB, _LEAST_POWER = 80.0, 1e-10
_BLOCK = 24  # frames transformed at once, which stay in a core's own cache
_LEVEL = struct.Struct("<d")

Array = NDArray[np.float32]


class TooLarge(EarmarkError):
    def __init__(self) -> None:
        super().__init__("The samples are too large to measure. Scale the audio to about ±1.")


class Features(NamedTuple):
    """Arrays are (features, frames)."""

    logmel: Array
    mfcc: Array
    chroma: Array
    level: float

    def to_bytes(self) -> bytes:
        rows = (np.ascontiguousarray(array, "<f4").data for array in self[:3])
        return b"".join([_LEVEL.pack(self.level), *rows])

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        rows = np.frombuffer(data, "<f4", offset=_LEVEL.size).reshape(MELS + COEFFICIENTS + 12, -1)
        mfcc_end = MELS + COEFFICIENTS
        return cls(rows[:MELS], rows[MELS:mfcc_end], rows[mfcc_end:], _LEVEL.unpack_from(data)[0])


def resampled_length(frames: int, rate: int, target: int = RATE) -> int:
    return frames if rate == target else math.ceil(frames * (target / rate))


def prepare(sound: Sound, rate: int = RATE) -> Array:
    """Mono at `rate`, as `librosa.load` gives it."""
    samples = sound.samples[:, 0] if sound.channels == 1 else _mean_of_channels(sound.samples)
    if sound.rate == rate:
        return samples
    length = resampled_length(sound.frames, sound.rate, rate)
    samples = soxr.resample(samples, sound.rate, rate, "soxr_hq")[:length]
    return samples if len(samples) == length else np.pad(samples, (0, length - len(samples)))


def _mean_of_channels(samples: Array) -> Array:
    if samples.shape[1] == 2:  # NumPy is ten times slower along so short an axis
        return (samples[:, 0] + samples[:, 1]) / np.float32(2)
    return np.asarray(samples.mean(axis=1), np.float32)


def frames_of(samples: Array) -> Array:
    """(frames, FFT), each centred on its time."""
    return sliding_window_view(np.pad(samples, FFT // 2), FFT)[::HOP]


def magnitudes(samples: Array) -> Array:
    """(bins, frames) of the STFT."""
    frames = frames_of(samples)
    found = np.empty((len(frames), FFT // 2 + 1), np.float32)
    windowed, exact = np.empty((_BLOCK, FFT)), np.empty((_BLOCK, FFT // 2 + 1), complex)
    rounded = np.empty_like(exact, np.complex64)
    with np.errstate(over="ignore"):
        for start in range(0, len(frames), _BLOCK):
            block = frames[start : start + _BLOCK]
            size = len(block)
            windowed[:size] = block
            windowed[:size] *= filters.window()
            np.fft.rfft(windowed[:size], out=exact[:size])
            rounded[:size].view(np.float32)[:] = exact[:size].view(np.float64)
            np.abs(rounded[:size], out=found[start : start + size])
    return found.T


def compute(samples: Array, spectrum: Array | None = None) -> Features:
    """Of prepared samples. `spectrum` is their `magnitudes`, if at hand, and is used up."""
    power = magnitudes(samples) if spectrum is None else spectrum
    with np.errstate(over="ignore", invalid="ignore"), blas.one_thread():
        np.square(power, out=power)
        mel = np.einsum("ft,mf->mt", power, filters.mel(), optimize=True)
        chroma = np.einsum("cf,ft->ct", filters.chroma(), power, optimize=True)
    if not (np.isfinite(mel).all() and np.isfinite(chroma).all()):
        raise TooLarge
    decibels = np.log10(np.maximum(_LEAST_POWER, mel, out=mel), out=mel)
    decibels *= 10.0
    top = decibels.max()
    mfcc = scipy.fft.dct(np.maximum(decibels, top - _RANGE_DB), axis=0, norm="ortho")
    peaks = chroma.max(axis=0)
    chroma /= np.where(peaks < np.finfo(np.float32).tiny, np.float32(1), peaks)
    return Features(
        np.maximum(decibels - top, -_RANGE_DB, order="C"),
        np.ascontiguousarray(mfcc[:COEFFICIENTS]),
        np.ascontiguousarray(chroma),
        level_db(samples),
    )
