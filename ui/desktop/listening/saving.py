"""Asking for files to hear, and for where to save a clip or a figure."""

from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QFileDialog, QWidget

from backend.operations.listening_files import file_stem, save_bytes, wav
from ui.desktop.dialogs.choosing import choose_files, file_dialog
from ui.desktop.listening.stage import Stage
from ui.desktop.workspace import Workspace
from workbench.tables.cells import AUDIO_SUFFIXES

_AUDIO = f"Audio ({' '.join('*' + suffix for suffix in sorted(AUDIO_SUFFIXES))});;All files (*)"
_FIGURES = ("pdf", "svg", "png")
_saved_in: WeakKeyDictionary[Workspace, Path] = WeakKeyDictionary()


def ask_for_files(parent: QWidget, chosen: Callable[[list[Path]], object]) -> None:
    choose_files(parent, "Add audio files", _AUDIO, chosen)


def _ask_to_save(
    workspace: Workspace,
    parent: QWidget,
    title: str,
    stem: str,
    kinds: tuple[str, ...],
    make: Callable[[str], bytes],
) -> None:
    def save(path: Path) -> None:
        kind, _saved_in[workspace] = path.suffix[1:].lower(), path.parent
        if kind in kinds:
            workspace.jobs.start(title, save_bytes(path, lambda: make(kind)), writes=path)
        else:  # adding a suffix now could replace a file that the dialog did not ask about
            endings = " or ".join(f".{each}" for each in kinds)
            workspace.problem.emit(f"Nothing was saved. Give a name that ends in {endings}.")

    dialog = file_dialog(parent, title, ";;".join(f"{k.upper()} (*.{k})" for k in kinds), save)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDirectory(str(_saved_in.get(workspace, workspace.path.absolute().parent)))
    dialog.setDefaultSuffix(kinds[0])
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(name.split()[0].lower()))
    dialog.selectFile(f"{stem}.{kinds[0]}")
    dialog.open()


def ask_to_save_clip(workspace: Workspace, stage: Stage) -> None:
    tile = stage.tile
    if tile and tile.heard:
        stem, sound = f"{file_stem(tile.text)}_{file_stem(tile.maker)}", tile.heard.sound
        _ask_to_save(workspace, stage, "Save the clip", stem, ("wav",), lambda _: wav(sound))


def ask_to_save_figure(workspace: Workspace, stage: Stage) -> None:
    tiles, view, pair = (
        [each.tile for each in stage.on_show if each.sound],
        stage.zoom.view,
        stage.pair,
    )

    def draw(kind: str) -> bytes:
        from ui.report import comparison

        return comparison.draw(tiles, view, kind, pair=pair is not None)

    if tiles:
        _ask_to_save(workspace, stage, "Save the figure", file_stem(tiles[0].text), _FIGURES, draw)
