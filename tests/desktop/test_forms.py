"""What all dialogs share."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QPushButton

import earmark
from tests.support.rating import draw
from tests.support.studies import rows
from ui.desktop.dialogs.campaign import CampaignDialog
from ui.desktop.dialogs.exporting import ExportDialog
from ui.desktop.dialogs.writing import NegateDialog


@pytest.mark.parametrize("first", ["Ctrl+A", "End"])
def test_a_typed_number_replaces_all_and_enter_confirms(user, negated, first):
    before = rows(negated, "prompts")
    user.open(negated, "Prompts")
    user.click("Negate…")
    dialog = user.front
    assert isinstance(dialog, NegateDialog)
    dialog.confirm.setFocus()
    user.fill("Wordings", "2")
    dialog.limit.setFocus()
    user.press(first)
    QTest.keyClick(dialog.limit, Qt.Key.Key_1)
    user.press("Return")
    user.settle()
    assert user.front is user.window
    added = [row for row in rows(negated, "prompts") if row not in before]
    assert len({row["caption_id"] for row in added}) == 1


def test_a_refusal_makes_the_dialog_taller_and_squeezes_no_field(user, negated):
    user.open(negated, "Rate")
    CampaignDialog(user.window, user.window.workspace).open()
    dialog = user.front
    user.settle()
    before = dialog.tabs.height()
    dialog.complain("Too many words. " * 40)
    user.settle()
    assert dialog.tabs.height() >= before


def test_a_typed_folder_that_names_no_user_goes_beside_the_study(user, negated):
    user.open(negated, "Prompts")
    ExportDialog(user.window, user.window.workspace).open()
    user.fill("Folder", " ~nobody-has-this-name ")
    user.press("Return")
    user.settle()
    assert (negated.parent / "~nobody-has-this-name" / "prompts.csv").is_file()


def test_a_campaign_is_renamed_and_a_clash_keeps_the_dialog_open(user, negated):
    for name in ("Campaign 3", "taken"):
        draw(negated, "validity", name, items=3)
    user.open(negated, "Rate")
    table = user.view.rate.table
    user.click_row(table, 0)
    user.pick("More", "Rename the campaign…")
    user.fill("New name", "Taken")
    user.press("Return")
    user.sees("has a campaign called “taken”")
    user.fill("New name", "<b>Main</b>")
    user.press("Return")
    user.wait(lambda: table.item(0, 0).text() == "<b>Main</b>")
    assert table.currentRow() == 0
    user.click("New campaign…")
    assert user.field("Name").text() == "Campaign 4"
    user.fill("Name", "Campaign 3")
    user.click("Draw")
    user.sees("was called “Campaign 3”")
    user.press("Escape")


def test_enter_on_cancel_cancels(user, negated):
    before = rows(negated, "prompts")
    user.open(negated, "Prompts")
    user.click("Negate…")
    user.fill("Wordings", "2")
    user.find(QPushButton, lambda each: each.text() == "Cancel").setFocus()
    user.press("Return")
    user.settle()
    assert user.front is user.window
    assert rows(negated, "prompts") == before


def test_a_refused_draw_brings_the_design_back(user, negated):
    user.open(negated, "Rate")
    user.click("New campaign…")
    user.fill("Name", "Mine")
    doubted = user.find(QCheckBox, lambda each: "doubted" in each.text())
    doubted.setChecked(True)
    user.click("Draw")
    user.settle()
    assert isinstance(user.front, CampaignDialog) and user.front.problem.isVisible()
    assert user.field("Name").text() == "Mine"
    doubted.setChecked(False)
    user.click("Draw")
    user.settle()
    user.sees("items for “Mine”")
    user.wait(lambda: not user.window.findChildren(CampaignDialog), 10)


def test_a_study_of_groups_is_pointed_to_the_task_that_fits(user, tmp_path):
    earmark.perturb(tmp_path / "groups.earmark")
    user.open(tmp_path / "groups.earmark", "Rate")
    user.click("New campaign…")
    user.click("Draw")
    user.sees("choose “Pair similarity”")
    user.press("Escape")
