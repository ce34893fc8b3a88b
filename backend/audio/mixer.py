"""Which samples leave next. Every change fades from what would have left, so none clicks."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

FADE_SECONDS = 0.005


@dataclass(frozen=True)
class Voice:
    """A clip at the device's rate, and the frames of it that play."""

    samples: Samples
    take: int  # the request that it answers
    gain: float
    begin: int
    end: int  # may lie beyond the clip, which is then followed by silence
    loop: bool = False


class Mark(NamedTuple):
    """From frame `offset` of a block on, the clip is heard from frame `cursor`."""

    offset: int
    take: int
    cursor: int
    moving: bool


class Mixer:
    def __init__(self, rate: int, channels: int) -> None:
        self.voice: Voice | None = None
        self.moving = self.ended = False
        self._cursor, self._channels = 0, channels
        steps = max(1, round(rate * FADE_SECONDS))
        fall = 0.5 + 0.5 * np.cos(np.pi * np.arange(steps) / steps)
        self._fall = fall.astype(np.float32)[:, None]
        self._rest = np.zeros((0, channels), np.float32)  # of a fade, added to what follows

    def play(self, voice: Voice, start: int, *, follow: bool = False) -> None:
        """With `follow`, go on from the frame that has been reached, if anything is playing."""
        cursor = self._cursor if follow and self.moving else start
        if not voice.begin <= cursor < voice.end:
            cursor = voice.begin
        # A clip's own attack is no click, so a start from its head stays exact.
        exact = cursor == 0 and not self.moving and not self._rest.any()
        before = self._peek()
        self.voice, self._cursor, self.moving, self.ended = voice, cursor, True, False
        if not exact:
            self._fade_from(before)

    def pause(self) -> None:
        before = self._peek()
        self.moving = False
        self._fade_from(before)

    def set_gain(self, gain: float) -> None:
        if self.voice:
            before = self._peek()
            self.voice = replace(self.voice, gain=gain)
            self._fade_from(before)

    def render(self, frames: int) -> tuple[Samples, list[Mark]]:
        block, marks, filled = np.empty((frames, self._channels), np.float32), [], 0
        while filled < frames:
            count, voice = frames - filled, self.voice
            if voice and self.moving and self._cursor >= voice.end:
                self._reach_end(voice)
            if voice:
                marks.append(Mark(filled, voice.take, self._cursor, self.moving))
            if voice and self.moving:
                count = min(count, voice.end - self._cursor)
            block[filled : filled + count] = self._peek(count)
            self._cursor += count if self.moving else 0
            self._rest = self._rest[count:]
            filled += count
        return np.clip(block, -1, 1, out=block), marks  # a fade may round just past full scale

    def _reach_end(self, voice: Voice) -> None:
        before = self._peek()
        if voice.loop and voice.begin < voice.end:
            self._cursor = voice.begin
        else:
            self.moving, self.ended = False, True
        if voice.end < len(voice.samples) or (self.moving and voice.begin):
            self._fade_from(before)

    def _peek(self, count: int | None = None) -> Samples:
        """What would leave next if nothing changed; by default, for the length of a fade."""
        block = np.zeros((count or len(self._fall), self._channels), np.float32)
        if self.voice and self.moving:
            piece = self.voice.samples[self._cursor : self._cursor + len(block)]
            block[: len(piece)] = piece * np.float32(self.voice.gain)
        rest = self._rest[: len(block)]
        block[: len(rest)] += rest
        return block

    def _fade_from(self, before: Samples) -> None:
        self._rest = self._rest[:0]
        self._rest = (before - self._peek()) * self._fall
