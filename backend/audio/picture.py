"""Spectrograms and waveforms for the eye. NumPy alone, so that the first needs no slow import.

Levels are in dB against a full-scale sine, never against the clip's own peak, so that silence
looks silent. A pixel is one byte: a step of half a dB.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from backend.audio.sound import Sound

MEL, LINEAR = "mel", "linear"
TOP_HZ = 24_000.0
RANGE_DB = (-90.0, -10.0)
STEP_DB = 0.5
ROWS, LIVE_ROWS, LIVE_TOP_HZ = 192, 48, 16_000.0

_LOWEST_DB, _LOWEST_CHANGE_DB = -120.0, -64.0  # what a pixel of 0 stands for
_DIFFERENCE_DB = 30.0
_WINDOW_SECONDS = 0.032
_COLUMNS, _WAVE_ROWS = 320, 64
_BATCH = 200  # frames in one FFT call


class View(NamedTuple):
    """A stretch of time, and the frequencies from 0 to `top` on a scale."""

    begin: float
    end: float
    top: float
    scale: str = MEL

    def height_of(self, hertz: ArrayLike) -> NDArray[np.float64]:
        """0 at the foot, and 1 at the top."""
        values = np.asarray(hertz, dtype=np.float64)
        if self.scale == LINEAR:
            return values / self.top
        return np.asarray(np.log1p(values / 700) / np.log1p(self.top / 700))

    def hertz_at(self, height: ArrayLike) -> NDArray[np.float64]:
        values = np.asarray(height, dtype=np.float64)
        if self.scale == LINEAR:
            return values * self.top
        return np.asarray(700 * np.expm1(values * np.log1p(self.top / 700)))


class Wave(NamedTuple):
    """Ready to draw, since each NumPy call on the GUI thread hands the GIL to a job."""

    peak: float
    pixels: NDArray[np.bool_]  # (rows, columns), from the peak down to minus the peak


class Picture(NamedTuple):
    view: View
    pixels: NDArray[np.uint8]  # (rows, columns), with the highest frequency first
    wave: Wave | None  # None for a difference

    @property
    def zero(self) -> float:
        return _LOWEST_CHANGE_DB if self.wave is None else _LOWEST_DB

    @property
    def decibels(self) -> NDArray[np.float32]:
        return np.asarray(self.pixels * np.float32(STEP_DB) + self.zero, dtype=np.float32)

    def level_at(self, seconds: float, hertz: float) -> float | None:
        view, (rows, columns) = self.view, self.pixels.shape
        if not (view.begin <= seconds < view.end and 0 <= hertz <= view.top):
            return None
        row = min(int((1 - view.height_of(hertz)) * rows), rows - 1)
        column = int((seconds - view.begin) / (view.end - view.begin) * columns)
        return self.zero + STEP_DB * int(self.pixels[row, min(column, columns - 1)])


def whole(sound: Sound, scale: str = MEL) -> View:
    return View(0.0, sound.seconds, min(sound.rate / 2, TOP_HZ), scale)


@lru_cache(maxsize=32)
def _window(size: int) -> NDArray[np.float32]:
    window = np.hanning(size)
    return np.asarray(window / (window.sum() / 2), dtype=np.float32)


@lru_cache(maxsize=64)
def _row_bins(view: View, rows: int, bin_hertz: float) -> tuple[NDArray[np.intp], int]:
    """The first FFT bin of each row, and the bin after the last."""
    edges = np.rint(view.hertz_at(np.linspace(0, 1, rows + 1)) / bin_hertz).astype(np.intp)
    return edges[:-1], int(edges[-1]) + 1


def _power(
    frames: NDArray[np.float32], rate: int, view: View, rows: int, pooled: int = 1
) -> NDArray[np.float32]:
    """From (frames, channels, samples), each row's strongest bin in each `pooled` frames."""
    size = frames.shape[-1]
    length = 1 << (size + size // 4).bit_length()
    first, last = _row_bins(view._replace(begin=0.0, end=0.0), rows, rate / length)
    # Under the default norm, NumPy works in double precision.
    spectrum = np.fft.rfft(frames * (_window(size) * length), length, norm="forward")[..., :last]
    power = spectrum.real**2 + spectrum.imag**2
    power = power[:, 0] if power.shape[1] == 1 else power.mean(axis=1)
    power = power.reshape(-1, pooled, power.shape[1]).max(axis=1)
    bands = np.maximum.reduceat(power, np.minimum(first, power.shape[1] - 1), axis=1)
    return np.asarray(bands * (first < power.shape[1]), dtype=np.float32)


def _pixels(power: NDArray[np.float32]) -> NDArray[np.uint8]:
    steps = (10 * np.log10(power + np.float32(1e-14)) - _LOWEST_DB) / STEP_DB
    return np.asarray(np.rint(steps).clip(0, 255), dtype=np.uint8)


def _wave(samples: NDArray[np.float32], columns: int) -> Wave:
    """Of (channels, frames): each column is filled from its least sample to its greatest."""
    edges = np.arange(columns) * samples.shape[1] // columns
    least = np.minimum.reduceat(samples, edges, axis=1).min(axis=0)
    greatest = np.maximum.reduceat(samples, edges, axis=1).max(axis=0)
    peak = float(max(greatest.max(), -least.min()))
    levels = np.linspace(peak, -peak, _WAVE_ROWS + 1)[:, None]
    return Wave(peak, (greatest >= levels[1:]) & (least <= levels[:-1]))


def of(sound: Sound, view: View | None = None, columns: int = _COLUMNS) -> Picture:
    """The part of `view` that the sound fills. Windows overlap, so no short sound is missed."""
    view = view or whole(sound)
    first = min(int(view.begin * sound.rate), max(sound.frames - 1, 0))
    last = max(min(round(view.end * sound.rate), sound.frames), first + 1)
    view = View(first / sound.rate, last / sound.rate, min(view.top, sound.rate / 2), view.scale)
    size = max(16, 2 * round(sound.rate * _WINDOW_SECONDS / 2))
    columns = min(columns, last - first)
    pooled = max(1, round((last - first) / columns / (size / 2)))

    before, after = max(first - size // 2, 0), last + size // 2
    part = sound.samples[before:after]
    part = part if sound.channels <= 2 else part.mean(axis=1, keepdims=True)
    padded = np.zeros((part.shape[1], last - first + size), np.float32)
    offset = before - (first - size // 2)
    padded[:, offset : offset + len(part)] = part.T
    windows = np.lib.stride_tricks.sliding_window_view(padded, size, axis=1).swapaxes(0, 1)
    count = columns * pooled
    starts = ((np.arange(count) + 0.5) * (last - first) / count).astype(np.intp)
    step = pooled * max(1, _BATCH // pooled)
    batches = (windows[starts[at : at + step]] for at in range(0, count, step))
    pixels = _pixels(np.concatenate([_power(b, sound.rate, view, ROWS, pooled) for b in batches]))
    wave = _wave(padded[:, size // 2 : size // 2 + last - first], columns)
    return Picture(view, np.ascontiguousarray(pixels.T[::-1]), wave)


def difference(a: Sound, b: Sound, view: View, columns: int = _COLUMNS) -> Picture:
    """B minus A, over what both hold. Below the colour bar's floor, all levels count as equal."""
    shared = view._replace(
        end=min(view.end, a.seconds, b.seconds), top=min(view.top, a.rate / 2, b.rate / 2)
    )
    columns = max(1, min(columns, int((shared.end - shared.begin) * min(a.rate, b.rate)) - 1))
    first, second = (of(sound, shared, columns) for sound in (a, b))
    change = np.maximum(second.decibels, RANGE_DB[0]) - np.maximum(first.decibels, RANGE_DB[0])
    steps = (change - _LOWEST_CHANGE_DB) / STEP_DB
    return Picture(first.view, steps.clip(0, 255).astype(np.uint8), None)


def live_column(block: NDArray[np.float32], rate: int) -> bytes:
    """One mel column for a block of output, with the highest frequency first."""
    power = _power(block.T[None], rate, View(0.0, 0.0, LIVE_TOP_HZ), LIVE_ROWS)
    return _pixels(power)[0, ::-1].tobytes()


def ends(*, difference: bool) -> tuple[float, float]:
    """Of the colour bar, in dB."""
    return (-_DIFFERENCE_DB, _DIFFERENCE_DB) if difference else RANGE_DB


def shades(*, difference: bool) -> NDArray[np.float64]:
    """For each of the 256 pixel values, its place on the colour bar, from 0 to 1."""
    low, high = ends(difference=difference)
    levels = (_LOWEST_CHANGE_DB if difference else _LOWEST_DB) + STEP_DB * np.arange(256)
    return np.asarray(np.clip((levels - low) / (high - low), 0, 1))
