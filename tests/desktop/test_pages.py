import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

import earmark
from tests.support import studies
from tests.support.studies import rows
from ui.desktop import preferences
from ui.desktop.dialogs.group import GroupDialog
from ui.desktop.workspace import PAGES


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(5, 5), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(5, 5), *how))


def test_the_demo_sounds_while_it_is_still_being_made(user, speaker):
    user.click("Try the demo")
    workspace = user.window.workspace
    user.wait(lambda: workspace.transport.player.position > 0)
    assert workspace.jobs.tasks
    user.click("Cancel")
    user.sees("Finished work is saved")


def test_a_run_pauses_cancels_and_resumes(user, negated):
    user.open(negated, "Generate")
    user.fill("Seeds", "0,1,2,3")
    user.click("Measure the clips afterwards")
    user.press("Ctrl+Return")
    user.sees(" left")
    user.click("Pause")
    user.sees("paused")
    user.click("Cancel")
    user.settle()
    made = len(rows(negated, "clips"))
    user.click("Resume")
    user.settle()
    assert 0 < made < len(rows(negated, "clips"))
    assert "Made 0 " in earmark.generate(negated, "control-deaf", seeds=range(4)).summary


def test_files_that_cannot_be_opened_leave_the_open_study_open(user, negated, tmp_path):
    newer = studies.negated(tmp_path / "newer")
    with closing(sqlite3.connect(newer)) as connection:
        connection.execute("PRAGMA user_version = 99")
    (tmp_path / "text.earmark").write_text("Not a study, whatever its name says." * 9)
    drop(user, negated)
    for path, message in (
        (newer, "newer Earmark"),
        (tmp_path / "text.earmark", "not an Earmark study"),
        (tmp_path / "gone.earmark", "no study at"),
    ):
        drop(user, path)
        assert user.sees(message) and user.window.workspace.path == negated


def test_a_new_study_never_replaces_one(user, negated):
    user.press("Ctrl+N")
    user.give_path(negated)
    assert user.sees("never replaces") and len(rows(negated, "captions")) == 8


def test_recent_studies_are_offered(user, negated):
    user.open(negated, "Prompts")
    user.press("Ctrl+W")
    user.click_row(user.window.welcome.recent, 0)
    assert user.sees("8 captions")


def test_an_unclear_table_is_previewed_until_its_column_is_chosen(user, negated, tmp_path):
    lines = [
        ("A door slams shut", "A door opens slowly"),
        ("Leaves rustle softly", "A tap drips twice"),
    ]
    user.open(negated, "Prompts")
    drop(user, studies.write_table(tmp_path / "t.csv", ["left", "right"], lines))
    user.sees("left, right")
    assert not user.front.confirm.isEnabled()
    user.fill("Caption column", "right")
    user.click("Import")
    user.settle()
    assert rows(negated, "captions", text="A tap drips twice")
    assert not rows(negated, "captions", text="A door slams shut")


def test_every_page_of_an_empty_study_says_what_to_do(user, tmp_path):
    user.window.open_study(tmp_path / "s.earmark", create=True)
    for page in range(2, 6):
        user.press(f"Ctrl+{page}")
        user.click("Go to Generate" if page == 3 else "Go to Prompts")
    assert user.sees("Start with captions")


def test_search_then_correct_a_split_and_a_prompt(user, negated):
    user.open(negated, "Prompts")
    user.fill("Search", "siren")
    user.sees("1 family")
    user.click("Correct the events…")
    user.find(QPlainTextEdit, bool).setPlainText("a siren wails")
    user.click("Save")
    user.settle()
    assert rows(negated, "captions", text=studies.CAPTIONS[0])[0]["events"] == ["a siren wails"]
    user.click_row(user.view.prompts.editor.view.grid, 1)
    user.click("Correct the prompt…")
    user.fill("Prompt", " ")
    user.press("Return")
    user.sees("The prompt is empty")
    user.fill("Prompt", "The siren is gone")
    user.press("Return")
    assert [row["text"] for row in rows(negated, "prompts", writer="user")] == ["The siren is gone"]


def test_a_typed_caption_shows_its_family_as_text(user, negated):
    caption = "A <b>dog</b> barks & a cat meows"
    user.open(negated, "Prompts")
    user.fill("Try a caption", "A goat bleats and a cat meows")
    family = user.view.prompts.editor.view
    assert family.grid.rowCount() > 15 and len(rows(negated, "captions")) == 8
    user.fill("Try a caption", caption)
    user.press("Return")
    user.settle()
    assert QTextDocumentFragment.fromHtml(family.caption.text()).toPlainText() == caption
    assert rows(negated, "captions", text=caption)
    for label in user.view.findChildren(QLabel):
        assert label.textFormat() != Qt.TextFormat.AutoText or "<" not in label.text()


