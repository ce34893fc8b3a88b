"""The menu bar."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices
from PySide6.QtWidgets import QMenu, QWidget

from backend import log
from backend.audio.player import output_devices
from backend.operations import files
from backend.operations.backups import back_up
from backend.operations.job import finish
from backend.operations.shortcut import add_shortcut
from ui.desktop import preferences, theme
from ui.desktop.dialogs import answers, importing, manifests, packs, sheets, texts
from ui.desktop.dialogs.exporting import DatasetDialog, ExportDialog, ask_for_report
from ui.desktop.dialogs.measuring import ask_to_measure
from ui.desktop.dialogs.models import ModelManager
from ui.desktop.dialogs.restoring import RestoreDialog
from ui.desktop.dialogs.thinning import ThinDialog
from ui.desktop.parts import background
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


def _list_devices(window: "MainWindow", menu: QMenu) -> None:
    def choose(name: str) -> None:
        preferences.remember("device", name)
        if window.workspace:
            window.workspace.transport.set_device(name)

    def show(names: Iterable[str]) -> None:
        options = [("System default", ""), *((name, name) for name in names)]
        _offer(menu, options, preferences.recall("device"), choose)

    if menu.isEmpty():
        show(())
    background.ask(menu, output_devices, show)


def _restore(window: "MainWindow") -> None:
    def restored(path: Path, told: str) -> None:
        window.open_study(path)
        window.banner.notice(told)

    RestoreDialog(window, window.workspace.path if window.workspace else None, restored).open()


def _show_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(log.path())))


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


def build(window: "MainWindow") -> list[QAction]:
    """Fill the menu bar, and return the actions that need an open study."""
    needing_study: list[QAction] = []
    bar = window.menuBar()
    _fill_file(window, _Menu(window, bar.addMenu("&File"), needing_study))
    _fill_tools(window, _Menu(window, bar.addMenu("&Tools"), needing_study))
    _fill_settings(window, bar.addMenu("&Settings"))
    help_menu = bar.addMenu("&Help")
    _add(help_menu, "&Keyboard shortcuts", partial(sheets.show_keys, window), "F1")
    _add(help_menu, "&About this machine", partial(sheets.show_machine, window))
    _add(help_menu, "Open the &log", _show_log)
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
    bring.asking("&Re-captions…", texts.ask_to_import_recaptions)
    bring.asking("Raters' pac&ks…", packs.ask_to_merge)
    bring.asking("Ans&wers collected elsewhere…", answers.ask_to_import)
    send = file.below("&Export")
    send.asking("&Report…", ask_for_report)
    send.on_study("&Tables…", lambda w: ExportDialog(window, w).open(), "Ctrl+E")
    send.on_study("&Data set for training…", lambda w: DatasetDialog(window, w).open())
    send.asking("&Manifest of clips to make…", manifests.export_manifest)
    file.menu.addSeparator()
    file.on_study("&Save a copy…", window.ask_save_copy, "Ctrl+Shift+S")
    file.on_study("&Back up now", lambda w: w.jobs.start("Backing up", back_up(w.path)))
    file.always("Res&tore from a backup…", partial(_restore, window))
    file.on_study("Chec&k the study", lambda w: w.jobs.start("Checking", files.check(w.path)))
    file.on_study("Drop &measured audio…", lambda w: ThinDialog(window, w).open())
    file.menu.addSeparator()
    file.on_study("&Close the study", lambda _: window.close_study(), "Ctrl+W")
    file.always("&Quit", window.close, "Ctrl+Q")


def _fill_tools(window: "MainWindow", tools: _Menu) -> None:
    tools.always("M&odels…", lambda: ModelManager(window).open())
    tools.menu.addSeparator()
    tools.asking("&Measure…", ask_to_measure)
    tools.asking("&Re-caption clips…", texts.ask_to_recaption)
    tools.asking("&Train a text model…", texts.ask_to_train)
    tools.asking("Ask a model &judge…", texts.ask_to_judge)
    tools.menu.addSeparator()
    tools.always("Raters' &agreement in a table…", lambda: answers.AgreementDialog(window).open())


def _fill_settings(window: "MainWindow", settings: QMenu) -> None:
    themes = [(name.capitalize(), name) for name in theme.CHOICES]
    _offer(
        settings.addMenu("&Theme"), themes, preferences.recall("theme", "system"), window.set_theme
    )
    devices = settings.addMenu("Sound &output")
    devices.aboutToShow.connect(partial(_list_devices, window, devices))

    if sys.platform == "linux":
        _add(
            settings,
            "&Add Earmark to the applications menu",
            lambda: window.banner.notice(finish(add_shortcut()).summary),
        )
