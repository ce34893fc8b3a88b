"""The menu bar."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices
from PySide6.QtWidgets import QMenu

from backend import log
from backend.audio.player import output_devices
from backend.operations import files
from backend.operations.backups import back_up
from backend.operations.job import finish
from backend.operations.shortcut import add_shortcut
from ui.desktop import preferences, theme
from ui.desktop.dialogs import importing, sheets
from ui.desktop.dialogs.exporting import ExportDialog, ask_for_report
from ui.desktop.dialogs.restoring import RestoreDialog
from ui.desktop.dialogs.thinning import ThinDialog
from ui.desktop.parts.basics import literal
from ui.desktop.workspace import Workspace

if TYPE_CHECKING:
    from ui.desktop.window import MainWindow


def _add(menu: QMenu, title: str, chosen: Callable[[], object], keys: str = "") -> QAction:
    action = menu.addAction(title)
    action.setShortcut(keys)
    action.triggered.connect(lambda: chosen())
    return action


def _offer(
    menu: QMenu, options: Iterable[tuple[str, str]], current: str, choose: Callable[[str], object]
) -> None:
    menu.clear()
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for title, value in options:
        action = group.addAction(_add(menu, literal(title), partial(choose, value)))
        action.setCheckable(True)
        action.setChecked(value == current)


def _list_devices(menu: QMenu) -> None:
    options = [("System default", ""), *((name, name) for name in output_devices())]
    _offer(menu, options, preferences.recall("device"), partial(preferences.remember, "device"))


def _restore(window: "MainWindow") -> None:
    def restored(path: Path, told: str) -> None:
        window.open_study(path)
        window.banner.notice(told)

    RestoreDialog(window, window.workspace.path if window.workspace else None, restored).open()


def _show_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(log.path())))


def build(window: "MainWindow") -> list[QAction]:
    """Fill the menu bar, and return the actions that need an open study."""
    needing_study = []
    file = window.menuBar().addMenu("&File")

    def on_study(title: str, chosen: Callable[[Workspace], object], keys: str = "") -> None:
        needing_study.append(
            _add(file, title, lambda: window.workspace and chosen(window.workspace), keys)
        )

    def list_recent() -> None:
        recent.clear()
        for path in preferences.recent_studies():
            _add(recent, literal(str(path)), partial(window.open_study, path))

    _add(file, "&New study…", window.ask_new_study, "Ctrl+N")
    _add(file, "&Open…", window.ask_open_study, "Ctrl+O")
    recent = file.addMenu("Open &recent")
    recent.aboutToShow.connect(list_recent)
    _add(file, "Open the &demo", window.open_demo)
    file.addSeparator()
    on_study("&Import captions…", partial(importing.captions, window), "Ctrl+I")
    on_study("Import &prompts…", partial(importing.prompts, window))
    on_study("Import original recordin&gs…", partial(importing.recordings, window))
    file.addSeparator()
    on_study("&Export tables…", lambda w: ExportDialog(window, w).open(), "Ctrl+E")
    on_study("&Write report…", partial(ask_for_report, window))
    on_study("&Save a copy…", window.ask_save_copy, "Ctrl+Shift+S")
    on_study("Chec&k the study", lambda w: w.jobs.start("Checking", files.check(w.path)))
    on_study("&Back up now", lambda w: w.jobs.start("Backing up", back_up(w.path)))
    _add(file, "Res&tore from a backup…", partial(_restore, window))
    on_study("Drop &measured audio…", lambda w: ThinDialog(window, w).open())
    file.addSeparator()
    on_study("&Close the study", lambda _: window.close_study(), "Ctrl+W")
    _add(file, "&Quit", window.close, "Ctrl+Q")

    settings = window.menuBar().addMenu("&Settings")
    themes = [(name.capitalize(), name) for name in theme.CHOICES]
    _offer(
        settings.addMenu("&Theme"), themes, preferences.recall("theme", "system"), window.set_theme
    )
    devices = settings.addMenu("Sound &output")
    devices.aboutToShow.connect(partial(_list_devices, devices))

    if sys.platform == "linux":
        _add(
            settings,
            "&Add Earmark to the applications menu",
            lambda: window.banner.notice(finish(add_shortcut()).summary),
        )

    help_menu = window.menuBar().addMenu("&Help")
    _add(help_menu, "&Keyboard shortcuts", partial(sheets.show_keys, window), "F1")
    _add(help_menu, "&About this machine", partial(sheets.show_machine, window))
    _add(help_menu, "Open the &log", _show_log)
    return needing_study
