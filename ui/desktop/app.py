"""Starts Qt, and the window of a study or of a pack."""

import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

import pyqtgraph
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from backend import log
from backend.models import children
from ui.desktop.jobs import describe
from ui.desktop.pack_window import PackWindow
from workbench.store.packs import is_pack

if TYPE_CHECKING:
    from ui.desktop.window import MainWindow


def configure(app: QApplication) -> GarbageCollector:
    """Keep the result: it collects on the GUI thread, where alone Qt objects may be freed."""
    app.setApplicationName("Earmark")
    app.setDesktopFileName("earmark")
    app.setWindowIcon(QIcon(str(resources.ROOT / "icons" / "earmark.svg")))
    app.setStyle("Fusion")
    pyqtgraph.setConfigOptions(antialias=True)
    sys.setswitchinterval(0.0005)  # or a busy job starves drawing
    children.give_way()
    return GarbageCollector()


def _window_for(path: Path | None) -> "PackWindow | MainWindow":
    if path and is_pack(path):
        return PackWindow(path)
    from ui.desktop.window import MainWindow  # a rater does not wait for the rest to load

    return MainWindow()


def run_window(path: Path | None) -> None:
    app = QApplication(["earmark"])
    collector = configure(app)
    window = _window_for(path)

    def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        told = describe(error)  # which raises the dialog for an error that was not expected
        if log.is_expected(error):
            getattr(app.activeWindow(), "banner", window.banner).problem(told)

    sys.excepthook = report
    signal.signal(signal.SIGINT, lambda *_: app.closeAllWindows())
    window.show()
    if path and not isinstance(window, PackWindow):
        window.open_study(path)
    app.exec()
    collector.timer.stop()
