"""The models that write and screen prompts: listed ones, hub repositories and folders."""

import re
from dataclasses import dataclass
from pathlib import Path

from backend.models import catalogue, folders
from workbench.errors import EarmarkError

WRITER, SCREEN = "writer", "screen"
DEFAULT_SCREEN = "bart-large-mnli"

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class TextModel:
    name: str
    summary: str = ""
    role: str = ""  # known only for a listed model
    weights: str = ""  # a Hugging Face repository
    folder: Path | None = None  # or the user's own files

    @property
    def environment(self) -> catalogue.Environment:
        return catalogue.environment("transformers")

    def identity(self) -> str:
        """The name that its work is stored under. Reads the whole of a folder, for its digest."""
        if self.folder is None:
            return self.weights
        return f"{self.folder.name}@{folders.checkpoint_digest(self.folder)}"


def listed(role: str | None = None) -> list[TextModel]:
    models = [TextModel(name, **keys) for name, keys in catalogue.read()["text"].items()]
    return [model for model in models if role in (None, model.role)]


def look_up(name: str) -> TextModel | None:
    """A listed name wins over a folder, and a folder that exists over a hub id."""
    name, models = name.strip(), listed()
    for model in models:
        if name.casefold() == model.name:
            return model
    if name and (folder := _folder(name)):
        return TextModel(name, "Your own model.", folder=folder)
    for model in models:
        if name.casefold() == model.weights.casefold():
            return model
    if _HUB_ID.fullmatch(name):
        return TextModel(name, "A model from the Hugging Face hub.", weights=name)
    return None


def find(name: str, role: str) -> TextModel:
    model = look_up(name)
    if model is None or model.role not in ("", role):
        names = ["rules"] * (role == WRITER) + [model.name for model in listed(role)]
        raise EarmarkError(
            f"There is no {role} called '{name}'. Give {', '.join(names)}, a Hugging Face id "
            "as OWNER/NAME, or a folder that holds a model."
            + (" A server's model needs its address too." if role == WRITER else "")
        )
    return model


def _folder(name: str) -> Path | None:
    try:
        path = Path(name).expanduser().resolve()
        return path if path.is_dir() else None
    except (OSError, RuntimeError, ValueError):  # no path at all, such as "~nobody"
        return None
