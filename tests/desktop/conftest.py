import gc

import pytest

from backend.models import children
from tests.support.driving import User
from ui.desktop.app import configure
from ui.desktop.window import MainWindow


@pytest.fixture
def user(qapp, qtbot, monkeypatch):
    """Someone at the real window, at 1280 by 720."""
    monkeypatch.setattr(children, "give_way", lambda: None)  # or hosts starve beside other tests
    collector = configure(qapp)
    window = MainWindow()
    window.resize(1280, 720)
    window.showNormal()
    yield User(window, qtbot)
    if window.workspace:
        window.workspace.jobs.close()
    window.close()
    window.deleteLater()
    qtbot.wait(10)
    collector.timer.stop()
    gc.collect()
    gc.enable()
