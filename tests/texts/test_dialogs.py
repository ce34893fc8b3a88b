import pytest
from PySide6.QtWidgets import QWidget

import earmark
from backend.operations import training
from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from tests.support import studies
from ui.desktop.dialogs.judging import JudgeDialog
from ui.desktop.dialogs.recaptioning import RecaptionDialog, RecaptionImportDialog
from ui.desktop.dialogs.training import TrainDialog
from ui.desktop.workspace import Workspace


@pytest.fixture
def opened(qtbot):
    parent, workspaces = QWidget(), []
    qtbot.addWidget(parent)

    def open_dialog(kind, path):
        workspaces.append(Workspace(path, parent))
        dialog = kind(parent, workspaces[-1])
        dialog.open()
        return dialog

    yield open_dialog
    for workspace in workspaces:
        workspace.close()


def confirm(qtbot, dialog):
    with qtbot.waitSignal(dialog.workspace.jobs.ended, timeout=120_000) as ended:
        dialog.confirm.click()
    assert ended.args[0].error is None
    return ended.args[0].outcome


def test_recaptioning_needs_its_model_or_own_weights(qtbot, opened, sounding, tiny, hosted_here):
    dialog = opened(RecaptionDialog, sounding)
    dialog.confirm.click()
    assert dialog.install.isVisible() and "Press Install" in dialog.problem.text()
    dialog.weights.setText(str(tiny("whisper")))
    dialog.limit.setValue(1)
    dialog.systems["control-deaf"].setChecked(False)
    confirm(qtbot, dialog)
    assert {row["system"] for row in earmark.rows(sounding, "recaptions")} == {"control-aware"}


def test_importing_recaptions(qtbot, opened, sounding, tmp_path):
    rows = [(studies.rows(sounding, "clips")[0]["clip_id"], "a hum")]
    dialog = opened(RecaptionImportDialog, sounding)
    dialog.confirm.click()
    assert "Choose the table" in dialog.problem.text()
    dialog.file.setText(str(studies.write_table(tmp_path / "said.csv", ["clip_id", "heard"], rows)))
    dialog.text_column.setText("heard")
    dialog.captioner.setText("mine")
    confirm(qtbot, dialog)
    assert len(studies.rows(sounding, "recaptions", captioner="mine", recaption="a hum")) == 1


def test_the_training_dialog_offers_to_resume(qtbot, opened, wordy, tiny, hosted_here):
    settings = {"pairs": 16, "test_pairs": 10, "epochs": 1, "batch_size": 8}
    model = f"all-minilm-l6-v2={tiny('mpnet')}"
    stopped = training.train(wordy, "regressor", model=model, settings=settings)
    next(progress for progress in stopped if progress.unit == "steps")
    stopped.close()
    dialog = opened(TrainDialog, wordy)
    name = dialog.resuming.text().split()[-1].rstrip(".")
    assert name.startswith("regressor-") and not dialog.fields["scale"].isVisible()
    dialog.fields["epochs"].setText("many")
    dialog.confirm.click()
    assert "epochs must be" in dialog.problem.text()
    dialog.fields["epochs"].setText("1")
    assert name in confirm(qtbot, dialog).summary


def test_asking_a_judge(qtbot, opened, sounding, tiny, hosted_here):
    dialog = opened(JudgeDialog, sounding)
    dialog.confirm.click()
    assert "Draw a campaign" in dialog.problem.text()
    dialog.reject()
    finish(create_campaign(sounding, "heard", "aqa", items=1, labels=["control-aware"]))
    dialog = opened(JudgeDialog, sounding)
    assert dialog.campaign.value == "heard"
    dialog.weights.setText(str(tiny("audio_flamingo")))
    assert "with audio" in confirm(qtbot, dialog).summary
    assert studies.rows(sounding, "answers", source="model")
