"""Plays an item's one or two sounds, and knows whether they have been heard."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from backend.audio import picture
from backend.audio.sound import Sound
from backend.operations import hearing
from ui.desktop.jobs import describe
from ui.desktop.parts.basics import card, column, holder, label, row
from ui.desktop.parts.output_controls import VolumeSlider
from ui.desktop.parts.rating.options import quiet_button
from ui.desktop.parts.spectrogram import Spectrogram
from ui.desktop.transport import Transport
from workbench.campaigns.rounds import Cue

_STEPS = 1000
_GAP_MS = 350
_PICTURE_HEIGHT = 120

Source = Cue | Sound


class _Loaded(NamedTuple):
    sounds: list[Sound]
    pictures: list[picture.Picture]


def _load(source: Source, drawn: bool) -> _Loaded:
    sounds = [source] if isinstance(source, Sound) else hearing.sounds(source)
    return _Loaded(sounds, [picture.of(sound) for sound in sounds if drawn])


class _Side(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bar = QProgressBar(textVisible=False, maximum=_STEPS)
        self.picture = Spectrogram()
        self.frame = holder(column(self.picture))
        self.frame.setFixedHeight(_PICTURE_HEIGHT)
        self.line = row(self.bar, grow=self.bar)
        self.setLayout(column(self.frame, self.line))


class ItemPlayer(QWidget):
    failed = Signal(str, bool)  # and whether the fault is the item's, rather than the device's
    sounding = Signal()
    _arrived = Signal()

    def __init__(self, transport: Transport) -> None:
        super().__init__()
        self._transport, self._pool = transport, ThreadPoolExecutor(1, "sounds")
        self._loading: dict[Source, Future[_Loaded]] = {}
        self._source: Source | None = None
        self._drawn = self._onward = False
        self.sounds: list[Sound] = []
        self.plays, self._side, self._count, self._heard = 0, 0, 0, set[int]()
        self._sides = [_Side(), _Side()]
        self._choosers = [
            quiet_button(text, partial(self.play, side))
            for side, text in enumerate(("First (←)", "Second (→)"))
        ]
        for side, chooser in zip(self._sides, self._choosers, strict=True):
            side.line.insertWidget(0, chooser)
        self.hint = label(role="soft")
        again = quiet_button("Play again (Space)", self.play)
        foot = row(again, self.hint, None, label("Volume", "soft"), VolumeSlider(transport))
        self.setLayout(column(card(column(holder(row(*self._sides)), foot), 10)))
        self._gap = QTimer(self, singleShot=True, interval=_GAP_MS)
        self._gap.timeout.connect(lambda: self.play(1))
        self._arrived.connect(self._take, Qt.ConnectionType.QueuedConnection)
        transport.started.connect(self._started)
        transport.heard.connect(self._finished)
        transport.moved.connect(self._follow)
        transport.failed.connect(self._device_failed)

    @property
    def heard(self) -> bool:
        return len(self._heard) >= self._count

    def cue(self, sources: Sequence[Source], count: int, *, drawn: bool = False) -> None:
        """Play the first of `sources`, which has `count` sounds, and have the next one ready."""
        self.stop()
        if drawn != self._drawn:
            self._loading.clear()
        self._source, self._drawn, self._count = next(iter(sources), None), drawn, count
        self.sounds, self.plays, self._heard = [], 0, set()
        self._loading = {s: future for s, future in self._loading.items() if s in sources}
        self.setVisible(count > 0)
        self.hint.setText("Listen to the end, then answer.")
        for place, (side, chooser) in enumerate(zip(self._sides, self._choosers, strict=True)):
            side.setVisible(place < count)
            side.bar.setValue(0)
            side.frame.setVisible(drawn)
            side.picture.hide()  # it is of the last item
            chooser.setVisible(count > 1)
        for source in sources:
            self._fetch(source)
        self._take()

    def _fetch(self, source: Source) -> None:
        if source not in self._loading:
            self._loading[source] = self._pool.submit(_load, source, self._drawn)
            self._loading[source].add_done_callback(lambda _: self._arrived.emit())

    def _take(self) -> None:
        future = self._loading.get(self._source) if self._source else None
        if self.sounds or not (self._source and future and future.done()) or future.cancelled():
            return
        if error := future.exception():
            del self._loading[self._source]
            self.failed.emit(describe(error), True)
            return
        self.sounds, pictures = future.result()
        self._count = len(self.sounds)
        for side, drawn in zip(self._sides, pictures, strict=False):
            side.picture.show_picture(drawn)
            side.picture.show()
        self.play()

    def play(self, side: int | None = None) -> None:
        """One side, or all in turn."""
        if not self.sounds and self._source:
            self._fetch(self._source)  # again, if it failed
        elif self.isVisible() and (side or 0) < len(self.sounds):
            self._gap.stop()
            self._side, self._onward = side or 0, side is None and len(self.sounds) > 1
            self._transport.play(self, self.sounds[self._side], among=self.sounds)

    def stop(self) -> None:
        self._gap.stop()
        if self._transport.owner is self:
            self._transport.stop()

    def _started(self, owner: object) -> None:
        if owner is self:
            self.plays += 1
            self.sounding.emit()

    def _finished(self, owner: object) -> None:
        if owner is self:
            self._heard.add(self._side)
            if self.heard:
                self.hint.setText("Answer with a number key.")
            if self._onward:
                self._gap.start()

    def _device_failed(self, problem: str) -> None:
        if self._transport.owner is self:
            self.failed.emit(problem, False)

    def _follow(self) -> None:
        if self._transport.owner is self and self.sounds:
            player, side = self._transport.player, self._sides[self._side]
            seconds = self.sounds[self._side].seconds
            side.bar.setValue(round(_STEPS * min(player.position / seconds, 1)))
            if self._drawn:
                side.picture.show_playhead(player.position if player.playing else None)

    def shut(self) -> None:
        self.stop()
        self._source = None
        self._pool.shutdown(cancel_futures=True)
