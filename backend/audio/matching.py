"""Pair recordings with the files of a folder by their ids. What is ambiguous stays unpaired."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from workbench.errors import EarmarkError
from workbench.tables.cells import AUDIO_SUFFIXES

_TIME = r"\d+(?:\.\d+)?"
_SEGMENT = re.compile(rf"(.+)_({_TIME})")
# A YouTube id has 11 characters. AudioSet's tools put Y before it, and times after it.
_DOWNLOAD = re.compile(rf"Y?([\w-]{{11}})(?:[_ -]\[?({_TIME})(?:[_ -]{_TIME})?\]?)?")


@dataclass
class Matches:
    found: dict[str, Path]
    without_file: list[str]  # includes the ambiguous
    unused_files: list[Path]
    ambiguous: dict[str, list[Path]] = field(default_factory=dict)


def match_recordings(recordings: Iterable[str], folder: Path) -> Matches:
    return _match(list(dict.fromkeys(recordings)), _audio_files(Path(folder)))


def match_files(recordings: Iterable[str], files: Iterable[str]) -> dict[str, str]:
    """Each recording's file, among names that need not be on the disk."""
    named = {Path(file): file for file in files}
    found = _match(list(dict.fromkeys(recordings)), named).found
    return {recording: named[path] for recording, path in found.items()}


def _match(names: list[str], files: dict[Path, str]) -> Matches:
    """Match in rounds, from the exact name to the loosest spelling of it."""
    found: dict[str, Path] = {}
    ambiguous: dict[str, list[Path]] = {}
    for name_keys, file_keys, exclusive in _ROUNDS:
        taken = set(found.values())
        index: dict[str, list[Path]] = defaultdict(list)
        for path, relative in files.items():
            if not (exclusive and path in taken):
                for key in file_keys(relative):
                    index[key].append(path)
        # Matched recordings count as rivals too: "Y<id>.wav" could be any segment of that video.
        claims = {
            name: sorted(
                {
                    path
                    for key in name_keys(name)
                    for path in index.get(key, ())
                    if _folders_agree(name, files[path])
                }
            )
            for name in names
        }
        rivals: dict[Path, int] = defaultdict(int)
        for paths in claims.values():
            for path in paths:
                rivals[path] += 1
        for name, paths in claims.items():
            if not paths or name in found or name in ambiguous:
                continue
            if len(paths) == 1 and (not exclusive or rivals[paths[0]] == 1):
                found[name] = paths[0]
            else:
                ambiguous[name] = paths
    used = set(found.values())
    return Matches(
        {name: found[name] for name in names if name in found},
        [name for name in names if name not in found],
        [path for path in files if path not in used],
        ambiguous,
    )


def _audio_files(folder: Path) -> dict[Path, str]:
    """Each audio file at any depth, with its path inside the folder."""
    try:
        os.scandir(folder).close()
    except FileNotFoundError:
        raise EarmarkError(f"The folder {folder} does not exist. Check its name.") from None
    except NotADirectoryError:
        raise EarmarkError(f"{folder} is a file. Choose the folder of recordings.") from None
    except OSError as error:
        raise EarmarkError(
            f"The folder {folder} cannot be read: {error.strerror}. Check its permissions."
        ) from error
    paths, visited = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        real = Path(parent).resolve()
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "__MACOSX")
        # macOS leaves a "._" twin beside each file on other disks.
        paths += [Path(parent, n) for n in names if _stem(n) != n and not n.startswith("._")]
    return {path: path.relative_to(folder).as_posix() for path in sorted(paths)}


def _stem(name: str) -> str:
    """Only an audio suffix is cut, because ids hold dots too."""
    stem, dot, suffix = name.rpartition(".")
    return stem if dot + suffix.lower().strip() in AUDIO_SUFFIXES else name


def _path(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _endings(name: str) -> list[str]:
    """The path, then the same without each leading folder in turn."""
    parts = _path(name).split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]


def _folders_agree(name: str, relative: str) -> bool:
    """dogs/1.wav is not cats/1.wav, though either could be a bare 1.wav."""
    folders = [_path(text).casefold().split("/")[-2:-1] for text in (name, relative)]
    return not all(folders) or folders[0] == folders[1]


def _file_name(name: str) -> list[str]:
    return [_endings(name)[-1].strip()]


def _bare(name: str) -> list[str]:
    return [_stem(_file_name(name)[0]).strip()]


def _folded(name: str) -> list[str]:
    """Case, spacing and the marks that Windows forbids. Never for ids, in which case matters."""
    return [re.sub(r'[<>:"|?*]', "_", " ".join(_bare(name)[0].casefold().split()))]


def _id(name: str) -> list[str]:
    """The name as an id. "Yard.wav" and "rain_02.wav" are file names, and nothing more."""
    bare = _bare(name)
    return bare if _stem(name) == name or _DOWNLOAD.fullmatch(bare[0]) else []


def _segment(name: str) -> list[str]:
    found = _SEGMENT.fullmatch(_bare(name)[0])
    return [f"{found[1]}_{float(found[2]):.3f}"] if found else []


def _file_segments(relative: str) -> list[str]:
    stem = _bare(relative)[0]
    keys = _segment(stem) + (_segment(stem[1:]) if stem.startswith("Y") else [])
    if (found := _DOWNLOAD.fullmatch(stem)) and found[2]:
        start = float(found[2])
        keys.append(f"{found[1]}_{start:.3f}")
        if start >= 1000 and stem.count("_", len(stem) - len(stem.partition(found[1])[2])) > 1:
            keys.append(f"{found[1]}_{start / 1000:.3f}")  # <id>_<start ms>_<end ms>
    return keys


def _video(name: str) -> list[str]:
    found = _SEGMENT.fullmatch(_bare(name)[0])
    return [found[1]] if found and _stem(name) == name else []


def _file_videos(relative: str) -> list[str]:
    stem = _bare(relative)[0]
    return [stem, stem[1:]] if stem.startswith("Y") else [stem]


def _video_of_download(relative: str) -> list[str]:
    found = _DOWNLOAD.fullmatch(_bare(relative)[0])
    return _file_videos(relative) + ([found[1]] if found else [])


_Keys = Callable[[str], list[str]]
# The keys of a recording, the keys of a file, and whether a file may have only one claimant.
_ROUNDS: tuple[tuple[_Keys, _Keys, bool], ...] = (
    (lambda name: [_path(name)], lambda relative: [_path(relative)], False),
    (lambda name: [_path(name)], _endings, False),
    (lambda name: [e for e in _endings(name) if "/" in e], lambda file: [_path(file)], True),
    (_file_name, _file_name, True),
    (_bare, _bare, True),
    (lambda name: _segment(name) if _id(name) else [], _file_segments, True),
    (_video, _file_videos, True),
    (_id, _video_of_download, True),
    (lambda name: _folded(name) if _stem(name) != name else [], _folded, True),
)
