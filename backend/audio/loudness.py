"""Gains that match loudness after ITU-R BS.1770, and never clip."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from backend.audio.sound import Sound

TRUE, TOGETHER, EACH = "true", "together", "each"
TARGET_LUFS = -23.0  # EBU R 128

_CEILING_DB = -1.0  # room for peaks that lie between samples
_GATE_SECONDS = 0.4
_RATE = 48_000  # the standard's filters are defined at this rate


class Loudness(NamedTuple):
    lufs: float | None  # None below the standard's gate of -70
    peak: float


def measure(sound: Sound) -> Loudness:
    """Integrated loudness as played: mono sounds in both ears."""
    import pyloudnorm
    import soxr

    samples = sound.samples if sound.channels == 2 else sound.mono()[:, None]
    if sound.rate != _RATE:
        samples = soxr.resample(samples, sound.rate, _RATE)
    if not len(samples):
        return Loudness(None, sound.peak)
    if len(samples) <= _GATE_SECONDS * _RATE:  # too short for one gating block
        samples = np.tile(samples, (int(_GATE_SECONDS * _RATE) // len(samples) + 1, 1))
    with np.errstate(all="ignore"):
        lufs = pyloudnorm.Meter(_RATE).integrated_loudness(samples.astype(np.float64))
    lufs += 10 * math.log10(2 / samples.shape[1])
    peak = max(sound.peak, float(np.abs(samples).max()))
    return Loudness(float(lufs) if math.isfinite(lufs) else None, peak)


def gains_db(clips: Sequence[Loudness], mode: str) -> list[float]:
    """TOGETHER takes the loudest clip to the target with one gain for all; EACH takes every one.

    The target drops as far as the peaks need. A clip below the gate is never turned up alone.
    """
    levels = [clip.lufs for clip in clips if clip.lufs is not None]
    if mode == TRUE or not levels:
        wanted, ceiling = [0.0] * len(clips), 0.0
    elif mode == TOGETHER:
        wanted, ceiling = [TARGET_LUFS - max(levels)] * len(clips), _CEILING_DB
    else:
        least = min(0.0, TARGET_LUFS - max(levels))
        wanted = [least if clip.lufs is None else TARGET_LUFS - clip.lufs for clip in clips]
        ceiling = _CEILING_DB
    peaks = [g + 20 * math.log10(c.peak) for g, c in zip(wanted, clips, strict=True) if c.peak]
    excess = max(0.0, max(peaks, default=ceiling) - ceiling)
    return [gain - excess for gain in wanted]
