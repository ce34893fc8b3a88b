import threading

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import earmark
from backend.metrics.choice import Choice
from backend.operations.job import Outcome, Progress
from backend.operations.measuring import readiness
from tests.support.studies import rows
from ui.desktop import measuring
from ui.desktop.dialogs.measuring import MeasureDialog
from ui.desktop.jobs import MODEL_LANE
from workbench.results.metrics import METRICS


def toggle(user, title):
    tree = user.front.metrics
    tree.setFocus()
    tree.setCurrentItem(tree.findItems(title, Qt.MatchFlag.MatchRecursive)[0])
    user.press("Space")


def test_the_dialog_measures_what_is_ticked_and_says_what_is_missing(user, negated, tmp_path):
    earmark.generate(negated, "control-deaf", seconds=0.5, limit=2)
    user.open(negated, "Results")
    MeasureDialog(user.window, user.window.workspace).open()
    user.settle()
    toggle(user, "HuBERT cosine")
    user.sees("Tools › Models › hubert-base")
    user.click("Measure")
    assert "HuBERT is not installed" in user.front.problem.text()

    user.fill("Model", "HuBERT")
    user.fill("Checkpoint", str(tmp_path / "nowhere"))
    user.click("Measure")
    user.sees("There is no checkpoint at")

    user.front.model.choose(None)
    user.settle()
    toggle(user, "HuBERT cosine")
    toggle(user, "Chroma-DTW")
    user.click("Measure")
    user.wait(lambda: QApplication.activeModalWidget() is None)
    user.settle()
    measured = {row["metric"] for row in rows(negated, "measures")}
    assert {"mfcc_dtw", "brightness_hz"} <= measured and "chroma_dtw" not in measured


def test_measuring_after_a_run_leaves_the_gpu_to_the_next_run(user, negated, monkeypatch):
    begun, may_end = [], {name: threading.Event() for name in ("run", "plain", "clap", "later")}

    def work(name):
        begun.append(name)
        while not may_end[name].wait(0.01):
            yield Progress(name)
        return Outcome(name)

    def measure(_operation, _study, *, names, device, **_):
        assert device == "cuda:1" or not any(METRICS[name].needs for name in names)
        return work("clap" if names == ["clap_presence"] else "plain")

    at_hand = readiness.Standing(METRICS["clap_presence"], ["laion-clap"], None)
    monkeypatch.setattr(readiness, "standings", lambda *_: [at_hand])
    monkeypatch.setattr(measuring, "apart", measure)
    user.open(negated, "Prompts")
    jobs = user.window.workspace.jobs
    jobs.start("Generating", work("run"), MODEL_LANE)
    measuring.follow_run(user.window.workspace, "mine", Choice(device="cuda:1"))
    user.wait(lambda: len(jobs.tasks) == 3 and len(begun) == 2)
    user.sees("metrics without models, after mine")
    user.sees(f"Measuring {at_hand.metric.title} with models, after mine")
    jobs.start("Generating", work("later"), MODEL_LANE)
    for name in ("run", "plain", "clap"):
        with user.qtbot.waitSignal(jobs.ended):
            may_end[name].set()
        assert sum(task.thread.ident is not None for task in jobs.tasks) == 1
    user.wait(lambda: len(begun) == 4)
    assert begun[2:] == ["clap", "later"]
