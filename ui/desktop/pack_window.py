"""The window of a rater's pack. It shows the task, and nothing else."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from ui.desktop import preferences, shortcuts, theme
from ui.desktop.dialogs.trouble import TroubleWatcher
from ui.desktop.parts.banner import Banner
from ui.desktop.parts.basics import column, holder
from ui.desktop.parts.output_controls import device_menu
from ui.desktop.parts.rating.rater_view import RaterView
from ui.desktop.transport import Transport
from workbench.campaigns.packing import PackSitting
from workbench.store.packs import Pack

_FIRST_SIZE = QSize(960, 780)
_TITLE_BAR = QSize(0, 40)


def _set_theme(choice: str) -> None:
    preferences.remember("theme", choice)
    theme.apply(choice)


class PackWindow(QMainWindow):
    closed = Signal()

    def __init__(self, path: Path) -> None:
        pack = Pack(path)
        try:
            sitting = PackSitting(pack)
        except BaseException:
            pack.close()
            raise
        super().__init__()
        self.pack, self.transport = pack, Transport(self)
        self._trouble = TroubleWatcher(self)
        theme.apply(preferences.recall("theme", "system"))
        self.setWindowTitle("Rating · Earmark")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.view, self.banner = RaterView(self.transport, "Close"), Banner()
        task = column(self.view)
        task.setContentsMargins(16, 12, 16, 12)
        self.setCentralWidget(holder(column(task, self.banner, grow=task)))
        self.menuBar().addMenu("&File").addAction("&Close", "Ctrl+W", self.close)
        settings = self.menuBar().addMenu("&Settings")
        settings.addMenu(device_menu(self.transport, self))
        themes = settings.addMenu("&Theme")
        for choice in theme.CHOICES:
            themes.addAction(choice.capitalize(), partial(_set_theme, choice))
        shortcuts.ignore_held_keys(self)
        self.resize((self.screen().availableSize() - _TITLE_BAR).boundedTo(_FIRST_SIZE))
        self.view.left.connect(self.close)
        self.view.begin(sitting)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.view.shut()
        self.transport.close()
        self.pack.close()
        self.closed.emit()
