"""The window's one player, and the timer that moves playheads."""

from PySide6.QtCore import QObject, QTimer, Signal

from backend.audio.player import Player, SoundUnavailable
from backend.audio.sound import Sound
from ui.desktop import preferences

_FRAME_MS = 16


class Transport(QObject):
    moved = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.player = Player()
        self.owner: object = None  # whoever started the last clip
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)

    def play(self, owner: object, sound: Sound, start: float = 0.0) -> bool:
        self.player.device = preferences.recall("device") or None
        self.owner = None
        try:
            self.player.play(sound, start)
        except SoundUnavailable as problem:
            self.failed.emit(str(problem))
        else:
            self.owner = owner
            self._timer.start()
        self.moved.emit()
        return self.owner is not None

    def pause(self) -> None:
        self.player.stop()
        self.moved.emit()

    def stop(self) -> None:
        self.owner = None
        self.pause()

    def _tick(self) -> None:
        if not self.player.playing:
            self._timer.stop()
            if self.player.problem:
                self.failed.emit(self.player.problem)
        self.moved.emit()

    def close(self) -> None:
        self._timer.stop()
        self.player.close()
