import re
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from backend.operations.withdrawal import withdraw
from tests.support import rating
from tests.support.driving import User
from tests.support.rating import begin_rating, pass_sound_check
from tests.support.studies import rows, write_table
from ui.desktop import preferences
from ui.desktop.dialogs import sheets
from ui.desktop.parts.grid import Grid
from ui.desktop.parts.spectrogram import Spectrogram
from workbench.store import campaigns, families, rejections


@pytest.fixture
def begin(user, measured):
    def begin(kind, **options):
        rating.draw(measured, kind, **{"items": 5} | options)
        user.open(measured, "Rate")
        return begin_rating(user)

    return begin


def test_nothing_is_answered_without_consent_or_by_being_seen(user, measured):
    rating.draw(measured, "validity", consent="<b>Agree?</b>")
    user.open(measured, "Rate")
    user.fill("Rater", "scripted keys")
    user.press("Return")
    assert user.sees("<b>Agree?</b>").textFormat() == Qt.TextFormat.PlainText
    user.press("Return", "1")
    user.sees("tick the box")
    user.press("Space", "Return")
    user.sees("How does the prompt")
    user.press("Return", "Space", "9", "Esc", "1", "Backspace", "Esc", "1")
    user.window.close_study()
    assert rows(measured, "answer-log") == []


def test_a_held_key_or_a_double_click_answers_once(user, measured, begin, display):
    option = begin("validity").asking.options.buttons[0]
    subprocess.run(["xdotool", "keydown", "1"], check=True)
    user.qtbot.wait(1000)
    subprocess.run(["xdotool", "keyup", "1"], check=True)
    user.qtbot.wait(400)
    assert len(rows(measured, "answers")) == 1
    place = option.mapTo(user.window, option.rect().center())
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert len(rows(measured, "answers")) == 2


