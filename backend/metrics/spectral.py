"""Spectral distances between two clips. docs/methods.md defines each one.

Both clips are made mono, resampled to 22,050 Hz and cut to the shorter length.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import librosa
import numpy as np
import scipy.fft
from numpy.typing import NDArray

from backend.audio.packing import level_db
from backend.audio.sound import Sound
from backend.metrics.dtw import mean_path_cost

RATE, FFT, HOP, MELS, COEFFICIENTS = 22_050, 2048, 512, 128, 20


class Features(NamedTuple):
    """Arrays are (features, frames), all from one STFT."""

    logmel: NDArray[np.float32]
    mfcc: NDArray[np.float64]
    chroma: NDArray[np.float64]
    level: float


@cache
def _filters() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    mel = librosa.filters.mel(sr=RATE, n_fft=FFT, n_mels=MELS)
    return mel, librosa.filters.chroma(sr=RATE, n_fft=FFT, tuning=0.0)


def _features(samples: NDArray[np.float32]) -> Features:
    # Padding here is what center=True does, without its warning about short clips.
    spectrum = librosa.stft(np.pad(samples, FFT // 2), n_fft=FFT, hop_length=HOP, center=False)
    power, (to_mel, to_chroma) = np.abs(spectrum) ** 2, _filters()
    # These two must round as librosa's do. Repeated frames make DTW paths tie, and the
    # last bit then picks a path of another length: 0.15% on one real pair.
    mel = np.einsum("ft,mf->mt", power, to_mel, optimize=True)
    chroma = np.einsum("cf,ft->ct", to_chroma, power, optimize=True)
    mfcc = scipy.fft.dct(librosa.power_to_db(mel), axis=0, norm="ortho")[:COEFFICIENTS]
    return Features(
        librosa.power_to_db(mel, ref=np.max),
        np.ascontiguousarray(mfcc, dtype=np.float64),
        np.ascontiguousarray(librosa.util.normalize(chroma, axis=0), dtype=np.float64),
        level_db(samples),
    )


class Prepared:
    """A clip ready to compare, which keeps its features for each length it is cut to."""

    def __init__(self, sound: Sound) -> None:
        self.samples = librosa.resample(
            sound.mono(), orig_sr=sound.rate, target_sr=RATE, res_type="soxr_hq"
        )
        self._by_length: dict[int, Features] = {}

    def features(self, length: int) -> Features:
        if length not in self._by_length:
            self._by_length[length] = _features(self.samples[:length])
        return self._by_length[length]


_DISTANCES: dict[str, Callable[[Features, Features], float]] = {
    "logmel_l1": lambda a, b: np.mean(np.abs(a.logmel - b.logmel), dtype=np.float64),
    "logmel_rmse": lambda a, b: np.sqrt(np.mean((a.logmel - b.logmel) ** 2, dtype=np.float64)),
    "mfcc_dtw": lambda a, b: mean_path_cost(a.mfcc, b.mfcc),
    "mfcc_dtw_no_c0": lambda a, b: mean_path_cost(a.mfcc[1:], b.mfcc[1:]),
    "chroma_dtw": lambda a, b: mean_path_cost(a.chroma, b.chroma),
    "level_db": lambda a, b: b.level - a.level,
}


def evaluate(a: Prepared, b: Prepared, names: Iterable[str]) -> dict[str, float]:
    length = min(len(a.samples), len(b.samples))
    first, second = a.features(length), b.features(length)
    return {name: float(_DISTANCES[name](first, second)) for name in names}
