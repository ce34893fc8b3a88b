"""A process that closes a study's file outside SQLite loses its locks, and could lose its log."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from PySide6.QtWidgets import QTreeView

from tests.support.checkout import ROOT
from tests.support.studies import rows
from ui.desktop import preferences
from workbench.store import families
from workbench.store.packs import is_pack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc/locks")


def holders(study):
    fields = [line.split() for line in Path("/proc/locks").read_text().splitlines()]
    return {int(each[-4]) for each in fields if each[-3].endswith(f":{study.stat().st_ino}")}


def test_listing_the_studys_folder_keeps_its_locks(user, negated):
    preferences.remember("folder", str(negated.parent))
    user.open(negated, "Prompts")
    user.press("Ctrl+O")
    listing = user.find(QTreeView, lambda view: view.objectName() == "treeView")
    user.wait(lambda: listing.model().rowCount(listing.rootIndex()))
    user.qtbot.wait(200)
    assert not is_pack(negated)
    assert os.getpid() in holders(negated)
    user.press("Esc")


def test_every_file_dialog_is_made_in_one_place():
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "ui").rglob("*.py")}
    makers = ("QFileDialog(", "QFileDialog.get", "QFileSystemModel")
    assert [name for name, text in sources.items() if any(m in text for m in makers)] == [
        "choosing.py"
    ]


def test_work_survives_even_if_the_window_loses_its_locks(user, negated):
    user.open(negated, "Prompts")
    user.wait(lambda: holders(negated) & {child.pid for child in psutil.Process().children()})
    for path in filter(Path.is_file, negated.parent.glob(f"{negated.name}*")):
        path.read_bytes()
    assert os.getpid() not in holders(negated)
    command = [sys.executable, "-m", "ui.cli.main", "check", negated]
    subprocess.run(command, cwd=ROOT, check=True)
    families.add_captions(user.window.workspace.study, [("Added afterwards", (), ())])
    command[3:] = ["export", negated, "captions"]
    assert b"Added afterwards" in subprocess.check_output(command, cwd=ROOT)
    user.window.close_study()
    assert rows(negated, "captions", text="Added afterwards")