def test_a_failed_or_slow_save_does_not_advance(user, measured, begin):
    view, study = begin("validity").asking, user.window.workspace.study
    asked = view.question
    study.run("PRAGMA query_only = ON")
    user.press("1")
    assert user.sees("was not saved") and view.question == asked
    study.run("PRAGMA query_only = OFF")
    user.qtbot.wait(350)
    with closing(sqlite3.connect(measured, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.6, other.rollback).start()
        user.press("1", "1")
    assert len(rows(measured, "answers")) == 1 and view.question != asked
    user.press("Backspace")
    assert rows(measured, "answers") == [] and view.question == asked


def test_a_suggestion_replaces_the_prompt_and_an_undo_keeps_it_and_its_flag(user, measured, begin):
    view = begin("validity")
    user.press("G", "S", "X", "Return", "1", "Backspace")
    user.wait(view.is_listening)
    user.press("2")
    (saved,) = rows(measured, "answers")
    assert (saved["flags"], saved["correction"].lower()) == (["grammar"], "x")


def test_a_share_of_prompts_lists_its_failures_and_a_count_leads_nowhere(user, measured, begin):
    view = begin("validity", raters_per_item=2)
    invalid = dict(view.asking.question.texts)["Prompt"]
    user.press("2", "Esc", "Esc")
    user.click("Write packs…")
    user.sees("Raters so far")
    assert user.front.raters.text() == "R1"
    user.press("Esc")
    sheets.show_design(user.window, campaigns.every(user.window.workspace.study)[0])
    assert user.front.findChild(Grid).findItems("Raters per item", Qt.MatchFlag.MatchExactly)
    user.press("Esc")

    user.open(measured, "Results")
    user.view.results.show_section("validity")
    card = user.view.results.table
    model, keys = card.cells.shown, [column.key for column in card.table.columns]
    assert not any(model.audible(model.index(0, keys.index(k))) for k in ("items", "cannot_tell"))
    card.setFixedWidth(600)
    user.sees("Answered by: people")
    assert card.cells.isColumnHidden(0) and not card.cells.isColumnHidden(keys.index("type"))
    card.cells.chosen.emit(model.index(0, keys.index("valid")))
    user.settle()
    listed = user.front.findChild(Grid)
    caption = listed.item(0, 0).text()
    assert (listed.rowCount(), listed.item(0, 1).text()) == (1, invalid)
    user.click("Show it on the Prompts page")
    user.settle()
    study = user.window.workspace.study
    assert families.get(study, user.view.prompts.list.current).text == caption


def test_campaigns_drawn_by_mistake_are_removed(user, measured):
    for name in ("one", "two"):
        finish(create_campaign(measured, name, "validity", items=2))
    user.open(measured, "Rate")
    for name in ("two", "one"):
        user.pick("More", "Remove the campaign…")
        user.sees(f"Remove “{name}”?")
        user.click("Remove")
        user.settle()
    user.sees("There is no campaign yet")


def test_a_rejection_holds_on_other_pages_while_the_sitting_is_open(user, begin):
    begin("validity")
    workspace = user.window.workspace
    rejections.store(workspace.study, True, set())
    user.press("2")
    workspace.page_wanted.emit("Prompts")
    user.wait(lambda: len(rejections.kept_out(workspace.study)) == 1)


def test_practice_marks_flags_a_correction_and_a_break(user, measured, begin):
    view = begin("validity", practice=1, mark_events=True, break_every=2)

    def answer(*keys):
        for key in keys:
            user.qtbot.waitUntil(view.is_listening)
            user.press(key)

    answer("2", *"3" * len(view.asking.question.events))
    user.sees("Not quite. The answer is “Contradiction”")
    user.press("1", "Return", "G", "S")
    user.fill("Correction", "No 1 dog")
    user.press("Return", "C")
    user.fill("Comment", "odd")
    events = len(view.asking.question.events)
    answer("Esc", "3", "Backspace", "1", *"2" * events)
    user.sees("Time for a break")
    (saved,) = rows(measured, "answers", role="scored")
    assert [saved[key] for key in ("answer", "events", "flags", "correction", "comment")] == [
        *("contradiction", ["faint"] * events, ["grammar"], "No 1 dog", "odd")
    ]
    user.press("Esc")
    user.click("Quality")
    user.settle()
    quality = user.view.rate.quality
    quality.contents.setCurrentRow(quality.contents.count() - 1)
    user.click_row(quality.remarks, 0)
    user.click("Use this correction")
    user.settle()
    assert rows(measured, "prompts", text="No 1 dog")


def test_without_a_sound_device_nothing_is_answered_unheard(user, measured, begin):
    preferences.remember("device", "Unplugged headphones")
    view = begin("aqa")
    user.sees("Unplugged headphones")
    user.press(*"123456")
    assert view.round.steps == {"consented_at"} and rows(measured, "answers") == []


def words_in(window):
    getters = ("text", "toolTip", "statusTip", "whatsThis", "windowTitle", "placeholderText")
    getters += ("accessibleName", "accessibleDescription", "objectName")
    widgets = [window, *window.findChildren(QWidget)]
    return " ".join(str(getattr(w, name, str)()) for w in widgets for name in getters)


@pytest.fixture
def open_pack(user, measured):
    """A pack's window, at its first item."""

    def open_pack(kind, *changes, **options):
        rating.draw(measured, kind, consent="", instructions="", **options)
        packed = rating.pack(measured, "ann", simulated=True)
        with closing(sqlite3.connect(packed, isolation_level=None)) as raw:
            for change in ("INSERT INTO steps VALUES ('sound_checked_at', '')", *changes):
                raw.execute(change)
        user.window.open_study(packed)
        return User(user.window.pack_window, user.qtbot)

    yield open_pack
    user.window.pack_window.close()


@pytest.mark.parametrize("kind", ["validity", "aqa", "presence"])
def test_the_raters_widgets_hold_no_key(measured, open_pack, kind):
    window = open_pack(kind, items=6, checks=3, repeats=1).window
    view, looks = window.view, set()
    for item in rating.key_of(measured, window.pack.path, "ann", source="simulated"):
        words, question = words_in(window), view.asking.question
        hidden = [item.key, item.role, "control-", "lexical", "semantic", "syntactic", ".earm"]
        assert [text for text in hidden if text in words] == []
        options = view.asking.options.buttons[: len(question.options)]
        assert item.facts["expected"] in dict(question.options)
        looks |= {
            (b.hasFocus(), b.isDown(), b.isEnabled(), b.toolTip(), b.words.font().key())
            for b in options
        }
        view.round.answer("cannot tell")
        view.begin(view.round)
    assert len(looks) == 1


def test_an_item_whose_sound_is_lost_is_not_answered_and_holds_up_no_other(open_pack):
    rater = open_pack("presence", "UPDATE sounds SET samples = 'x' WHERE position = 0", items=3)
    sitting = rater.window.view.round
    rater.sees("is damaged")
    rater.press("1", "Return")
    assert (sitting.done, sitting.cues()[0].position) == (0, 1)


def test_a_dropped_pack_shows_only_the_task_and_counts_only_what_was_heard(user, measured, speaker):
    rating.draw(measured, "pairs", items=2, checks=1, seconds=0.3)
    packed = rating.pack(measured, "ann", simulated=True)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(packed)])
    no_keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *no_keys))
    rater = User(user.window.pack_window, user.qtbot)
    view, looks = rater.window.view, set()
    assert not user.window.isVisible()
    rater.press("Space", "Return")
    pass_sound_check(rater, view)
    for done, item in enumerate(rating.key_of(measured, packed, "ann", source="simulated")):
        rater.press("3")
        assert view.round.done == done
        rater.wait(lambda: view.asking.player.heard and view.is_listening())
        words = words_in(rater.window)
        assert not [x for x in (item.key, item.facts["caption"], "control-", ".earm") if x in words]
        assert not any(each.isVisible() for each in rater.window.findChildren(Spectrogram))
        assert not any(each.hasFocus() for each in view.asking.options.buttons)
        looks.add(re.sub(r"\d of 3|\d+%", "", words))
        rater.press("P", "3")
    assert len(looks) == 1  # a check, and either system, look just like any other item
    rater.sees("Send this file back")
    rater.press("Esc")
    assert user.window.isVisible()
    rating.merge(measured, packed)
    found = {(r["answer"], *r["tags"], r["plays"], r["source"]) for r in rows(measured, "answers")}
    assert found == {("3", "pitch", 2, "simulated")}


