"""The transport bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from backend.audio import loudness
from ui.desktop.listening.controls import hint, key_button, key_choice
from ui.desktop.listening.deck import Deck
from ui.desktop.listening.live import LevelMeter, LiveSpectrogram
from ui.desktop.listening.stage import Stage
from ui.desktop.parts.basics import label, restyle, row
from ui.desktop.parts.output_controls import DeviceMenu, VolumeSlider
from ui.desktop.transport import Transport

_LEVELS = (
    ("True levels", loudness.TRUE),
    ("Loudness: one gain", loudness.TOGETHER),
    ("Loudness: each clip", loudness.EACH),
)


class TransportBar(QWidget):
    def __init__(
        self, transport: Transport, deck: Deck, stage: Stage, step: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._transport, self._deck, self._stage = transport, deck, stage
        back, on = (
            key_button(t, "listen_family", partial(step, by)) for t, by in (("‹", -1), ("›", 1))
        )
        for which, (each, does) in enumerate(((back, "Previous family"), (on, "Next family"))):
            each.setAccessibleName(does)
            hint(each, "listen_family", which, does)
        self.play = key_button("Play", "listen_pause", deck.toggle)
        self.play.setProperty("primary", True)
        self.play.setFixedWidth(self.fontMetrics().horizontalAdvance("Pause") + 26)
        self.loop = key_button("Loop", "listen_loop", deck.toggle_loop, stays=True)
        self.in_turn = key_button("Play all", "listen_all", deck.toggle_in_turn, stays=True)
        self.clock = label(role="soft")
        self.clock.setAlignment(Qt.AlignmentFlag.AlignCenter)
        # Of a fixed size, or each new time would lay the whole page out again.
        self.clock.setFixedSize(self.fontMetrics().horizontalAdvance("000.00 / 000.0 s"), 24)
        self.live, self.meter = LiveSpectrogram(), LevelMeter()
        self.levels = key_choice("Levels", "listen_levels", _LEVELS)
        self.levels.currentIndexChanged.connect(self._mark_levels)
        self.output = key_button("Output", "listen_device", lambda: None)
        self.output.setProperty("menu", True)
        self.output.setMenu(DeviceMenu(transport.set_device, self))
        self.volume = VolumeSlider(transport)
        keys = row(back, self.play, on, self.loop, self.in_turn)
        keys.setSpacing(4)
        parts = keys, self.clock, self.live, self.meter, self.levels, self.volume, self.output
        self.setLayout(row(*parts, grow=self.live))
        deck.changed.connect(self._follow)
        transport.moved.connect(self._show_output)

    def _mark_levels(self) -> None:
        restyle(self.levels, "changed", self.levels.value != loudness.TRUE)

    def _follow(self) -> None:
        deck, tile = self._deck, self._stage.tile
        self.play.setText("Pause" if deck.playing else "Play")
        self.loop.setChecked(deck.loop)
        self.in_turn.setChecked(deck.in_turn)
        seconds = tile.heard.sound.seconds if tile and tile.heard else None
        self.clock.setText("" if seconds is None else f"{deck.position:.2f} / {seconds:.1f} s")

    def _show_output(self) -> None:
        """Other pages' blocks are taken and thrown away, or they would be shown later."""
        heard = self._transport.player.meters()
        meters = heard if self._deck.holds else []
        self.live.add(meters)
        self.meter.add(meters)
