"""Backups, restoring, thinning and the error dialog, in the real window."""

import gzip
import shutil
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from backend import log
from backend.operations import files
from backend.operations.job import Progress
from tests.support import studies
from ui.desktop import keeper
from ui.desktop.dialogs.trouble import TroubleDialog
from workbench.store import backups, disk, families, thinning, upgrade
from workbench.store.study import Study

FORMAT_1 = Path(__file__).parents[1] / "store" / "released" / "format-1.earmark.gz"


def pick(user, title):
    """Click an entry of the File menu."""
    bar, left = user.front.menuBar(), Qt.MouseButton.LeftButton
    QTest.mouseClick(bar, left, pos=bar.actionGeometry(bar.actions()[0]).center())
    menu = user.find(QMenu, lambda _: True)
    (action,) = (each for each in menu.actions() if each.text().replace("&", "") == title)
    QTest.mouseClick(menu, left, pos=menu.actionGeometry(action).center())


def dropped(path):
    with Study(path) as study:
        return thinning.dropped_clips(study)


def backed_up(path):
    return [each for each in backups.every(path) if "tables only" not in each.name]


def test_new_work_is_backed_up_while_open_and_on_closing(user, negated, monkeypatch):
    monkeypatch.setattr(keeper, "_EVERY_MS", 100)
    user.open(negated, "Prompts")
    user.wait(lambda: backed_up(negated))
    user.window.workspace.findChild(keeper.Keeper).timer.stop()
    families.add_captions(user.window.workspace.study, [("A kettle sings", (), ())])
    user.press("Ctrl+W")
    user.wait(lambda: len(backed_up(negated)) == 2)


def test_a_backup_that_fails_says_so(user, negated, monkeypatch):
    monkeypatch.setattr(keeper, "_EVERY_MS", 100)
    monkeypatch.setattr(disk, "room", lambda _: -1)
    user.open(negated, "Prompts")
    families.add_captions(user.window.workspace.study, [("A kettle sings", (), ())])
    user.sees("No backup was made")


def test_the_window_lives_while_an_older_study_is_upgraded(user, tmp_path, monkeypatch):
    old, may_end, migrate = tmp_path / "old.earmark", threading.Event(), upgrade.migrate
    old.write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    with monkeypatch.context() as full:
        full.setattr(upgrade, "migrate", lambda _: files.make_folder(old))
        user.window.open_study(old)
        user.wait(user.window.banner.problems.isVisible)
    user.sees("cannot be made")
    assert user.window.workspace is None and upgrade.is_due(old)
    monkeypatch.setattr(upgrade, "migrate", lambda to: may_end.wait(30) and migrate(to))
    user.window.open_study(old)
    user.press("Escape")
    user.sees("saved by an earlier Earmark")
    may_end.set()
    user.wait(lambda: user.window.workspace)
    assert backups.every(old) and not upgrade.is_due(old) and user.front is user.window


def test_jobs_that_closing_stopped_are_named_once_on_reopening(user, negated, monkeypatch):
    def endless():
        while True:
            yield Progress("Working")

    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    user.open(negated, "Prompts")
    for title in ("Running", "Waiting"):
        user.window.workspace.jobs.start(title, endless())
    user.open(negated, "Prompts")
    user.sees("was closed: Running; Waiting.")
    user.open(negated, "Prompts")
    assert not user.window.banner.notices.isVisible()


def test_a_deleted_study_is_restored_and_opened(user, negated):
    prompts = studies.rows(negated, "prompts")
    user.open(negated, "Prompts")
    pick(user, "Back up now")
    user.sees("Backed up")
    user.open(studies.negated(negated.parent / "other", ["A gong sounds"]), "Prompts")
    pick(user, "Restore from a backup…")
    user.fill("Study", "~nobody-has-this-name/..")
    user.sees("Choose a study that has")
    user.fill("Study", str(negated))
    user.fill("Restore as", negated.name)
    user.press("Return")
    user.sees("never replaces a study")
    negated.unlink()
    user.fill("Restore as", "again")
    user.click("Restore")
    user.wait(lambda: user.window.workspace.path == negated.with_stem("again"))
    user.sees("Restored")
    assert studies.rows(negated.with_stem("again"), "prompts") == prompts


def test_a_backup_that_was_kept_elsewhere_can_be_chosen(user, negated, cli):
    cli("backup", negated)
    (negated.parent / "stick").mkdir()
    kept = shutil.move(backups.every(negated)[0], negated.parent / "stick" / "x.earmark-backup")
    pick(user, "Restore from a backup…")
    user.click("Choose…")
    user.give_path(kept)
    user.click("Restore")
    user.wait(lambda: user.window.workspace)
    assert studies.rows(user.window.workspace.path, "prompts") == studies.rows(negated, "prompts")


def test_audio_is_dropped_as_previewed_and_planned_again(user, measured):
    user.open(measured, "Results")
    pick(user, "Drop measured audio…")
    user.sees("the audio of 0 clips")
    assert not user.front.confirm.isEnabled()
    user.fill("Families to keep", "2")
    user.press("Tab")
    user.wait(user.front.confirm.isEnabled)
    promised = user.sees("This drops").text()
    user.click("Drop the audio")
    user.settle()
    assert dropped(measured) and f"audio of {dropped(measured)} clips" in promised
    user.press("Ctrl+2")
    user.settle()
    table = user.view.generate.status.table
    assert sum(int(table.item(row, 5).text()) for row in (0, 1)) == dropped(measured)
    pick(user, "Drop measured audio…")
    user.click("Plan dropped clips again")
    user.sees("back into the plan")


@pytest.mark.parametrize("under_a_dialog", [False, True])
def test_an_unexpected_error_can_be_copied_and_left(user, negated, under_a_dialog):
    def faulty(word):
        yield Progress("Working")
        raise KeyError(word)

    log.start()
    user.open(negated, "Prompts")
    if under_a_dialog:
        pick(user, "Drop measured audio…")
    before = QApplication.activeModalWidget()
    for word in ("<b>first</b>", "second"):
        user.window.workspace.jobs.start("Working", faulty(word))
    user.settle()
    user.wait(lambda: isinstance(QApplication.activeModalWidget(), TroubleDialog))
    user.click("Copy details")
    copied = QGuiApplication.clipboard().text()
    for part in ("Traceback", "KeyError: '<b>first</b>'", "KeyError: 'second'"):
        assert part in copied and part in log.path().read_text()
    user.press("Escape")
    assert QApplication.activeModalWidget() is before
    if before:
        user.press("Escape")
    pick(user, "Check the study")
    user.sees("is sound")


def test_the_search_index_is_completed_on_opening_and_after_each_job(user, negated, monkeypatch):
    indexed = []
    monkeypatch.setattr(keeper, "complete_index", indexed.append)
    user.open(negated, "Prompts")
    pick(user, "Check the study")
    user.wait(lambda: indexed == [negated] * 2)
