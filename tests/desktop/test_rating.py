import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from tests.support.studies import rows
from ui.desktop import preferences


@pytest.fixture
def begin(user, measured):
    def begin(kind):
        finish(create_campaign(measured, "c", kind, items=5))
        user.open(measured, "Rate")
        user.fill("Rater", "scripted keys")
        user.press("Return")
        return user.view.rate.view

    return begin


def test_an_item_that_is_only_seen_has_no_answer(user, measured, begin):
    begin("validity")
    user.press("Return", "Space", "9", "Esc", "1")
    user.window.close_study()
    assert rows(measured, "answer-log") == []


def test_a_held_key_answers_once(user, measured, begin, display):
    begin("validity")
    subprocess.run(["xdotool", "keydown", "1"], check=True)
    user.qtbot.wait(1500)
    subprocess.run(["xdotool", "keyup", "1"], check=True)
    user.qtbot.wait(100)
    assert len(rows(measured, "answers")) == 1


def test_a_double_click_answers_once(user, measured, begin):
    option = begin("validity").options[0]
    user.settle()
    place = option.mapTo(user.window, option.rect().center())
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert len(rows(measured, "answers")) == 1


def test_a_failed_save_is_shown_and_does_not_advance(user, measured, begin):
    view, study = begin("validity"), user.window.workspace.study
    asked = view.question
    study.run("PRAGMA query_only = ON")
    user.press("1")
    assert user.sees("was not saved") and view.question == asked
    study.run("PRAGMA query_only = OFF")
    user.press("1")
    assert len(rows(measured, "answers")) == 1 and view.question != asked
    user.press("Backspace")
    assert rows(measured, "answers") == [] and view.question == asked


def test_an_answer_counts_only_after_the_whole_sound(user, measured, begin, speaker):
    view = begin("aqa")
    user.press("1")
    assert user.sees("Not counted") and rows(measured, "answers") == []
    user.wait(lambda: view.heard)
    user.press("1")
    assert [row["plays"] for row in rows(measured, "answers")] == [1]


def test_without_a_sound_device_nothing_is_answered_unheard(user, measured, begin):
    preferences.remember("device", "Unplugged headphones")
    begin("aqa")
    user.sees("Unplugged headphones")
    user.press("1")
    assert rows(measured, "answers") == []


def test_a_key_pressed_again_during_a_slow_save_answers_nothing(user, measured, begin):
    begin("validity")
    with closing(sqlite3.connect(measured, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(1, other.rollback).start()
        user.press("1", "1")
    assert len(rows(measured, "answers")) == 1
