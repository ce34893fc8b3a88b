"""One place in the listening grid: spectrogram, player and caption."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget

from backend.audio.sound import Sound
from backend.operations.listening import Tile
from ui.desktop.parts.basics import button, column, holder, label, restyle, row, say, scrolled, tip
from ui.desktop.parts.spectrogram import Spectrogram

_CAPTION_LINES = 4


class ClipTile(QFrame):
    toggled = Signal()

    def __init__(self, number: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sound: Sound | None = None
        self.title, self._time = label(role="strong"), label(role="soft")
        self.play_button = button("Play", self.toggled.emit)
        self.play_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.play_button.setStyleSheet("padding: 2px 0; min-width: 56px")
        self.spectrogram, self.absence = Spectrogram(), label(role="soft", wrap=True)
        self.absence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._middle = QStackedWidget()
        self._middle.addWidget(self.spectrogram)
        self._middle.addWidget(self.absence)
        self._middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._middle.setMinimumHeight(70)
        self.caption, self.detail = label(wrap=True), label(role="soft")
        self._truth = label(role="soft", wrap=True)
        lines = column(self.caption, self._truth, None)
        lines.setSpacing(0)
        text = holder(lines)
        words = scrolled(text)
        words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        words.setFixedHeight(_CAPTION_LINES * self.fontMetrics().lineSpacing() + 2)
        text.setAutoFillBackground(False)
        words.viewport().setAutoFillBackground(False)
        head = row(label(str(number), "key"), self.title, None, self._time, self.play_button)
        layout = column(head, self._middle, words, self.detail, grow=self._middle)
        layout.setSpacing(3)
        layout.setContentsMargins(8, 6, 8, 6)
        self.setLayout(layout)

    def show_tile(self, tile: Tile, longest: float, top_hertz: float) -> None:
        self.sound = tile.heard.sound if tile.heard else None
        self.title.setText(tile.title)
        self.caption.setText(tile.text)
        say(self._truth, tile.truth)
        self.detail.setText(tile.detail)
        self.detail.setToolTip(tip(tile.explanation) if tile.explanation else "")
        self.absence.setText(tile.absence)
        self.play_button.setEnabled(tile.heard is not None)
        self.play_button.setAccessibleName(f"Play {tile.title}")
        self._middle.setCurrentWidget(self.spectrogram if tile.heard else self.absence)
        if tile.heard:
            sound, picture = tile.heard
            self.spectrogram.show_picture(picture, sound.seconds, longest, top_hertz)

    def show_position(self, seconds: float | None, playing: bool) -> None:
        """None where this is not the clip in the player."""
        self.spectrogram.show_playhead(seconds)
        self.play_button.setText("Pause" if playing else "Play")
        moment = "" if seconds is None else f"{seconds:.1f} / "
        self._time.setText(f"{moment}{self.sound.seconds:.1f} s" if self.sound else "")
        restyle(self, "active", seconds is not None)
