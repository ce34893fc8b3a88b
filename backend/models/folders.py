"""The files of a checkpoint or a bank of recordings, and the digest that identifies them."""

import hashlib
import os
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from workbench.errors import EarmarkError

_AUDIO = {".aac", ".aif", ".aifc", ".aiff", ".au", ".caf", ".flac", ".m4a", ".mp3", ".mp4"}
_AUDIO |= {".oga", ".ogg", ".opus", ".w64", ".wav", ".wave", ".webm", ".wma"}
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}


def visible_files(folder: Path) -> list[Path]:
    """Every file below `folder`, without what file managers and download tools leave there."""
    if not folder.is_dir():
        raise EarmarkError(f"There is no folder {folder}. Check the path.")
    found, seen = [], set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        seen.add(Path(parent).resolve())
        folders[:] = sorted(
            name for name in folders if _visible(name) and Path(parent, name).resolve() not in seen
        )
        found += [Path(parent, name) for name in files if _visible(name)]
    return found


def bank_files(folder: Path) -> list[Path]:
    """The recordings of a bank, which has one folder per label."""
    found = [
        path
        for path in visible_files(folder)
        if path.suffix.lower() in _AUDIO and path.parent != folder
    ]
    if not found:
        raise EarmarkError(
            f"{folder} holds no labelled recordings. A bank has one folder for each label, "
            "with that label's audio files inside, such as 'Dog bark/one.wav'."
        )
    return found


def file_digest(path: Path) -> str:
    digest = hashlib.sha256()
    try:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    except OSError as error:
        raise EarmarkError(f"Cannot read {path}: {error.strerror}. Restore or remove it.") from None
    return digest.hexdigest()


def file_digests(folder: Path, files: Iterable[Path]) -> dict[Path, str]:
    """Each file's digest, in an order that is the same on every system."""
    return {path: file_digest(path) for path in sorted(files, key=lambda f: _name(folder, f))}


def folder_digest(folder: Path, digests: Mapping[Path, str]) -> str:
    """Changes with any file's name or bytes, and not with where the folder is."""
    listing = "".join(f"{digest} {_name(folder, path)}\n" for path, digest in digests.items())
    return "sha256:" + hashlib.sha256(listing.encode(errors="surrogatepass")).hexdigest()[:16]


def checkpoint_digest(folder: Path) -> str:
    if folder.is_file():
        return "sha256:" + file_digest(folder)[:16]
    files = visible_files(folder)
    if not files:
        raise EarmarkError(f"{folder} is empty. Give the folder that holds the model's files.")
    return folder_digest(folder, file_digests(folder, files))


def bank_digest(folder: Path) -> str:
    return folder_digest(folder, file_digests(folder, bank_files(folder)))


def changed(folder: Path) -> EarmarkError:
    return EarmarkError(
        f"The files in {folder} have changed since this run was planned. "
        "Put the earlier ones back, or generate again to make clips from the new ones."
    )


def _visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _LITTER


def _name(folder: Path, path: Path) -> str:
    return unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
