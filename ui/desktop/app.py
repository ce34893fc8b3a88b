"""Starts Qt and the main window."""

import signal
import sys
from pathlib import Path
from types import TracebackType

import pyqtgraph
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtWidgets import QApplication

from ui.desktop.jobs import describe
from ui.desktop.window import MainWindow


def configure(app: QApplication) -> GarbageCollector:
    """Keep the result: it collects on the GUI thread, where alone Qt objects may be freed."""
    app.setApplicationName("Earmark")
    app.setStyle("Fusion")
    pyqtgraph.setConfigOptions(antialias=True)
    sys.setswitchinterval(0.0005)  # or a busy job starves drawing and the sound callback
    return GarbageCollector()


def run_window(study: Path | None) -> None:
    app = QApplication(["earmark"])
    collector = configure(app)
    window = MainWindow()

    def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        window.banner.problem(describe(error))

    sys.excepthook = report
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    if study:
        window.open_study(study)
    app.exec()
    collector.timer.stop()
