"""The menu bar."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from backend import log
from backend.operations import files
from backend.operations.backups import back_up
from backend.operations.job import finish
from backend.operations.shortcut import add_shortcut
from ui.desktop import preferences
from ui.desktop.dialogs import answers, importing, manifests, packs, sheets
from ui.desktop.dialogs.exporting import DatasetDialog, ExportDialog, ReportDialog
from ui.desktop.dialogs.judging import JudgeDialog
from ui.desktop.dialogs.measuring import MeasureDialog
from ui.desktop.dialogs.models import ModelManager
from ui.desktop.dialogs.recaptioning import RecaptionDialog, RecaptionImportDialog
from ui.desktop.dialogs.restoring import RestoreDialog
from ui.desktop.dialogs.thinning import ThinDialog
from ui.desktop.dialogs.training import TrainDialog
from ui.desktop.parts.basics import literal
from ui.desktop.parts.settings_menu import add_settings
from ui.desktop.workspace import Workspace

if TYPE_CHECKING:
    from ui.desktop.window import MainWindow


def _add(menu: QMenu, title: str, chosen: Callable[[], object], keys: str = "") -> QAction:
    action = menu.addAction(title)
    action.setShortcut(keys)
    action.triggered.connect(lambda: chosen())
    return action


def _restore(window: "MainWindow") -> None:
    def restored(path: Path, told: str) -> None:
        window.open_study(path, then=lambda: window.banner.notice(told))

    RestoreDialog(window, window.workspace.path if window.workspace else None, restored).open()


class _Menu:
    """Remembers which of its actions need an open study."""

    def __init__(self, window: "MainWindow", menu: QMenu, needing_study: list[QAction]) -> None:
        self.menu, self._window, self._needing_study = menu, window, needing_study

    def below(self, title: str) -> "_Menu":
        return _Menu(self._window, self.menu.addMenu(title), self._needing_study)

    def always(self, title: str, chosen: Callable[[], object], keys: str = "") -> None:
        _add(self.menu, title, chosen, keys)

    def on_study(self, title: str, chosen: Callable[[Workspace], object], keys: str = "") -> None:
        window = self._window
        self._needing_study.append(
            _add(self.menu, title, lambda: window.workspace and chosen(window.workspace), keys)
        )

    def asking(
        self, title: str, ask: Callable[[QWidget, Workspace], object], keys: str = ""
    ) -> None:
        self.on_study(title, partial(ask, self._window), keys)

    def dialog(
        self, title: str, kind: Callable[[QWidget, Workspace], QDialog], keys: str = ""
    ) -> None:
        self.asking(title, lambda parent, workspace: kind(parent, workspace).open(), keys)


def build(window: "MainWindow") -> list[QAction]:
    """Fill the menu bar, and return the actions that need an open study."""
    needing_study: list[QAction] = []
    bar = window.menuBar()
    _fill_file(window, _Menu(window, bar.addMenu("&File"), needing_study))
    _fill_tools(window, _Menu(window, bar.addMenu("&Tools"), needing_study))
    _fill_settings(window)
    help_menu = bar.addMenu("&Help")
    _add(help_menu, "&Keyboard shortcuts", partial(sheets.show_keys, window), "F1")
    _add(help_menu, "&About this machine", partial(sheets.show_machine, window))
    _add(help_menu, "Open the &log", lambda: window.banner.open_outside(log.path()))
    return needing_study


def _fill_file(window: "MainWindow", file: _Menu) -> None:
    def list_recent() -> None:
        recent.clear()
        for path in preferences.recent_studies():
            _add(recent, literal(str(path)), partial(window.open_study, path))

    file.always("&New study…", window.ask_new_study, "Ctrl+N")
    file.always("&Open…", window.ask_open_study, "Ctrl+O")
    recent = file.menu.addMenu("Open &recent")
    recent.aboutToShow.connect(list_recent)
    file.always("Open the &demo", window.open_demo)
    file.menu.addSeparator()
    bring = file.below("&Import")
    bring.asking("&Captions…", importing.captions, "Ctrl+I")
    bring.asking("&Prompts…", importing.prompts)
    bring.asking("&Original recordings…", importing.recordings)
    bring.asking("&Audio made elsewhere…", manifests.import_audio)
    bring.dialog("&Re-captions…", RecaptionImportDialog)
    bring.asking("Raters' pac&ks…", packs.ask_to_merge)
    bring.asking("Ans&wers collected elsewhere…", answers.ask_to_import)
    send = file.below("&Export")
    send.dialog("&Report…", ReportDialog)
    send.dialog("&Tables…", ExportDialog, "Ctrl+E")
    send.dialog("&Dataset for training…", DatasetDialog)
    send.dialog("&Manifest of clips to make…", manifests.ManifestDialog)
    file.menu.addSeparator()
    file.on_study("&Save a copy…", window.ask_save_copy, "Ctrl+Shift+S")
    file.on_study("&Back up now", lambda w: w.jobs.start("Backing up", back_up(w.path)))
    file.always("Res&tore from a backup…", partial(_restore, window))
    file.on_study("Chec&k the study", lambda w: w.jobs.start("Checking", files.check(w.path)))
    file.dialog("Drop &measured audio…", ThinDialog)
    file.menu.addSeparator()
    file.on_study("&Close the study", lambda _: window.close_study(), "Ctrl+W")
    file.always("&Quit", window.close, "Ctrl+Q")


def _fill_tools(window: "MainWindow", tools: _Menu) -> None:
    tools.always("M&odels…", lambda: ModelManager(window).open())
    tools.menu.addSeparator()
    tools.dialog("&Measure…", MeasureDialog)
    tools.dialog("&Re-caption clips…", RecaptionDialog)
    tools.dialog("&Train a text model…", TrainDialog)
    tools.dialog("Ask a model &judge…", JudgeDialog)
    tools.menu.addSeparator()
    tools.always("Raters' &agreement in a table…", lambda: answers.AgreementDialog(window).open())


def _fill_settings(window: "MainWindow") -> None:
    settings = add_settings(window, window.set_theme, window.set_device)
    if sys.platform == "linux":
        _add(
            settings,
            "&Add Earmark to the applications menu",
            lambda: window.banner.notice(finish(add_shortcut()).summary),
        )
