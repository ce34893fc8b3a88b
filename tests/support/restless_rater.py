"""A rater's process that answers and undoes by key until it is killed, all as simulated."""

import itertools
import random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.desktop.pack_window import PackWindow
from ui.desktop.parts.rating.rater_view import RaterView
from ui.desktop.transport import Transport
from workbench.campaigns.sitting import Sitting
from workbench.store import campaigns, packs
from workbench.store.study import Study


def rate(path, life, confirmed):
    """Each move goes into the pipe `confirmed` once the screen shows it as saved."""
    app = QApplication(["earmark", "-platform", "offscreen"])
    if packs.is_pack(path):
        window = PackWindow(path)
        view = window.view
    else:
        study, window = Study(path), RaterView(Transport(app), "Leave")
        view = window
        view.begin(Sitting(study, campaigns.find(study, "c"), "ann", campaigns.SIMULATED))
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    moves = random.Random(life)
    for turn in itertools.count():
        sitting, shown = view.round, view.status.text()
        if sitting.done and (moves.random() < 0.4 or sitting.done == sitting.total):
            move, key = "undone", Qt.Key.Key_Backspace
        else:
            move, key = f"{life}/{turn}", Qt.Key.Key_3
            view.asking.fields["comment"].setText(move)
        QTest.keyClick(window.windowHandle(), key)
        if view.status.text() != shown:
            confirmed.send(move)
