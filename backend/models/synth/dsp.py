"""The few building blocks that every voice is made of."""

import functools
import hashlib
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
TAU = 2 * np.pi

Signal = NDArray[np.float64]
Band = tuple[float, float, float]  # centre in Hz, width in octaves, gain

_LOUDNESS_DB = -23.0
_CEILING = 0.45


class Take:
    """One performance of one event.

    `character` depends on the phrase alone and decides pitch and timbre. `chance` depends on
    the seed too and decides timing and detail. So two seeds sound like one source, heard twice.
    """

    def __init__(self, frames: int, seed: int, phrase: str) -> None:
        self.frames, self.seed, self.phrase = frames, seed, phrase
        self.character = generator("character", phrase)
        self.chance = generator("chance", seed, phrase)

    @property
    def seconds(self) -> float:
        return self.frames / RATE

    @property
    def time(self) -> Signal:
        return clock(self.seconds)

    def trait(self, low: float, high: float) -> float:
        """A value that belongs to the phrase. The seed moves it by under 1%."""
        return self.character.uniform(low, high) * self.chance.uniform(0.993, 1.007)

    def vary(self, low: float, high: float) -> float:
        return self.chance.uniform(low, high)

    def count(self, low: int, high: int) -> int:
        return int(self.chance.integers(low, high + 1))

    def white(self, seconds: float | None = None) -> Signal:
        return self.chance.standard_normal(self.frames if seconds is None else samples(seconds))

    def noise(self, *bands: Band, seconds: float | None = None) -> Signal:
        return unit(filtered(self.white(seconds), *bands))

    def drift(self, hertz: float, seconds: float | None = None) -> Signal:
        """A smooth random curve between -1 and 1 that turns about `hertz` times a second."""
        position = clock(self.seconds if seconds is None else seconds) * hertz + self.vary(0, 1)
        index = position.astype(int)
        points = self.chance.uniform(-1, 1, index[-1] + 2)
        part = position - index
        return points[index] + np.diff(points)[index] * part * part * (3 - 2 * part)

    def repeat(self, make: Callable[[], Signal], gap: tuple[float, float]) -> Signal:
        """Fresh sounds one after another, with rests of `gap` seconds. The first comes early."""
        out = np.zeros(self.frames)
        at = self.vary(0.02, min(0.45, self.seconds / 5))
        while at < self.seconds:
            sound = make()
            add(out, sound * self.vary(0.8, 1), at)
            at += len(sound) / RATE + self.vary(*gap)
        return out

    def series(self, make: Callable[[], Signal], count: int, step: float) -> Signal:
        """A short run of sounds, about `step` seconds from one onset to the next."""
        sounds = [make() * self.vary(0.75, 1) for _ in range(count)]
        out = np.zeros(samples(step * (count - 0.9)) + max(map(len, sounds)))
        for index, sound in enumerate(sounds):
            add(out, sound, step * (index + self.vary(0, 0.1)))
        return out

    def scatter(self, make: Callable[[], Signal], per_second: float) -> Signal:
        """Many small sounds at random times and distances."""
        kinds = [make() for _ in range(16)]
        out = np.zeros(self.frames)
        for index in range(max(2, round(per_second * self.seconds))):
            add(out, kinds[index % 16] * self.vary(0.4, 1) ** 2, self.vary(0, self.seconds * 0.99))
        return out

    def hit(self, decay: float, *bands: Band) -> Signal:
        """A burst of noise that dies away with time constant `decay`."""
        return self.noise(*bands, seconds=decay * 7) * fall(decay * 7, decay)

    def echo(self, signal: Signal, decay: float, wet: float) -> Signal:
        tail = self.hit(decay, (700, 1.6, 1))
        size = _fast_size(len(signal) + len(tail))
        spectrum = np.fft.rfft(signal, size) * np.fft.rfft(tail, size)
        return signal + wet * rms(signal) * unit(np.fft.irfft(spectrum, size)[: len(signal)])


Voice = Callable[[Take], Signal]


def generator(*parts: object) -> np.random.Generator:
    """Random numbers that depend on `parts` alone, in any process."""
    key = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return np.random.Generator(np.random.PCG64(int.from_bytes(hashlib.sha256(key).digest()[:16])))


