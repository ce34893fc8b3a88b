"""The rows of running jobs. Clicks go to the window, which finds what is at that point."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.support.generate_page import hold_the_lane
from ui.desktop.parts import job_dock

AWAY = QPoint(600, 40)


@pytest.fixture
def three(user, negated):
    """Jobs of one title, and the events that end them."""
    user.open(negated, "Prompts")
    endings = [hold_the_lane(user, "Copying", lane) for lane in "abc"]
    user.qtbot.wait(50)
    return user.window.workspace.jobs.tasks.copy(), endings


def cancel_of(user, task):
    return user.find(
        QPushButton, lambda b: (b.text(), b.accessibleDescription()) == ("Cancel", task.name)
    )


def place_of(user, task):
    found = cancel_of(user, task)
    return found.mapTo(user.window, found.rect().center())


def point_at(user, place):
    QTest.mouseMove(user.window.windowHandle(), place)


def click_at(user, place):
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)


def test_no_row_moves_under_the_pointer_as_jobs_come_and_go(user, three, monkeypatch):
    monkeypatch.setattr(job_dock, "_STAY_SECONDS", 0)
    tasks, endings = three
    assert [task.name for task in tasks] == ["Copying", "Copying (2)", "Copying (3)"]
    places = [place_of(user, task) for task in tasks]
    user.wait(lambda: user.window.childAt(places[2]) is cancel_of(user, tasks[2]))
    point_at(user, places[1])
    endings[0].set()
    user.sees("finished")
    for _ in range(12):
        hold_the_lane(user, "Later", "d")
    user.qtbot.wait(3 * job_dock._TIDY_MS)
    assert [place_of(user, task).y() for task in tasks] == [place.y() for place in places]
    assert user.window.height() == 720
    click_at(user, places[0])
    for _ in range(2):
        click_at(user, places[1])
        user.sees("Cancelled: Copying (2).")
    assert [task.cancelled for task in tasks] == [False, True, False]
    for task in user.window.workspace.jobs.tasks:
        task.cancel()
    point_at(user, AWAY)
    user.wait(user.window.dock.isHidden)


def test_a_row_that_has_just_moved_takes_no_click(user, three, monkeypatch):
    monkeypatch.setattr(job_dock, "_STAY_SECONDS", 0)
    tasks, endings = three
    aimed = place_of(user, tasks[0])
    user.wait(lambda: user.window.childAt(place_of(user, tasks[1])) is cancel_of(user, tasks[1]))
    for timer in user.window.dock.findChildren(job_dock.QTimer):
        if timer.isSingleShot():
            timer.setInterval(600_000)  # so that a busy machine cannot outlast it
    point_at(user, AWAY)
    endings[0].set()
    user.wait(lambda: place_of(user, tasks[1]) == aimed)
    click_at(user, aimed)
    assert not any(task.cancelled for task in tasks)


def test_the_keyboard_does_not_pass_to_another_job(user, three):
    tasks, _ = three
    cancel_of(user, tasks[1]).setFocus()
    user.press("Space")
    user.sees("Cancelled: Copying (2).")
    assert not user.window.dock.isAncestorOf(QApplication.focusWidget())
    user.press("Space")
    assert [task.cancelled or task.paused for task in tasks] == [False, True, False]


def test_a_wide_title_leaves_cancel_in_the_window(user, negated):
    user.open(negated, "Prompts")
    hold_the_lane(user, "W" * 200)
    user.qtbot.wait(50)
    assert place_of(user, user.window.workspace.jobs.tasks[0]).x() < user.window.width() - 20
