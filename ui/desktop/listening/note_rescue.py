"""Where notes go when their study closes and still cannot be written."""

import json
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from backend.home import home
from backend.operations.job import explain
from workbench.store.notes import Note
from workbench.store.study import now


def rescue_file() -> Path:
    return home() / "unsaved notes.jsonl"


def rescue(parent: QWidget, study: Path, notes: Collection[Note], *, forewarned: bool) -> None:
    """Waits until any message has been read, since the window may be about to go."""
    fields = (
        {"study": str(study), "at": now(), "text": n.text, "on": n.about, "seconds": n.subject.span}
        for n in notes
    )
    lines = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in fields)
    try:
        rescue_file().parent.mkdir(parents=True, exist_ok=True)
        with rescue_file().open("a", encoding="utf-8") as stream:
            stream.write(lines)
        if forewarned:
            return
        where = f"They are kept in {rescue_file()}."
    except OSError as error:
        QApplication.clipboard().setText(lines)
        where = f"Nor could they be kept in a file: {explain(error)} They are on the clipboard, "
        where += "so paste them somewhere before you close this message."
    box = QMessageBox(parent.window())
    box.setWindowTitle("Earmark")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"The latest notes could not be saved in {study.name}. {where}")
    box.setDetailedText(lines)
    box.exec()
    box.deleteLater()
