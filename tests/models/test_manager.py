"""The model manager, in a real window, against a local stand-in for the hub."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from backend import log
from backend.home import home
from backend.models import catalogue, install, keys
from tests.support import hub
from ui.desktop.dialogs.keys import KeyDialog
from ui.desktop.dialogs.models import ModelManager

REPOSITORY = "facebook/musicgen-small"


@pytest.fixture
def served(tmp_path, monkeypatch):
    (tmp_path / "hub" / REPOSITORY).mkdir(parents=True)
    (tmp_path / "hub" / REPOSITORY / "model.safetensors").write_bytes(b"w" * 3_000_000)
    with hub.serving(tmp_path / "hub", tmp_path / "cache", monkeypatch) as server:
        yield server


def test_a_model_is_described_refused_installed_and_removed(served, qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    dialog = ModelManager(window, "musicgen-small")
    dialog.show()

    def press(button):
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def until(condition):
        qtbot.waitUntil(condition, timeout=60_000)

    shown = " ".join(label.text() for label in dialog.findChildren(QLabel))
    assert all(fact in shown for fact in ("2.4 GB of weights", "About 4 GB", "CC-BY-NC-4.0"))
    assert served.asked == 0 and not dialog.remove.isEnabled()

    served.gated.add(REPOSITORY)
    press(dialog.install)
    until(lambda: "gated" in dialog.problem.text())
    served.gated.clear()
    served.stalled.add("model.safetensors")
    press(dialog.install)
    until(lambda: "of 3 MB" in dialog.told.text() and bool(served.sent))
    press(dialog.stop)
    until(lambda: "Cancelled" in dialog.told.text())
    assert dialog.table.item(dialog.table.currentRow(), 4).text() == "half-downloaded"
    served.go_on.set()
    press(dialog.install)
    until(lambda: dialog.told.text() == "musicgen-small is ready.")
    assert not dialog.install.isEnabled()

    press(dialog.remove)
    assert install.status(catalogue.find("musicgen-small")).installed, "it asks first"
    press(dialog.remove)
    until(lambda: dialog.told.text().startswith("Removed"))
    assert not install.status(catalogue.find("musicgen-small")).installed
    dialog.close()


def test_a_token_given_in_the_window_opens_a_gated_model(served, qtbot, monkeypatch):
    monkeypatch.setattr(keys, "_held", {})
    served.gated.add(REPOSITORY)
    log.start()
    window = QWidget()
    qtbot.addWidget(window)
    dialog = ModelManager(window, "musicgen-small")
    dialog.show()
    dialog.token.click()
    asking = window.findChild(KeyDialog)
    qtbot.keyClicks(asking.key, hub.TOKEN)
    with qtbot.waitSignal(asking.finished):
        qtbot.keyClick(asking.key, Qt.Key.Key_Return)
        qtbot.keyClick(asking.key, Qt.Key.Key_Escape)  # at once, which must not lose the token
    dialog.install.click()
    qtbot.waitUntil(lambda: dialog.told.text() == "musicgen-small is ready.", timeout=60_000)
    kept = [file.read_bytes() for file in home().rglob("*") if file.is_file()]
    assert kept and not any(hub.TOKEN.encode() in each for each in kept)
    dialog.close()