def samples(seconds: float) -> int:
    return max(1, round(seconds * RATE))


def clock(seconds: float) -> Signal:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def rms(signal: Signal) -> float:
    return float(np.sqrt(np.mean(signal * signal)))


def unit(signal: Signal) -> Signal:
    return signal / (rms(signal) or 1.0)


def add(out: Signal, sound: Signal, at: float) -> None:
    target = out[round(at * RATE) :][: len(sound)]
    target += sound[: len(target)]


def layer(*sounds: Signal) -> Signal:
    out = np.zeros(max(map(len, sounds)))
    for sound in sounds:
        out[: len(sound)] += sound
    return out


def curve(seconds: float, *points: float) -> Signal:
    """Straight lines through evenly spaced points."""
    places = np.linspace(0, len(points) - 1, samples(seconds))
    return np.asarray(np.interp(places, np.arange(len(points)), points))


def fall(seconds: float, decay: float) -> Signal:
    return np.exp(-clock(seconds) / decay)


def faded(signal: Signal, attack: float, release: float) -> Signal:
    out = signal.copy()
    for end, seconds in ((out, attack), (out[::-1], release)):
        edge = end[: samples(seconds)]
        edge *= np.arange(len(edge)) / samples(seconds)
    return out


def phase(hertz: Signal) -> Signal:
    return TAU * np.cumsum(hertz) / RATE


def sine(angle: Signal) -> Signal:
    # Single precision is several times as fast, and exact enough once the angle is wrapped.
    turns = angle / TAU
    return np.sin((TAU * (turns - np.floor(turns))).astype(np.float32)).astype(np.float64)


def tone(hertz: Signal, partials: Sequence[float] = (1,)) -> Signal:
    """A gliding pitch with the given harmonics, less those that would alias."""
    angle, out = phase(hertz), np.zeros(len(hertz))
    for number, level in enumerate(partials, 1):
        if level and number * hertz.max() < RATE / 2:
            out += level * sine(number * angle)
    return out


def buzz(hertz: Signal) -> Signal:
    """Every harmonic that fits, at equal level: the source for throats, reeds and engines."""
    angle = phase(hertz)
    room = np.maximum(1, 0.47 * RATE / hertz)
    harmonics = np.floor(room)
    below = sine(angle / 2)
    above = sine((harmonics + 0.5) * angle)
    whole = np.divide(above, below, out=2 * harmonics + 1, where=np.abs(below) > 1e-4) - 1
    # The next harmonic fades in as the pitch falls, so a glide makes no clicks.
    return unit(whole + 2 * (room - harmonics) * sine((harmonics + 1) * angle + TAU / 4))


def ring(modes: Sequence[tuple[float, float, float]]) -> Signal:
    """A struck object, from each mode's frequency, decay time and level."""
    return layer(
        *(
            level * sine(TAU * hertz * clock(6 * decay)) * fall(6 * decay, decay)
            for hertz, decay, level in modes
            if hertz < RATE / 2
        )
    )


def filtered(signal: Signal, *bands: Band) -> Signal:
    """Shape the spectrum by bell curves on a scale of octaves."""
    size = _fast_size(len(signal))
    return np.fft.irfft(np.fft.rfft(signal, size) * _response(size, bands), size)[: len(signal)]


@functools.lru_cache(maxsize=128)
def _response(size: int, bands: tuple[Band, ...]) -> NDArray[np.float32]:
    octaves = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1)).astype(np.float32)
    response = np.zeros_like(octaves)
    for centre, width, level in bands:
        distance = (octaves - float(np.log2(centre))) / width
        response += level * np.exp(-0.5 * np.minimum(distance**2, 60))
    return response


def levelled(signal: Signal) -> Signal:
    """Bring an event's loudest fifth of a second to the common level, unless its peak forbids."""
    window = min(len(signal), RATE // 5)
    energy = np.concatenate(([0], np.cumsum(signal * signal)))
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    if not loudest:
        return signal
    scale = min(gain(_LOUDNESS_DB) / loudest, _CEILING / np.abs(signal).max())
    return faded(signal * scale, 0.005, 0.02)


def _fast_size(count: int) -> int:
    return min(base << max(0, (-(-count // base) - 1).bit_length()) for base in (4, 5, 6))
