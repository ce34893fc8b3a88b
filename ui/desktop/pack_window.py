"""The window of a rater's pack. It shows the task, and nothing else."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from ui.desktop import shortcuts, theme
from ui.desktop.dialogs.trouble import TroubleWatcher
from ui.desktop.parts.banner import Banner
from ui.desktop.parts.basics import column, holder
from ui.desktop.parts.rating.rater_view import RaterView
from ui.desktop.parts.settings_menu import add_settings
from ui.desktop.transport import Transport
from workbench.campaigns.packing import PackSitting
from workbench.store.packs import Pack

_FIRST_SIZE = QSize(960, 780)
_TITLE_BAR = QSize(0, 40)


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
        theme.apply()
        self.setWindowTitle("Rating · Earmark")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.view, self.banner = RaterView(self.transport, "Close"), Banner()
        task = column(self.view)
        task.setContentsMargins(16, 12, 16, 12)
        self.setCentralWidget(holder(column(task, self.banner, grow=task)))
        self.menuBar().addMenu("&File").addAction("&Close", "Ctrl+W", self.close)
        add_settings(self, theme.choose, self.transport.set_device)
        shortcuts.ignore_held_keys(self)
        self.resize((self.screen().availableSize() - _TITLE_BAR).boundedTo(_FIRST_SIZE))
        self.view.left.connect(self.close)
        self.view.finished.connect(lambda: self.banner.notice(f"Send back {path.name}.", path))
        self.view.begin(sitting)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.view.shut()
        self.transport.close()
        self.pack.close()
        self.closed.emit()
