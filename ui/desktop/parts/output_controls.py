"""Volume and output device, both remembered."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSlider, QWidget

from backend.audio.player import output_devices
from ui.desktop import preferences
from ui.desktop.parts import background
from ui.desktop.parts.basics import literal
from ui.desktop.transport import QUIETEST_DB, Transport


class VolumeSlider(QSlider):
    def __init__(self, transport: Transport) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName("Volume")
        self.setRange(QUIETEST_DB, 0)
        self.setPageStep(6)
        self.setFixedWidth(80)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._show(transport.volume)
        self.valueChanged.connect(transport.set_volume)
        transport.volume_changed.connect(self._show)

    def _show(self, decibels: int) -> None:
        self.setValue(decibels)
        self.setToolTip(f"Volume: {decibels} dB".replace("-", "−"))


class DeviceMenu(QMenu):
    """Looks for devices each time it opens, without holding up the window."""

    def __init__(self, choose: Callable[[str], object], parent: QWidget) -> None:
        super().__init__("Sound &output", parent)
        self._choose = choose
        self.aboutToShow.connect(self._look)

    def _look(self) -> None:
        self._offer([])
        self.addAction("Looking for devices…").setEnabled(False)
        background.ask(self, output_devices, self._show_found)

    def _show_found(self, names: list[str]) -> None:
        self._offer(names)
        if self.isVisible():  # it has grown, and must stay on the screen
            room = self.screen().availableGeometry()
            left = min(self.x(), room.right() - self.width())
            self.move(left, min(self.y(), room.bottom() - self.height()))

    def _offer(self, names: list[str]) -> None:
        self.clear()
        current = preferences.recall("device")
        for name in dict.fromkeys(["", *names, current]):
            action = self.addAction(literal(name) or "System default", partial(self._choose, name))
            action.setCheckable(True)
            action.setChecked(name == current)
