"""Bringing back captions that were set aside, on the Prompts page."""

from PySide6.QtWidgets import QPlainTextEdit

from tests.support import studies
from tests.support.studies import rows

DOUBTED = [
    f"A zorbler is rattling and a {cry}" for cry in ("hen clucks", "goat bleats", "cow moos")
]


def test_a_correction_starts_from_the_guess_and_keeps_the_place_in_the_list(user, tmp_path):
    study = studies.negated(tmp_path, [*DOUBTED, "A gong rings"])
    user.open(study, "Prompts")
    page = user.view.prompts
    page.filters[3].choose("set-aside")
    user.sees("3 families")
    user.click_row(page.list, 1)
    following = page.list.ids[2]
    user.click("Correct the events…")
    events = user.find(QPlainTextEdit, bool)
    _, cry = events.toPlainText().splitlines()
    events.setPlainText(f"rattling\n{cry}")
    user.click("Save")
    user.sees(f"The caption now has prompts for: rattling; {cry}.")
    user.sees("2 families")
    assert page.list.current == following
    (saved,) = rows(study, "captions", text=f"A zorbler is rattling and {cry}")
    assert saved["events"] == ["rattling", cry]


def test_clicking_the_chosen_row_leaves_a_typed_caption(user, negated):
    user.open(negated, "Prompts")
    page = user.view.prompts
    user.fill("Try a caption", DOUBTED[0])
    user.sees("Add it to correct its events")
    user.click_row(page.list, 0)
    assert page.editor.trial.text() == ""
