"""What the transport plays of the stage: switching, seeking, looping and playing in turn."""

from PySide6.QtCore import QObject, Signal

from backend.audio.sound import Sound
from ui.desktop.listening.stage import Stage
from ui.desktop.listening.tile import ClipTile
from ui.desktop.transport import Transport

_SHORTEST_REGION = 0.02
_LEAD_SECONDS = 0.012  # from reading the position to the middle of the frame that shows it


class Deck(QObject):
    changed = Signal()

    def __init__(self, transport: Transport, stage: Stage) -> None:
        super().__init__(stage)
        self._transport, self._player, self._stage = transport, transport.player, stage
        self.loop = self.in_turn = False
        self._sent: object = None  # the sound and the gains that the player has
        self._loop_is_regions = False
        transport.moved.connect(self._follow)
        transport.ended.connect(self._take_turn)
        stage.chosen.connect(self.choose)
        stage.swept.connect(self._loop_over)
        stage.subject_changed.connect(self._follow)

    @property
    def holds(self) -> bool:
        return isinstance(self._transport.owner, ClipTile)

    @property
    def playing(self) -> bool:
        return self.holds and self._player.playing

    @property
    def position(self) -> float:
        return self._player.position if self.holds else 0.0

    def _wanted(self) -> tuple[Sound | None, dict[Sound, float]]:
        stage = self._stage
        if not (stage.shown and stage.tiles):
            return None, {}
        levels = zip(stage.tiles, stage.shown.gains_db, strict=True)
        gains = {tile.sound: 10 ** (gain / 20) for tile, gain in levels if tile.sound}
        return stage.tiles[stage.current].sound, gains

    def play(self, start: float | None) -> None:
        """None goes on from the moment that has been reached."""
        sound, gains = self._sent = self._wanted()
        if sound is None:
            self.pause()
            return
        self._transport.play(
            self._stage.tiles[self._stage.current],
            sound,
            start if self.holds else start or 0.0,
            gains,
            loop=self.loop and not self.in_turn,
            span=self._stage.region,
        )

    def pause(self) -> None:
        self.in_turn = False
        if self.holds:
            self._transport.pause()

    def stop(self) -> None:
        self.in_turn = False
        if self.holds:
            self._transport.stop()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play(None)

    def choose(self, place: int, seconds: float | None = None) -> None:
        """Another clip goes on from the same moment; the one that is playing starts again."""
        stage = self._stage
        if place >= len(stage.tiles):
            return
        stage.setFocus()
        if not stage.tiles[place].sound:
            if not self.playing:
                stage.select(place)
            return
        again = self.playing and place == stage.current and seconds is None
        self.in_turn = False
        stage.select(place)
        self._leave_region_for(seconds)
        self.play(0.0 if again else seconds)

    def step(self, by: int) -> None:
        stage = self._stage
        places = stage.audible
        if places:
            at = places.index(stage.current) + by if stage.current in places else 0
            self.choose(places[at % len(places)])

    def seek(self, share: float) -> None:
        """By a share of what is in view."""
        sound, view = self._wanted()[0], self._stage.zoom.view
        if sound:
            begin, end = self._stage.region if self.playing and self._stage.region else (0, 1e9)
            seconds = self.position + share * (view.end - view.begin)
            seconds = max(begin, min(seconds, min(end, sound.seconds) - 0.01), 0.0)
            if self.playing:
                self.play(seconds)
            else:
                self._transport.owner = self._stage.tiles[self._stage.current]
                self._transport.place(seconds)
            self._stage.zoom.follow(seconds)

    def _leave_region_for(self, seconds: float | None) -> None:
        region = self._stage.region
        if seconds is not None and region and not region[0] <= seconds < region[1]:
            self._drop_region()

    def _drop_region(self) -> None:
        self._stage.set_region(None)
        if self._loop_is_regions:
            self.loop = self._loop_is_regions = False

    def clear_region(self) -> None:
        if self._stage.region:
            self._drop_region()
            self._go_on()

    def set_region(self, begin: float, end: float) -> None:
        if end - begin >= _SHORTEST_REGION:
            self._loop_is_regions |= not self.loop
            self.loop = True
            self._stage.set_region((begin, end))

    def _loop_over(self, place: int, begin: float, end: float) -> None:
        self._stage.set_region(self._stage.region)  # undoes the drawing of a sweep too short
        self.set_region(begin, end)
        self.choose(place, round(begin, 3))

    def begin_region(self) -> None:
        at, region = self.position, self._stage.region
        self.set_region(at, region[1] if region and region[1] > at else self._stage.zoom.whole.end)
        self._go_on()

    def end_region(self) -> None:
        at, region = self.position, self._stage.region
        self.set_region(region[0] if region and region[0] < at else 0.0, at)
        self._go_on()

    def toggle_loop(self) -> None:
        self.loop, self._loop_is_regions = not self.loop, False
        self._go_on()

    def _go_on(self) -> None:
        if self.playing:
            self.play(None)
        self.changed.emit()

    def toggle_in_turn(self) -> None:
        if self.in_turn:
            self.pause()
        elif turns := self._turns():
            self.in_turn = True
            self._stage.select(turns[0])
            self.play(0.0)
        self.changed.emit()

    def _turns(self) -> list[int]:
        return list(self._stage.pair or self._stage.audible)

    def _take_turn(self) -> None:
        turns, current = self._turns(), self._stage.current
        if self.in_turn and self.holds:
            following = turns[turns.index(current) + 1 :] if current in turns else []
            following = following or (turns if self.loop and not self._loop_is_regions else [])
            self.in_turn = bool(following)
            if following:
                self._stage.select(following[0])
                self.play(0.0)

    def carry_on(self, *, afresh: bool) -> None:
        """The stage has changed. The same place plays on; in another family, from its start."""
        if afresh and self._loop_is_regions:
            self.loop = self._loop_is_regions = False
        if afresh and self.playing:
            if self.in_turn and (turns := self._turns()):
                self._stage.select(turns[0])
            self.play(0.0)
        elif afresh:
            self.stop()
        elif self.playing and self._wanted() != self._sent:
            self.play(None)
        self._follow()

    def _follow(self) -> None:
        stage, playing, position = self._stage, self.playing, self.position
        if not stage.isVisible():
            return
        if self._player.problem:
            self.in_turn = False
        drawn = position + _LEAD_SECONDS * self._player.sounding
        stage.show_position(drawn if self.holds else None, playing=playing)
        if playing and not stage.region and stage.point is None:
            stage.zoom.follow(position)
        self.changed.emit()
