"""Where the keyboard goes, and what the window says, the first time through a study."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QProgressBar,
    QSpinBox,
    QStyleOptionViewItem,
)

from backend.operations.job import Outcome, Progress
from tests.support import rating
from tests.support.driving import User
from tests.support.generate_page import hold_the_lane
from ui.desktop import theme
from ui.desktop.dialogs.exporting import DatasetDialog, ExportDialog, ReportDialog
from ui.desktop.dialogs.measuring import MeasureDialog
from ui.desktop.dialogs.packs import WithdrawDialog
from ui.desktop.dialogs.training import TrainDialog
from ui.desktop.dialogs.writing import NegateDialog
from ui.desktop.pack_window import PackWindow
from ui.desktop.parts.grid import Grid


def visible_button(user, text):
    return user.find(QAbstractButton, lambda each: each.text() == text)


def test_typing_into_a_new_dialog_fills_its_first_field_and_confirms_nothing(user, negated):
    rating.draw(negated, "validity", items=2)
    user.open(negated, "Rate")
    user.click("Write packs…")
    QTest.keyClicks(user.front.focusWidget(), "P1, P2")
    user.press("Return")
    user.settle()
    assert {p.name for p in negated.parent.glob("*.earpack")} == {"c-P1.earpack", "c-P2.earpack"}
    forms = ReportDialog, ExportDialog, DatasetDialog, NegateDialog, MeasureDialog, TrainDialog
    for form in (*forms, WithdrawDialog):
        form(user.window, user.window.workspace).open()
        assert not isinstance(user.front.focusWidget(), QAbstractButton), form
        user.press("Esc")


def test_a_page_gives_the_keyboard_to_no_button(user, negated):
    user.open(negated, "Prompts")
    may_end = hold_the_lane(user)
    for page in "4251":
        user.press(f"Ctrl+{page}")
        user.wait(lambda: not user.window.workspace.loader.busy)
        assert not isinstance(QApplication.focusWidget(), QAbstractButton), page
    assert "at 1, none repeats" in user.view.prompts.summary.toolTip()
    user.press("Ctrl+2")
    user.sees("A run's clips appear here")
    may_end.set()


def test_only_a_job_at_work_has_a_moving_bar(user, negated):
    def slow_to_start():
        while not may_end.wait(0.01):
            yield Progress("Measuring", 0, 9, "pairs")
        return Outcome("Done.")

    user.open(negated, "Prompts")
    may_end = hold_the_lane(user)
    hold_the_lane(user, "Later").set()
    user.window.workspace.jobs.start("Measuring", slow_to_start())
    user.sees("0 of 9 pairs · starting")
    bars = {bar.accessibleName(): bar for bar in user.window.findChildren(QProgressBar)}
    assert [bars[name].maximum() == 0 for name in ("Earlier", "Later")] == [True, False]
    may_end.set()


def test_the_list_of_systems_says_which_are_missing_or_paid(user, negated):
    user.open(negated, "Generate")
    box, shown = user.view.generate.form.system, []
    for row in range(box.count()):
        option = QStyleOptionViewItem()
        box.itemDelegate().initStyleOption(option, box.model().index(row, 0))
        shown.append(option.text)
    assert {"control-deaf", "audiogen  (not installed)", "stable-audio-2.5  (paid)"} <= {*shown}


def test_extra_raters_are_named_and_counted_as_beyond_the_plan(user, negated):
    rating.draw(negated, "validity", items=1)
    pack = rating.pack(negated, "P1")
    user.open(negated, "Rate")
    view = rating.begin_rating(user)
    assert not visible_button(user, "Undo (Backspace)").isEnabled()
    user.press("1")
    assert visible_button(user, "Undo (Backspace)").isEnabled() and view.round.done
    user.press("Esc")
    user.sees("Raters so far: P1, scripted keys. To go on")

    rater = User(PackWindow(pack), user.qtbot)
    rater.window.show()
    rater.press("Space", "Return", "1")
    assert visible_button(rater, "Open the folder")
    rater.window.close()
    user.click("Merge packs…")
    user.give_path(pack)
    user.wait(lambda: user.view.rate.table.item(0, 4).text() == "2 (1 planned)")

    more = visible_button(user, "More")
    more.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    QCursor.setPos(user.window.mapToGlobal(QPoint(5, 400)))
    more.menu().popup(user.window.pos())
    QTest.keyClick(more.menu(), Qt.Key.Key_Escape)
    assert not more.underMouse()
    user.click("New campaign…")
    user.fill("Task", "Pair")
    user.sees("Raters hear two clips")
    user.press("Esc")


@pytest.mark.parametrize("look", ["light", "dark"])
def test_a_number_field_has_an_edge_and_arrows_that_work(user, negated, look):
    theme.choose(look)
    user.open(negated, "Generate")
    box = user.find(QSpinBox, lambda each: each.accessibleName() == "Families")
    edge = box.grab().toImage().pixelColor(box.width() // 2, 0)
    assert edge.name() == theme.colours().line
    before = box.value()
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(box.width() - 8, 5))
    assert box.value() == before + 1
    theme.choose("system")


def test_a_corrected_prompt_is_marked_so(user, negated):
    user.open(negated, "Prompts")
    table = user.view.prompts.editor.view.findChild(Grid)
    user.click_row(table, 1)
    user.click("Correct the prompt…")
    user.fill("Prompt", "None of it is heard")
    user.press("Return")
    user.wait(lambda: table.findItems("is heard  [corrected]", Qt.MatchFlag.MatchEndsWith))


def test_undo_is_on_only_while_a_part_of_the_first_answer_stands(user, negated):
    rating.draw(negated, "validity", items=1, mark_events=True)
    user.open(negated, "Rate")
    rating.begin_rating(user)
    undo, states = visible_button(user, "Undo (Backspace)"), []
    for key in ("Backspace", "1", "Backspace"):
        user.press(key)
        states.append(undo.isEnabled())
    assert states == [False, True, False]
