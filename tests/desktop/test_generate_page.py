import keyring
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QPushButton

from backend.operations.groups import perturb
from backend.operations.job import finish
from tests.support import hub, stability
from tests.support.cluster import local_cluster
from tests.support.generate_page import (
    choose,
    hold_the_lane,
    leave_clips_waiting,
    queue,
    take_every_run_as_long,
)
from tests.support.made_elsewhere import fill
from tests.support.studies import rows
from workbench.store import systems


@pytest.fixture
def study(negated):
    return negated


def test_a_long_run_is_timed_first_and_waits_for_a_yes(user, study, reins, monkeypatch):
    take_every_run_as_long(monkeypatch)
    user.open(study, "Generate")
    choose(user, "steered")
    user.click("Remedy: take denied events out of each prompt")
    user.fill("Batch size", "2")
    titles = []
    user.window.workspace.jobs.added.connect(lambda task: titles.append(task.title))
    user.click("Generate")
    user.wait(QApplication.activeModalWidget)
    assert user.sees("from a trial of 2").text().startswith("steered: ")
    assert rows(study, "systems") == [] and titles == ["Timing steered before its run"]
    user.click("Start")
    user.settle()
    assert {row["system"] for row in rows(study, "clips")} == {"steered+remedy"}


@pytest.mark.slow
def test_failures_are_shown_with_their_reason_and_retried(user, study, reins):
    user.open(study, "Generate")
    choose(user, "steered")
    reins.steer(largest=0)
    user.fill("Seeds", "0")
    user.settle()
    user.click("Generate")
    failures = user.view.generate.status.failures
    user.wait(failures.rowCount)
    user.settle()
    assert "out of memory" in failures.item(0, 2).text()
    reins.steer()
    user.click("Retry failed")
    user.settle()
    assert rows(study, "clips") and not rows(study, "failures") and not failures.isVisible()


def test_the_paid_service_asks_and_enter_does_not_agree(user, study, service):
    user.open(study, "Generate")
    choose(user, "stable-audio-2.5")
    assert user.view.generate.form.sample.seeds.text() == "1,2"
    user.fill("Seconds", "1")
    user.fill("Seeds", "1")
    user.click("Generate")
    user.wait(QApplication.activeModalWidget)
    user.press("Return")
    user.settle()
    assert service.requests == []
    user.click("Generate")
    user.wait(QApplication.activeModalWidget)
    user.click("Spend " + user.sees("is a paid service").text().split()[-1].rstrip("."))
    user.settle()
    assert len(service.charged) == len(rows(study, "clips")) > 0


def test_a_manifest_goes_out_and_comes_back(user, study):
    user.open(study, "Generate")
    user.click("Export a manifest…")
    user.fill("Families", "1")
    user.wait(lambda: user.front.grid.rowCount())
    user.click("Export")
    user.settle()
    listed = fill(study.parent / "manifest.csv")
    user.click("Import audio…")
    user.give_path(study.parent / "manifest.csv")
    user.sees(f"my-model ({listed})")
    user.click("Import")
    user.settle()
    assert len(rows(study, "clips", system="my-model")) == listed


def test_a_key_is_kept_from_the_page_and_used(user, study, service, monkeypatch):
    monkeypatch.delenv("STABILITY_API_KEY")
    monkeypatch.setattr(keyring.core, "_keyring_backend", stability.Ring())
    user.open(study, "Generate")
    choose(user, "stable-audio-2.5")
    user.click("Generate")
    user.sees("needs your Stability key")
    user.click("Key…")
    user.fill("Key", stability.KEY)
    user.press("Return")
    user.sees("is in the system keyring")
    user.press("Return")
    assert list(keyring.get_keyring().held.values()) == [stability.KEY]
    user.click("Generate")
    user.sees("is a paid service")
    user.press("Escape")
    user.settle()
    user.click("Key…")
    user.click("Forget the key")
    user.sees("no longer holds")
    assert not keyring.get_keyring().held


@pytest.mark.slow
def test_the_page_follows_an_installation_that_outlasts_the_manager(
    user, study, tmp_path, monkeypatch
):
    repository = tmp_path / "hub" / "facebook/musicgen-small"
    repository.mkdir(parents=True)
    (repository / "model.safetensors").write_bytes(b"w" * 3_000_000)
    with hub.serving(tmp_path / "hub", tmp_path / "cache", monkeypatch) as served:
        served.stalled.add("model.safetensors")
        user.open(study, "Generate")
        choose(user, "musicgen-small")
        lack = user.sees("Not installed")
        user.click("Models…")
        user.click("Install")
        user.click("Close")
        served.go_on.set()
        user.settle()
        assert not lack.isVisible()


@pytest.mark.slow
def test_a_run_goes_to_a_cluster(user, study, reins):
    user.open(study, "Generate")
    choose(user, "steered")
    user.fill("Run on", "A Dask")
    with local_cluster(workers=1) as cluster:
        user.fill("Scheduler", cluster.address)
        user.settle()
        user.click("Generate")
        user.wait(lambda: rows(study, "clips"))
        user.settle()
        assert {batch["parent"] for batch in reins.log()} == {cluster.workers[0].pid}


def test_an_edit_carries_over_to_systems_in_which_it_means_the_same(user, study):
    user.open(study, "Generate")
    form = user.view.generate.form
    choose(user, "musicgen-small")
    assert form.system.currentData(Qt.ItemDataRole.AccessibleDescriptionRole) == "not installed"
    user.fill("Seconds", "2")
    user.fill("Guidance", "4")
    for system, guidance in (("audioldm2", "3.5"), ("musicgen-large", "4")):
        choose(user, system)
        assert form.setting_values().items() >= {("seconds", "2"), ("guidance", guidance)}


def test_a_bad_setting_is_named_until_it_is_mended_and_no_bar_moves_the_button(user, study):
    user.open(study, "Generate")
    start = user.find(QPushButton, lambda button: button.text() == "Generate")
    place = start.mapTo(user.window, QPoint())
    user.fill("Seconds", "5s")
    user.click("Generate")
    refusal = user.sees("Seconds must be a number")
    assert not (user.window.workspace.jobs.tasks or user.window.banner.problems.isVisible())
    user.fill("Seconds", "5")
    user.window.banner.notice("Anything")
    user.settle()
    assert not refusal.isVisible() and start.mapTo(user.window, QPoint()) == place


def test_an_import_while_a_run_waits_does_not_change_its_sample(user, study):
    user.open(study, "Generate")
    may_end = hold_the_lane(user)
    queue(user, "control-deaf", len(rows(study, "captions")))
    wanted = {row["text"] for row in rows(study, "prompts")}
    finish(perturb(study))
    may_end.set()
    user.settle()
    assert {row["text"] for row in rows(study, "clips")} == wanted


def test_a_generator_that_is_missing_points_to_its_install_button(user, study):
    user.open(study, "Generate")
    choose(user, "musicgen-small")
    user.click("Generate")
    user.sees("Press Install first")
    assert user.window.focusWidget().text() == "Install…" and not user.window.workspace.jobs.tasks


def test_after_a_correction_resume_goes_through_the_systems(user, measured):
    leave_clips_waiting(user, measured)
    user.sees("Press Resume on Generate")
    user.press("Ctrl+2")
    for _ in range(2):
        user.settle()
        user.click("Resume")
    user.settle()
    assert [each.waiting for each in systems.counts(user.window.workspace.study)] == [0, 0]
    found = systems.counts(user.window.workspace.study)[0]
    shown = user.view.generate.status.table.item(0, 2).text()
    assert found.retired and shown == str(found.made - found.retired)
