"""Keys in a dialog's fields."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.studies import rows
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
