from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import earmark
from tests.support.studies import rows
from ui.desktop.dialogs.measuring import ask_to_measure


def toggle(user, title):
    tree = user.front.metrics
    tree.setFocus()
    tree.setCurrentItem(tree.findItems(title, Qt.MatchFlag.MatchRecursive)[0])
    user.press("Space")


def test_the_dialog_measures_what_is_ticked_and_says_what_is_missing(user, negated, tmp_path):
    earmark.generate(negated, "control-deaf", seconds=0.5, limit=2)
    user.open(negated, "Results")
    ask_to_measure(user.window, user.window.workspace)
    user.settle()
    toggle(user, "HuBERT cosine")
    user.sees("earmark models install hubert-base")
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
