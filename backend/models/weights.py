"""Weights from the Hugging Face hub. They stay in its cache, and Earmark notes where."""

import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from backend.home import home
from backend.models import keys, steps
from backend.models.steps import Step

TOKEN = keys.Place.of("HF_TOKEN")

_DOWNLOAD = Path(__file__).with_name("download.py")


def cache() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def folder(repository: str, files: Sequence[str] = ()) -> Path | None:
    """Where the weights are, or None unless every file that was fetched is still whole."""
    note = _read(_receipt(repository, files))
    return Path(note["folder"]) if note and len(_whole(note)) == len(note["sizes"]) else None


def on_disk(repository: str, files: Sequence[str] = ()) -> tuple[int, int] | None:
    """The bytes that are here and the bytes in all, if a download was ever begun."""
    note = _note(_receipt(repository, files))
    return (sum(_whole(note).values()), sum(note["sizes"].values())) if note else None


def fetch(repository: str, files: Sequence[str] = (), *, code: bool = False) -> Iterator[Step]:
    receipt = _receipt(repository, files)
    request = {"repository": repository, "patterns": files, "code": code, "receipt": str(receipt)}
    with steps.exclusive(receipt.with_suffix(".lock")):
        yield from steps.run(
            f"Downloading {repository}",
            _command("fetch", request),
            failure=f"The weights of {repository} could not be downloaded",
            remedy="A folder that holds them also works, as --checkpoint, --writer or --model.",
            settings={TOKEN.variable: token} if (token := keys.find(TOKEN)) else None,
        )


def remove(repository: str, files: Sequence[str] = ()) -> Iterator[Step]:
    """Deletes what Earmark fetched, unless another of its models uses the same file."""
    receipt = _receipt(repository, files)
    with steps.exclusive(receipt.with_suffix(".lock")):
        if note := _note(receipt):
            others = [
                other
                for path in receipt.parent.glob("*.json")
                if path != receipt and (other := _read(path)).get("folder") == note["folder"]
            ]
            own = set(note.get("own", note["sizes"])).difference(*(o["sizes"] for o in others))
            paths = [str(Path(note["folder"], name)) for name in sorted(own)]
            yield from steps.run(
                f"Removing {repository}",
                _command("delete", {"repository": repository, "paths": paths}),
                failure=f"The weights of {repository} could not be removed",
                remedy="Close whatever is using them, and try again.",
            )
        receipt.unlink(missing_ok=True)
        receipt.with_suffix(".part").unlink(missing_ok=True)


def _command(action: str, request: dict[str, Any]) -> list[str]:
    return [sys.executable, "-P", str(_DOWNLOAD), action, json.dumps(request)]


def _receipt(repository: str, files: Sequence[str]) -> Path:
    """Two libraries can take different files of one repository."""
    part = "-" + hashlib.sha256("\n".join(files).encode()).hexdigest()[:8] if files else ""
    return home().absolute() / "weights" / f"{repository.replace('/', '--')}{part}.json"


def _note(receipt: Path) -> dict[str, Any]:
    return _read(receipt.with_suffix(".part")) or _read(receipt)


def _read(path: Path) -> dict[str, Any]:
    try:
        note = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}
    return note if isinstance(note, dict) and {"folder", "sizes"} <= note.keys() else {}


def _whole(note: dict[str, Any]) -> dict[str, int]:
    def size_of(name: str) -> int | None:
        try:
            return Path(note["folder"], name).stat().st_size
        except OSError:
            return None

    return {name: size for name, size in note["sizes"].items() if size_of(name) == size}