def test_without_a_sound_device_listening_explains_and_all_else_works(user, measured):
    preferences.remember("device", "Unplugged headphones")
    before = measured.read_bytes()
    user.open(measured, "Listen")
    user.press("2")
    user.sees("Unplugged headphones")
    user.press("Ctrl+5")
    user.sees("under full negation")
    user.window.close_study()
    assert measured.read_bytes() == before


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_fits_a_small_screen_in_both_themes(user, measured, theme):
    earmark.perturb(measured)
    earmark.generate(measured, "control-aware", seconds=1, limit=6)
    user.window.set_theme(theme)
    user.open(measured, "Prompts")
    for page in PAGES:
        user.view.show_page(page)
        user.settle()
        least = user.window.minimumSizeHint()
        assert least.width() <= 1280 and least.height() <= 640
        assert (user.window.grab().toImage().pixelColor(140, 60).lightness() < 128) == (
            theme == "dark"
        )


def test_a_typed_caption_can_be_generated_alone_and_heard(user, negated):
    user.open(negated, "Prompts")
    user.fill("Try a caption", "A goat bleats")
    user.press("Return")
    user.settle()
    user.click("Generate…")
    user.fill("Seconds", "0.5")
    user.click("Generate")
    user.settle()
    assert len(rows(negated, "clips")) == (1 + 4 + 1) * 2
    user.press("Ctrl+1")
    user.settle()
    user.click("Listen")
    user.settle()
    assert user.view.listen.tiles[1].caption.text() == "A goat bleats"


def test_prompts_are_imported_with_a_chosen_mapping(user, negated, tmp_path):
    lines = [("Leaves rustle softly", "Leaves do not rustle")]
    user.open(negated, "Prompts")
    user.press("Alt+F")
    for key in (Qt.Key.Key_I, Qt.Key.Key_P):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    user.give_path(studies.write_table(tmp_path / "t.csv", ["left", "right"], lines))
    assert "--column" not in user.sees("left, right").text()
    for role, column in (("Caption", "left"), ("Prompt", "right")):
        user.fill(role, column)
        user.settle()
    user.click("Import")
    user.settle()
    assert rows(negated, "prompts", text="Leaves do not rustle", kind="negation")


def test_a_new_group_is_shown_and_removed_only_on_a_second_press(user, negated):
    user.open(negated, "Prompts")
    GroupDialog(user.window, user.window.workspace).open()
    user.fill("Name", "mine")
    user.find(QPlainTextEdit, bool).setPlainText("Calm music\nQuiet music")
    user.click("Save")
    user.click("Edit the group…")
    user.click("Remove it")
    assert len(rows(negated, "prompts", group="mine")) == 2
    user.click("Press again to confirm")
    assert rows(negated, "prompts", group="mine") == []


def test_a_chosen_folder_fills_its_field(user, negated, tmp_path):
    user.open(negated, "Generate")
    user.click("Choose…")
    user.give_path(tmp_path)
    assert user.view.generate.form.folder.text() == str(tmp_path)


def test_good_news_is_kept_apart_from_an_unread_problem(user):
    user.window.banner.problem("It failed.")
    user.window.banner.notice("It worked.")
    assert user.sees("It failed.").parent().property("problem")
    assert not user.sees("It worked.").parent().property("problem")


def test_a_table_that_is_opened_as_a_study_is_offered_for_import(user, tmp_path):
    user.click("Open a study or pack…")
    user.give_path(studies.caption_file(tmp_path))
    user.wait(lambda: user.front.windowTitle() == "Name the new study")
    user.give_path(tmp_path / "new")
    user.sees("8 captions, 8 distinct")
    user.press("Esc")


def test_a_typed_caption_that_the_study_has_is_not_called_new(user, negated):
    before = rows(negated, "captions")
    user.open(negated, "Prompts")
    user.fill("Try a caption", "A goat bleats")
    user.sees("Not in the study yet")
    user.fill("Try a caption", before[3]["text"])
    user.sees("In the study already")
    user.click("Go to it")
    user.settle()
    listed = user.view.prompts.list
    assert listed.currentIndex().data() == before[3]["text"]
    assert rows(negated, "captions") == before


def test_a_group_is_listed_with_its_prompt_and_an_edit_says_what_waits(user, tmp_path):
    path = tmp_path / "groups.earmark"
    earmark.perturb(path)
    earmark.generate(path, "control-aware", limit=1, seconds=0.5)
    user.open(path, "Prompts")
    family = user.view.prompts.editor.view
    title = f"{family.caption.text()} · {family.grid.item(0, 1).text()}"
    assert user.view.prompts.list.currentIndex().data() == title
    user.click("Edit the group…")
    texts = user.field("Prompts")
    texts.setPlainText(texts.toPlainText() + " tonight")
    user.click("Save")
    user.sees("This group now lacks 2 clips")
