import pytest
from PySide6.QtWidgets import QApplication

from tests.support import stability
from tests.support.made_elsewhere import fill
from tests.support.steered_model import Reins
from tests.support.studies import rows


@pytest.fixture
def study(negated):
    return negated


@pytest.fixture
def reins(tmp_path, monkeypatch):
    return Reins(tmp_path / "plug-in", monkeypatch)


@pytest.fixture
def service(monkeypatch):
    with stability.serving(monkeypatch) as mock:
        yield mock


def choose(user, system):
    form = user.view.generate.form
    form.system.setCurrentText(system)
    assert form.entry.name == system
    user.fill("Families", "1")
    user.settle()


def test_a_long_run_is_timed_first_and_waits_for_a_yes(user, study, reins, monkeypatch):
    monkeypatch.setattr("ui.desktop.pages.generate._SMALL_RUN", 0)
    monkeypatch.setattr("ui.desktop.pages.generate._LONG_SECONDS", 0)
    user.open(study, "Generate")
    choose(user, "steered")
    user.click("Remedy: take denied events out of each prompt")
    user.fill("Batch size", "2")
    user.click("Generate")
    user.wait(QApplication.activeModalWidget)
    user.sees("from a trial of 2")
    assert rows(study, "systems") == []
    user.view.generate.then_measure.setChecked(False)
    user.click("Start")
    user.settle()
    assert {row["system"] for row in rows(study, "clips")} == {"steered+remedy"}


@pytest.mark.slow
def test_failures_are_shown_with_their_reason_and_retried(user, study, reins):
    user.open(study, "Generate")
    choose(user, "steered")
    user.view.generate.then_measure.setChecked(False)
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
    user.view.generate.then_measure.setChecked(False)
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
