"""Forms come back as they were left, and say so where they cannot."""

import json

import pytest

from backend.models import devices
from tests.support import studies
from tests.support.generate_page import choose
from tests.support.studies import rows
from ui.desktop import preferences
from ui.desktop.dialogs import exporting, judging, manifests, recaptioning, training, writing
from ui.desktop.dialogs.measuring import MeasureDialog
from ui.desktop.pages.generate_orders import Order, Orders
from workbench.store import families


def left_with(study, form, **saved):
    preferences.remember(preferences.form_key(study, form), json.dumps(saved))


def test_generate_is_as_it_was_left_in_each_study(user, negated, tmp_path):
    user.open(negated, "Generate")
    usual = user.view.generate.form.chosen()
    workspace = user.window.workspace
    workspace.generating_wanted.emit(families.sample(workspace.study, 1)[0])
    choose(user, "control-aware", families=3, seconds=0.5, seeds="4,5")
    user.click("Remedy: take denied events out of each prompt")
    user.fill("Run on", "CPU")
    user.fill("Batch size", "2")
    left = user.view.generate.form.chosen()
    user.open(studies.negated(tmp_path / "other"), "Generate")
    assert user.view.generate.form.chosen() == usual
    user.open(negated, "Generate")
    page = user.view.generate
    assert page.form.chosen() == left and not page.then_measure.isChecked()
    assert not page.form.memory.warning.isVisible()
    user.window.close_study()
    negated.unlink()
    user.window.open_study(negated, create=True)
    assert user.view.generate.form.chosen() == usual


def test_a_choice_that_has_gone_is_named_until_the_form_is_used(user, negated):
    gone = {"system": "retired", "folder": "its-weights", "settings": {"seconds": "3"}}
    left_with(negated, "Generate", **gone, sample="f0", batch_size=10**30, remedy="x", seeds="9")
    for _ in range(2):
        user.open(negated, "Generate")
        user.sees("no longer on offer: system “retired”, remedy “x”, sample “f0”, batch size.")
    chosen = user.view.generate.form.chosen()
    assert chosen["bank"] is None and chosen["settings"]["seconds"] != "3"
    assert list(chosen["seeds"]) == [9]


@pytest.mark.parametrize("place", ["cuda:7", "several"])
def test_a_run_is_refused_and_not_moved_if_its_gpu_has_gone(user, negated, place, monkeypatch):
    monkeypatch.setattr(devices, "_nvidia", lambda: ([], ""))
    left_with(negated, "Generate", device=place, gpus={"cuda:7": True, "cuda:8": False})
    user.open(negated, "Generate")
    assert user.view.generate.form.chosen()["devices"] == ["cuda:7"]
    choose(user, "control-deaf")
    user.click("Generate")
    user.sees("has no device 'cuda:7'")
    assert not rows(negated, "clips")


def test_each_dialog_keeps_what_was_confirmed_and_not_what_was_cancelled(user, measured):
    user.open(measured, "Prompts")
    preferences.remember(preferences.form_key(measured, "Export data"), "[damaged")
    for kind, field, text in (
        (writing.NegateDialog, "Wordings", "2"),
        (writing.ScreenDialog, "Families", "7"),
        (exporting.ExportDialog, "Folder", "elsewhere"),
        (exporting.DatasetDialog, "Folder", "set"),
        (exporting.ReportDialog, "Example grids", "3"),
        (manifests.ManifestDialog, "System name", "mine"),
        (recaptioning.RecaptionDialog, "Families", "5"),
        (judging.JudgeDialog, "Own weights", "my-judge"),
        (training.TrainDialog, "Epochs", "9"),
        (MeasureDialog, "Cluster", "tcp://127.0.0.1:1"),
    ):
        for typed, key in ((text, "Return"), ("1", "Escape"), ("", "Escape")):
            dialog = kind(user.window, user.window.workspace)
            dialog.carry_out = lambda: None  # the jobs have tests of their own
            dialog.open()
            shown = user.field(field).text()
            assert (shown == text) == (key == "Escape"), kind
            assert not dialog.memory.warning.isVisible()
            if typed:
                user.fill(field, typed)
            user.press(key)
            user.wait(lambda: user.front is user.window)


def test_a_ticked_metric_whose_model_has_gone_is_refused_and_not_dropped(user, measured):
    left_with(measured, "Measure", metrics={"chroma_dtw": False, "hubert_cosine": True})
    user.open(measured, "Results")
    MeasureDialog(user.window, user.window.workspace).open()
    user.settle()
    assert not user.front._ticks()["chroma_dtw"]
    user.click("Measure")
    user.sees("HuBERT is not installed")
    assert not user.window.workspace.jobs.tasks


def test_a_server_is_the_study_s_own_and_is_never_sent_every_caption_unasked(user, negated):
    def dialog():
        return writing.NegateDialog(user.window, user.window.workspace)

    user.open(negated, "Prompts")
    first = dialog()
    first.address.setText("http://127.0.0.1:1/v1?key=secret")
    first.limit.setValue(5000)
    first.memory.save()
    assert "secret" not in preferences.recall(preferences.form_key(negated, "Negate captions"))
    second = dialog()
    assert second.limit.value() == 5000
    second.choice.choose(writing.SERVER)
    assert second.limit.value() == 20
    second.address.setText("http://127.0.0.1:1/v1")
    second.served.setText("free")
    second.limit.setValue(0)
    second.memory.save()
    preferences.remember("address", "http://127.0.0.1:2/v1")  # as another study would
    preferences.remember("served", "dear")
    third = dialog()
    shown = third.address.text(), third.served.text(), third.limit.value()
    assert shown == ("http://127.0.0.1:1/v1", "free", 20)


def test_a_remembered_cluster_is_named_beside_the_button_and_a_new_gpu_is_not_taken(user, negated):
    left_with(negated, "Generate", device="cluster", scheduler="tcp://127.0.0.1:1")
    Orders(negated).add(Order("control-deaf", {"scheduler": "tcp://127.0.0.1:2"}, False))
    user.open(negated, "Generate")
    user.sees("runs go to the cluster at tcp://127.0.0.1:1.")
    user.sees("did not finish: control-deaf on the cluster at tcp://127.0.0.1:2.")
    choose(user, "stable-audio-2.5")
    user.sees("Resumed runs of other systems go to the cluster at")
    user.window.close_study()
    left_with(negated, "Generate", device="several", gpus={"cuda:0": True})
    user.open(negated, "Generate")
    place = user.view.generate.form.place
    place.offer([devices.Device(f"cuda:{n}", "A GPU", 0, 0) for n in range(2)])
    assert place.chosen()["devices"] == ["cuda:0"]


def test_a_metric_whose_model_was_not_yet_looked_for_is_not_remembered_as_unwanted(user, negated):
    user.open(negated, "Prompts")
    dialog = MeasureDialog(user.window, user.window.workspace)
    assert "chroma_dtw" in dialog._ticks() and "hubert_cosine" not in dialog._ticks()
    dialog.reject()
