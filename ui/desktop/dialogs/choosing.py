"""File dialogs that do not block, and that start where the last one ended."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QWidget

from ui.desktop import preferences
from ui.desktop.parts.basics import button, row
from workbench.store.study import SUFFIX

STUDIES = f"Earmark studies (*{SUFFIX});;All files (*)"
TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.json *.jsonl);;All files (*)"

Chosen = Callable[[Path], object]


def _dialog(parent: QWidget, title: str, kinds: str, chosen: Chosen) -> QFileDialog:
    dialog = QFileDialog(
        parent.window(), title, preferences.recall("folder", str(Path.home())), kinds
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.remember("folder", str(path if path.is_dir() else path.parent))
        chosen(path)

    dialog.accepted.connect(accept)
    return dialog


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Chosen) -> None:
    dialog = _dialog(parent, title, kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_folder(parent: QWidget, title: str, chosen: Chosen) -> None:
    dialog = _dialog(parent, title, "", chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def folder_row(field: QLineEdit, title: str) -> QHBoxLayout:
    """`field`, beside a button that fills it from a folder dialog."""
    browse = button(
        "Choose…", lambda: choose_folder(field, title, lambda path: field.setText(str(path)))
    )
    return row(field, browse, grow=field)


def name_study(parent: QWidget, title: str, suggestion: str, chosen: Chosen) -> None:
    """The caller refuses a name that is taken, so the dialog does not offer to replace it."""

    def with_suffix(path: Path) -> None:
        chosen(path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX))

    dialog = _dialog(parent, title, STUDIES, with_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(suggestion + SUFFIX)
    dialog.open()
