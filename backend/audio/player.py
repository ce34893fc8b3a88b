"""Playing clips through the sound process, with a playhead that follows what is being heard."""

import math
import threading
import time
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from backend.audio.link import NOT_STARTED, Link, Message, survey
from backend.audio.sound import Sound

Span = tuple[float, float]  # seconds

BUFFER_SECONDS = 0.15  # how soon a key is heard
_LONGEST_BUFFER = 0.4
_OPEN_SECONDS, _STALL_SECONDS = 15.0, 3.0
_COAST_SECONDS = 0.25  # how far the playhead runs on without a report


class Meter(NamedTuple):
    """One block of what left the device."""

    heard_at: float
    peaks: list[float]  # by channel
    column: bytes  # of a spectrogram: see picture.live_column


def output_devices() -> list[str]:
    """The names of the devices that can play now; none if PortAudio is missing."""
    return list(survey().get("devices", []))


def sound_problem() -> str | None:
    """Why nothing can be played on this machine, or None."""
    return survey().get("problem")


class Player:
    """Plays one clip at a time. No call waits for the device: a fault appears in `problem`."""

    def __init__(self, device: str | None = None, buffer_seconds: float = BUFFER_SECONDS) -> None:
        self.device = device  # a name from output_devices(), or None: the default
        self.problem: str | None = None  # why the clip did not start, or broke off
        self.finished = False  # its last sample has been heard; never true of a paused clip
        self.dropouts = 0  # how often the device has run dry
        self.gain_db = 0.0  # of the clip, apart from the volume
        self._buffer, self._volume = buffer_seconds, 1.0
        self._link: Link | None = None
        self._lock = threading.Lock()
        self._name: str | None = None  # of the device, once it has opened
        self._wanted = False
        self._take = self._sought = self._reported = 0  # numbers of requests
        self._start = 0.0
        self._marks: deque[tuple[float, int, float, bool]] = deque(maxlen=256)
        self._meters: deque[Meter] = deque(maxlen=256)

    def warm(self) -> None:
        """Start the sound process, so that the first clip need not wait for it."""
        with self._lock:
            self._started()

    def _started(self) -> Link | None:
        if self._link is None:
            try:
                self._link, self._name = Link(self._hear), None
            except OSError as error:
                self.problem = f"Sound cannot be started ({error.strerror}). Press play again."
        return self._link

    def play(
        self,
        sound: Sound,
        start: float | None = 0.0,
        loop: bool = False,
        span: Span | None = None,
        gains: Mapping[Sound, float] | None = None,
    ) -> None:
        """Fade to `sound` at `start` or, if that is None, at the moment that has been reached.

        Only `span` plays, from its beginning if the moment lies outside it. `gains` holds the
        comparison's clips: if any would then clip, all are turned down alike.
        """
        follow = start is None and self.playing
        if start is None:
            start = 0.0 if self.finished else self.position
        begin, end = span or (0.0, sound.seconds)
        gains = {sound: 1.0, **(gains or {})}
        with self._lock:
            was_playing = self.playing
            self.problem, self.finished, self._wanted = None, False, True
            self._take += 1
            if not follow:
                self._sought, self._start = self._take, start if begin <= start < end else begin
            if link := self._started():
                keys = link.hold(list(gains))
                if not was_playing:
                    link.expect_news()
                link.send(
                    play=keys[0],
                    gains=list(zip(keys, gains.values(), strict=True)),
                    take=self._take,
                    start=start,
                    follow=follow,
                    span=span,
                    loop=loop,
                    volume=self._volume,
                    device=self.device,
                    buffer=self._buffer,
                )

    def pause(self) -> None:
        """Fall silent. The playhead goes on for as long as the device does."""
        self._wanted = False
        if link := self._link:
            link.send(pause=True)

    def place(self, seconds: float) -> None:
        """Pause, with the playhead at `seconds`."""
        self.pause()
        with self._lock:
            self._take += 1
            self._sought, self._start, self.finished = self._take, seconds, False

    def set_volume(self, decibels: float) -> None:
        self._volume = 10 ** (min(decibels, 0.0) / 20)
        if link := self._link:
            link.send(volume=self._volume)

    def close(self) -> None:
        """Stop, and release the device. The player can be used again."""
        with self._lock:
            link, self._link, self._wanted = self._link, None, False
        if link:
            link.close()

    @property
    def playing(self) -> bool:
        return self._wanted and not (self.finished or self.problem)

    @property
    def sounding(self) -> bool:
        """The latest request has reached the ear, and its sound has not yet ended."""
        mark = self._mark(time.perf_counter())
        return bool(mark and mark[1] == self._take and mark[3] and self._link)

    @property
    def position(self) -> float:
        """The moment of the clip that is being heard, in seconds."""
        now = time.perf_counter()
        if mark := self._mark(now):
            heard_at, _, seconds, moving = mark
            return seconds + min(now - heard_at, _COAST_SECONDS) * moving
        return self._start

    def _mark(self, now: float) -> tuple[float, int, float, bool] | None:
        heard = (mark for mark in reversed(self._marks.copy()) if mark[0] <= now)
        mark = next(heard, None)
        return mark if mark and mark[1] >= self._sought else None

    def meters(self) -> list[Meter]:
        """The blocks that have been heard since the last call."""
        now, heard = time.perf_counter(), []
        while self._meters and self._meters[0].heard_at <= now:
            heard.append(self._meters.popleft())
        return heard

    def _hear(self, link: Link, news: Message) -> None:
        """Runs in the link's threads."""
        with self._lock:
            if link is not self._link:
                return
            if marks := news.get("marks"):
                self._marks.extend(marks)
                self._reported = marks[-1][1]
            if meter := news.get("meter"):
                self._meters.append(Meter(meter[0], meter[1], bytes.fromhex(meter[2])))
            if news.get("dry"):
                self.dropouts += 1
                # For the next time that the device opens.
                self._buffer = max(self._buffer, min(self._buffer * 1.5, _LONGEST_BUFFER))
            if "gain" in news:
                self.gain_db = 20 * math.log10(news["gain"])
            if news.get("finished") == self._take and self._wanted:
                self.finished = True
            self._name = news.get("device", self._name)
            patience = _STALL_SECONDS if self._reported == self._take else _OPEN_SECONDS
            stalled = self.playing and news.get("quiet", 0) > patience
            if stalled or "problem" in news or "gone" in news:
                if self.playing:
                    self.problem = news.get("problem") or self._loss()
                self._link = None
                link.kill()

    def _loss(self) -> str:
        if self._name is None:
            return NOT_STARTED
        return (
            f"The sound device '{self._name}' stopped before the clip's end. "
            "Plug it in again or choose another device, then press play."
        )