def test_from_the_designer_to_a_ruling_and_a_withdrawal(user, negated, tmp_path):
    user.open(negated, "Rate")
    user.click("New campaign…")
    user.fill("Margin", "30")
    user.click("Use 12 items")
    user.fill("Raters per item", "2")
    user.front.task.events.setChecked(False)
    user.click("Preview")
    user.wait(lambda: "Preview" in user.front.windowTitle())
    user.press("Space", "Return", "1")
    user.sees("1 of 12 answered, and not saved")
    user.press("Esc", "Esc")
    user.click("Draw")
    user.settle()
    user.click("Write packs…")
    user.click("Write")
    user.settle()
    for rater, answer in (("R1", "contradiction"), ("R2", "unrelated")):
        packed = tmp_path / f"Campaign-1-{rater}.earpack"
        rating.answer_pack(packed, lambda _, answer=answer: answer)
        user.click("Merge packs…")
        user.give_path(packed)
        user.settle()
    user.click("Quality")
    user.click("Adjudicate 12 disputes")
    user.sees("1 × Unrelated")
    user.press("1", "Esc", "Esc")
    user.find(QWidget, lambda w: getattr(w, "text", str)() == "Adjudicate 11 disputes")
    user.click("‹ Campaigns")
    more = {a.text(): a for b in user.view.rate.findChildren(QWidget) for a in b.actions()}
    more["Withdraw a rater…"].trigger()
    user.fill("Pseudonym again", "R1")
    user.click("Erase for good")
    user.settle()
    assert {row["rater"] for row in rows(negated, "answer-log")} == {"R2"}
    more["Agreement of a table…"].trigger()
    cells = [(1, "a", "x"), (1, "b", "x")]
    user.fill("Table", str(write_table(tmp_path / "t.csv", ["item", "rater", "answer"], cells)))
    user.press("Return")
    user.wait(lambda: user.front.figures.rowCount())
    assert user.front.figures.item(3, 1).text() == "100.0%"
    user.front.reject()


def test_a_replacement_is_offered_no_excluded_or_withdrawn_pseudonym(user, negated, monkeypatch):
    monkeypatch.setattr("ui.desktop.dialogs.packs.Ledger.is_excluded", lambda *_: True)
    rating.draw(negated, "validity", items=2)
    user.open(negated, "Rate")
    for expected in ("R1", "R2"):
        user.click("Write packs…")
        user.settle()
        assert user.front.raters.text() == expected
        user.click("Write")
        user.settle()
    finish(withdraw(negated, "R2"))
    user.click("Write packs…")
    user.settle()
    assert user.front.raters.text() == "R3"
    user.front.reject()
