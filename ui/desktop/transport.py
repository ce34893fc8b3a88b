"""The window's one player, and the timer that moves playheads."""

import time
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from backend.audio.player import Player, Span
from backend.audio.sound import Sound
from ui.desktop import preferences

QUIETEST_DB = -40  # there is no mute, so a clip that was played could be heard

_FRAME_MS = 16
_TAIL_SECONDS = 1.2  # frames go on while the device drains and the meter falls

Among = Iterable[Sound] | Mapping[Sound, float]  # a comparison's clips, perhaps with their gains


class Transport(QObject):
    moved = Signal()
    started = Signal(object)  # the owner, when its sound reaches the ear
    ended = Signal(object)  # the owner, when its sound has run out
    heard = Signal(object)  # the owner, if that was from first sample to last without a break
    failed = Signal(str)
    volume_changed = Signal(int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.player = Player()
        self.owner: object = None  # whoever started the last clip
        self.volume = preferences.recall_number("volume", 0, QUIETEST_DB, 0)
        self.player.set_volume(self.volume)
        self._again: tuple[Sound, bool, Span | None, dict[Sound, float]] | None = None
        self._whole = self._begun = self._running = False
        self._busy_at = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def play(
        self,
        owner: object,
        sound: Sound,
        start: float | None = 0.0,
        among: Among = (),
        *,
        loop: bool = False,
        span: Span | None = None,
    ) -> None:
        gains = dict(among) if isinstance(among, Mapping) else dict.fromkeys(among, 1.0)
        self.player.device = preferences.recall("device") or None
        self.player.play(sound, start, loop, span, gains)
        self.owner, self._again = owner, (sound, loop, span, gains)
        self._whole, self._begun, self._running = start == 0 and span is None, False, True
        self._timer.start()
        self.moved.emit()

    def pause(self) -> None:
        self.player.pause()
        self._running = False
        self.moved.emit()

    def place(self, seconds: float) -> None:
        self.player.place(seconds)
        self._running = False
        self.moved.emit()

    def stop(self) -> None:
        self.owner = self._again = None
        self.place(0.0)

    def set_volume(self, decibels: int) -> None:
        decibels = min(max(decibels, QUIETEST_DB), 0)
        if decibels != self.volume:
            self.volume = decibels
            self.player.set_volume(decibels)
            preferences.remember("volume", decibels)
            self.volume_changed.emit(decibels)

    def set_device(self, name: str) -> None:
        """An empty name is the system's default. What is playing moves over."""
        preferences.remember("device", name)
        if self.player.playing and self._again:
            sound, loop, span, gains = self._again
            self.play(self.owner, sound, None, gains, loop=loop, span=span)

    def _tick(self) -> None:
        player, owner = self.player, self.owner
        if self._running and not self._begun and (player.sounding or player.finished):
            self._begun = True
            self.started.emit(owner)
        if self._running and not player.playing:
            self._running = False
            if player.problem:
                self.failed.emit(player.problem)
            elif player.finished:
                if self._whole:
                    self.heard.emit(owner)
                self.ended.emit(owner)
        if self._running:
            self._busy_at = time.monotonic()
        elif time.monotonic() - self._busy_at > _TAIL_SECONDS:
            self._timer.stop()
        self.moved.emit()

    def close(self) -> None:
        self._timer.stop()
        self.player.close()
