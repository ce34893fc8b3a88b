import threading

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QMessageBox,
)

from backend.operations.groups import perturb
from backend.operations.job import finish
from tests.support.generate_page import (
    hold_the_lane,
    leave_clips_waiting,
    queue,
    take_every_run_as_long,
)
from tests.support.studies import rows
from ui.desktop import preferences
from ui.desktop.workspace import PAGES


@pytest.fixture
def asked(monkeypatch):
    """The questions on closing, each answered with yes."""
    questions = []

    def agree(_parent, _title, text, *_):
        questions.append(text)
        return QMessageBox.StandardButton.Yes

    monkeypatch.setattr(QMessageBox, "question", agree)
    return questions


def test_a_waiting_run_outlasts_closing_with_its_sample_and_settings(user, negated, asked):
    user.open(negated, "Generate")
    hold_the_lane(user)
    queue(user, "control-aware", len(rows(negated, "captions")))
    queue(user, "control-deaf").cancel()
    wanted = {row["text"] for row in rows(negated, "prompts")}
    assert user.window.close_study()
    assert "• Earlier\n• Generating with control-aware (waiting)" in asked[0]
    finish(perturb(negated))
    for _ in range(2):  # opening the study does not use the offer up
        user.open(negated, "Generate")
        user.sees("1 run did not finish: control-aware.")
    assert not rows(negated, "clips")
    user.click("Start again")
    assert not user.window.banner.notices.isVisible()
    user.settle()
    made = rows(negated, "clips")
    assert {row["text"] for row in made} == wanted and {row["seed"] for row in made} == {7}
    assert not preferences.runs_file(negated).exists()


@pytest.mark.slow
def test_a_stopped_run_is_forgotten_on_request_or_with_its_study(user, negated, asked):
    for forget in (lambda: user.click("Forget"), negated.unlink):
        user.open(negated, "Generate")
        hold_the_lane(user)
        queue(user, "control-deaf")
        user.open(negated, "Generate")
        assert user.view.generate.stopped_runs
        if forget == negated.unlink:
            user.window.close_study()
        forget()
        user.window.open_study(negated, create=True)
        assert not user.view.generate.stopped_runs


def test_a_damaged_list_of_runs_does_not_stop_the_study(user, negated):
    preferences.runs_file(negated).parent.mkdir(parents=True, exist_ok=True)
    preferences.runs_file(negated).write_text('[{"name": "x"}]')
    user.open(negated, "Generate")
    assert not user.view.generate.stopped_runs


def test_a_run_that_waits_asks_nothing_when_its_turn_comes(user, negated, monkeypatch):
    take_every_run_as_long(monkeypatch)
    user.open(negated, "Generate")
    may_end = hold_the_lane(user)
    queue(user, "control-deaf")
    may_end.set()
    user.settle()
    assert rows(negated, "clips") and not QApplication.activeModalWidget()


@pytest.mark.slow
def test_resume_queues_and_results_urge_nothing_meanwhile(user, measured):
    leave_clips_waiting(user, measured)
    user.press("Ctrl+5")
    user.sees("Resume it, or discard them")
    user.press("Ctrl+2")
    user.settle()
    hold_the_lane(user)
    for system in range(2):
        user.click_row(user.view.generate.status.table, system)
        user.click("Resume")
    assert len({task.title for task in user.window.workspace.jobs.tasks}) == 3
    user.press("Ctrl+5")
    user.sees("Follows the running work")
    assert "Resume it" not in user.sees("is unfinished").text()


@pytest.mark.parametrize("study", [pytest.param("negated", marks=pytest.mark.slow), "measured"])
def test_bars_move_no_control_and_take_no_keys(user, study, request):
    def scrolls(widget):
        return widget and (isinstance(widget, QAbstractScrollArea) or scrolls(widget.parent()))

    def places():
        found = {}
        for page in PAGES:
            user.view.show_page(page)
            assert not user.window.dock.isAncestorOf(user.window.focusWidget())
            user.wait(lambda: not user.window.workspace.loader.busy)
            user.qtbot.wait(30)
            for kind in (QAbstractButton, QComboBox, QLineEdit):
                for each in user.view.findChildren(kind):
                    if each.isVisible() and not scrolls(each):
                        found[page, each] = each.mapTo(user.window, QPoint())
        return found

    user.open(request.getfixturevalue(study), "Prompts")
    assert user.front is user.window
    before = places()
    hold_the_lane(user)
    user.window.banner.notice("Two\nlines")
    after = places()
    kept = before.keys() & after.keys()  # an empty page may change its advice, and its buttons
    assert len(kept) > 20 and all(before[each] == after[each] for each in kept)


@pytest.mark.parametrize("slow", ["job", "read"])
def test_the_window_stays_alive_while_slow_work_stops(user, negated, asked, slow):
    begun, seen = threading.Event(), threading.Event()

    def hold(_=None):
        begun.set()
        seen.wait(60)

    def job():
        yield hold()

    def look():
        """Only an event loop that runs gets here."""
        if (dialog := QApplication.activeModalWidget()) and dialog.windowTitle() == "Stopping":
            dialog.close()
            if dialog.isVisible():
                seen.set()

    user.open(negated, "Prompts")
    workspace = user.window.workspace
    if slow == "job":
        workspace.jobs.start("Slow", job())
    else:
        workspace.loader.load("slow", hold, lambda _: pytest.fail("delivered after closing"))
    user.wait(begun.is_set)
    timer = QTimer(user.window, interval=10)
    timer.timeout.connect(look)
    timer.start()
    assert user.window.close() and seen.is_set() and not user.window.isVisible()
