"""What all dialogs share."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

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
