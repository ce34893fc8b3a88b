import pytest
from PySide6.QtWidgets import QWidget

from backend.models import keys
from backend.operations.job import Progress
from ui.desktop import preferences
from ui.desktop.dialogs import installing, writing
from ui.desktop.dialogs.keys import KeyDialog
from ui.desktop.jobs import FILE_LANE, MODEL_LANE
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError


@pytest.fixture
def opened(qtbot, make_study):
    parent = QWidget()
    qtbot.addWidget(parent)
    workspace = Workspace(make_study("A goat bleats"), parent)

    def open_dialog(kind):
        dialog = kind(parent, workspace)
        dialog.open()
        return dialog

    yield open_dialog
    workspace.close()


def press(qtbot, dialog, button):
    """The task that the button started, once it has ended."""
    with qtbot.waitSignal(dialog.workspace.jobs.ended, timeout=60_000) as ended:
        button.click()
    return ended.args[0]


def test_the_rules_write_by_default(qtbot, opened):
    dialog = opened(writing.NegateDialog)
    assert not any(part.isVisible() for part in (dialog.install, dialog.address, dialog.seed))
    for writer, captions in ((writing.SERVER, 20), ("rules", 0)):
        dialog.choice.choose(writer)
        assert dialog.limit.value() == captions
    task = press(qtbot, dialog, dialog.confirm)
    assert task.lane == FILE_LANE and task.outcome.summary.startswith("Wrote 4 ")


def test_a_server_is_checked_in_the_dialog_and_then_writes(qtbot, opened, server, monkeypatch):
    monkeypatch.setattr(keys, "_held", {})
    dialog = opened(writing.NegateDialog)
    dialog.choice.choose(writing.SERVER)
    dialog.served.setText("mock")
    dialog.address.setText(server.address + "?key=secret")
    dialog.confirm.click()
    assert "EARMARK_API_KEY" in dialog.problem.text() and not preferences.recall("address")
    dialog.address.setText(server.address)
    dialog.key.click()
    asking = dialog.findChild(KeyDialog)
    qtbot.keyClicks(asking.key, "sk-mock\r")
    qtbot.waitUntil(lambda: "until Earmark closes" in asking.told.text())
    asking.reject()
    task = press(qtbot, dialog, dialog.confirm)
    assert task.lane == MODEL_LANE and task.outcome.summary.endswith("with server:mock.")
    assert set(server.keys) == {"Bearer sk-mock"}
    assert opened(writing.NegateDialog).address.text() == server.address


@pytest.mark.parametrize(
    ("kind", "name"),
    [(writing.NegateDialog, "qwen3-8b"), (writing.ScreenDialog, "bart-large-mnli")],
)
def test_a_missing_model_can_be_installed_from_the_dialog(qtbot, opened, monkeypatch, kind, name):
    def offline(model, weights):
        yield Progress("Downloading")
        raise EarmarkError(f"{model} could not be downloaded")

    monkeypatch.setattr(installing, "install_model", offline)
    dialog = opened(kind)
    dialog.choice.choose(name)
    dialog.confirm.click()
    assert dialog.isVisible() and "Press Install" in dialog.problem.text()
    with qtbot.assertNotEmitted(dialog.workspace.problem):  # it would be said twice
        assert press(qtbot, dialog, dialog.install).lane == MODEL_LANE
    assert dialog.problem.text() == f"{name} could not be downloaded"
    assert dialog.install.isVisible() and dialog.install.isEnabled()


def test_the_screen_takes_a_folder(qtbot, opened, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "config.json").write_text("{}")
    dialog = opened(writing.ScreenDialog)
    dialog.choice.choose(writing.OTHER)
    dialog.other.setText(str(tmp_path / "model"))
    assert not dialog.install.isVisible()
    task = press(qtbot, dialog, dialog.confirm)
    assert task.lane == MODEL_LANE and "no negated prompts" in task.error
