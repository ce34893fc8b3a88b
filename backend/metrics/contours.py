"""Brightness, pitch and onsets of one clip, frame by frame and in sum."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from backend.audio.sound import Sound
from backend.metrics import blas, deferred, features
from backend.metrics.filters import FFT, HOP, RATE
from workbench.store.audio import SILENCE_DB

NAMES = ("brightness_hz", "pitch_hz", "onset_rate")

_MOST_APERIODIC = 0.25
_FEWEST_PITCHED = 3  # frames: 70 ms


class Contours:
    """Of prepared samples. Each part is worked out when it is first asked for."""

    def __init__(self, samples: NDArray[np.float32]) -> None:
        self._samples = samples
        spectrum = features.magnitudes(samples)
        weights = np.stack([np.fft.rfftfreq(FFT, 1 / RATE), np.ones(FFT // 2 + 1)])
        with np.errstate(over="ignore", invalid="ignore"), blas.one_thread():
            self._moment, self._mass = weights.astype(np.float32) @ spectrum
        self.features = features.compute(samples, spectrum)
        self.times = np.arange(len(self._mass)) * (HOP / RATE)

    @cached_property
    def _sounding(self) -> NDArray[np.bool_]:
        frames = features.frames_of(self._samples)
        return np.asarray(np.einsum("tn,tn->t", frames, frames) / FFT >= 10 ** (SILENCE_DB / 10))

    @cached_property
    def brightness(self) -> NDArray[np.float64]:
        """The spectral centroid in Hz; NaN in silent frames."""
        centroid = np.full(len(self.times), np.nan)
        return np.divide(self._moment, self._mass, out=centroid, where=self._sounding)

    @cached_property
    def pitch(self) -> NDArray[np.float64]:
        """In Hz; NaN in frames that are silent or have no pitch."""
        from backend.metrics.pitch import track  # it imports numba

        hertz, aperiodicity = track(self._samples)
        return np.where(self._sounding & (aperiodicity < _MOST_APERIODIC), hertz, np.nan)

    @cached_property
    def onsets(self) -> NDArray[np.float64]:
        """In seconds."""
        if not self._sounding.any():  # the detector scales whatever it is given to full range
            return np.empty(0)
        onset = deferred.librosa().onset
        strength = onset.onset_strength(S=self.features.logmel, sr=RATE)
        return np.asarray(onset.onset_detect(onset_envelope=strength, sr=RATE, units="time"))

    def value(self, name: str) -> float | None:
        """None where it is undefined, as the pitch of noise and the brightness of silence are."""
        if name == "onset_rate":
            return len(self.onsets) * RATE / len(self._samples)
        if name == "brightness_hz":
            return float(np.nanmean(self.brightness)) if self._sounding.any() else None
        pitched = self.pitch[~np.isnan(self.pitch)]
        return float(np.median(pitched)) if len(pitched) >= _FEWEST_PITCHED else None

    def summary(self) -> dict[str, float | None]:
        return {name: self.value(name) for name in NAMES}


def of(sound: Sound) -> Contours:
    return Contours(features.prepare(sound))
