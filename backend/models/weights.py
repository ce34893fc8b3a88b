"""Weights from the Hugging Face hub. They stay in its cache, and Earmark notes where."""

import json
from collections.abc import Iterator
from pathlib import Path

from backend.home import home
from backend.models import steps

_DOWNLOAD = Path(__file__).with_name("download.py")


def folder(repository: str) -> Path | None:
    """Where the weights are, or None unless every file that was fetched is still whole."""
    try:
        receipt = json.loads(_receipt(repository).read_text(encoding="utf-8"))
        place = Path(receipt["folder"])
        whole = all((place / f).stat().st_size == size for f, size in receipt["sizes"].items())
    except (OSError, ValueError, KeyError):
        return None
    return place if whole else None


def fetch(python: str, repository: str) -> Iterator[str]:
    """Yields progress. `python` is the model's own interpreter, which has the hub's client."""
    receipt = _receipt(repository)
    with steps.exclusive(receipt.with_suffix(".lock")):
        yield f"Downloading {repository}"
        yield from steps.run(
            [python, "-P", str(_DOWNLOAD), repository, str(receipt)],
            failure=f"The weights of {repository} could not be downloaded",
            remedy="Check the name, the network and the free disk space and install again, "
            "or give a folder that holds them to --checkpoint, --writer or --model.",
        )


def _receipt(repository: str) -> Path:
    return home().absolute() / "weights" / f"{repository.replace('/', '--')}.json"
