"""The Settings menu, which a study's window and a pack's share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from ui.desktop import preferences, theme
from ui.desktop.parts.output_controls import DeviceMenu


def add_settings(
    window: QMainWindow, set_theme: Callable[[str], object], set_device: Callable[[str], object]
) -> QMenu:
    settings = window.menuBar().addMenu("&Settings")
    themes = settings.addMenu("&Theme")
    group = QActionGroup(themes)
    for choice in theme.CHOICES:
        action = group.addAction(themes.addAction(choice.capitalize(), partial(set_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == preferences.recall("theme", "system"))
    settings.addMenu(DeviceMenu(set_device, settings))
    return settings
