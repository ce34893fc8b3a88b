"""File dialogs that do not block, and that start where the last of their kind ended."""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileInfo, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QFileDialog,
    QFileIconProvider,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTreeView,
    QWidget,
)

from ui.desktop import preferences
from ui.desktop.parts.basics import button, row
from workbench.errors import EarmarkError
from workbench.store import packs
from workbench.store.study import SUFFIX

STUDIES = f"Earmark studies (*{SUFFIX});;All files (*)"
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl")
TABLES = f"Tables (*{' *'.join(TABLE_SUFFIXES)});;All files (*)"

Chosen = Callable[[Path], object]


class _ByNameOnly(QFileIconProvider):
    """Qt reads each listed file to guess its type, and closing a study's file drops its locks."""

    def icon(self, of: Any) -> QIcon:
        if isinstance(of, QFileInfo):
            of = self.IconType.Folder if of.isDir() else self.IconType.File
        return super().icon(of)

    def type(self, info: QFileInfo) -> str:
        return "Folder" if info.isDir() else f"{info.suffix().upper()} file".strip()


@cache
def _icons() -> QFileIconProvider:
    return _ByNameOnly()  # a dialog does not own its provider


def typed_path(field: QLineEdit) -> Path:
    try:
        return Path(field.text().strip()).expanduser()
    except RuntimeError:  # a half-typed "~name"
        return Path(field.text().strip())


def typed_folder(field: QLineEdit, study: Path) -> Path:
    """A bare name goes beside the study: a window has no working folder that its user knows of."""
    if not field.text().strip():
        raise EarmarkError("Name the folder, or choose one.")
    return study.resolve().parent / typed_path(field)


def file_dialog(parent: QWidget, title: str, kinds: str, chosen: Chosen) -> QFileDialog:
    """Every file dialog must be made here."""
    memory = "folder" if SUFFIX in kinds or packs.SUFFIX in kinds else "data folder"
    folder = preferences.recall(memory, preferences.recall("folder", str(Path.home())))
    dialog = QFileDialog(parent.window(), title, folder, kinds)
    if sys.platform == "linux":  # GTK's and KDE's dialogs read the files too, in this process
        dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    dialog.setIconProvider(_icons())
    if files := dialog.findChild(QTreeView):  # Qt's own widths cut the sizes and dates short
        header = files.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.remember(memory, str(path if path.is_dir() else path.parent))
        chosen(path)

    dialog.accepted.connect(accept)
    return dialog


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Chosen) -> None:
    dialog = file_dialog(parent, title, kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_files(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[list[Path]], object]
) -> None:
    dialog = file_dialog(
        parent, title, kinds, lambda _: chosen([*map(Path, dialog.selectedFiles())])
    )
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.open()


def choose_folder(parent: QWidget, title: str, chosen: Chosen) -> None:
    dialog = file_dialog(parent, title, "", chosen)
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

    dialog = file_dialog(parent, title, STUDIES, with_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(suggestion + SUFFIX)
    dialog.open()
