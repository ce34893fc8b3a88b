"""The models that write and screen prompts: listed ones, hub repositories and folders."""

from pathlib import Path

from backend.models import catalogue, choosing, folders
from backend.models.entries import Model
from workbench.errors import EarmarkError

WRITER, SCREEN = "writer", "screen"
DEFAULT_SCREEN = "bart-large-mnli"


class TextModel(Model):
    """Its role and adapter are known only if it is listed."""

    def identity(self) -> str:
        """The name that its work is stored under. Reads the whole of a folder, for its digest."""
        if self.folder is None:
            return self.weights or self.name
        return f"{self.folder.name}@{folders.checkpoint_digest(self.folder)}"


def listed(role: str | None = None) -> list[TextModel]:
    roles = (role,) if role else (WRITER, SCREEN)
    return [TextModel(**vars(model)) for model in catalogue.models() if model.role in roles]


def look_up(name: str) -> TextModel | None:
    """A listed name wins over a folder, and a folder that exists over a hub id."""
    name, models = name.strip(), listed()
    for model in models:
        if name.casefold() == model.name.casefold():
            return model
    if name and (folder := choosing.existing(name)) and folder.is_dir():
        return _unlisted(name, "Your own model.", folder=folder)
    for model in models:
        if name and name.casefold() == model.weights.casefold():
            return model
    if choosing.HUB_ID.fullmatch(name):
        return _unlisted(name, "A model from the Hugging Face hub.", weights=name)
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


def _unlisted(name: str, summary: str, weights: str = "", folder: Path | None = None) -> TextModel:
    environment = catalogue.environment("transformers")
    return TextModel(name, "", name, summary, "", environment, weights, folder=folder)
