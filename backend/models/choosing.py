"""The model that a user means, for any role but the generator's."""

import dataclasses
import re
from pathlib import Path

from backend.models import catalogue
from backend.models.entries import Model
from workbench.errors import EarmarkError

HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def find(name: str, role: str | None = None, checkpoint: str | Path | None = None) -> Model:
    """`name` is a listed one, NAME=PATH for the user's own weights, or NAME=OWNER/REPOSITORY."""
    base, _, other = name.partition("=")
    among = catalogue.models(role)
    model = catalogue.named(base, among)
    if model is None:
        kind = role.replace("-", " ") if role else "model"
        choices = ", ".join(model.name for model in among)
        raise EarmarkError(f"There is no {kind} called '{base}'. Choose one of: {choices}.")
    source = str(checkpoint or other).strip()
    if not source:
        return model
    unknown = dataclasses.replace(model, size_gb=0.0, licence="", gated=False, run_with="")
    if path := existing(source):
        return dataclasses.replace(unknown, name=f"{model.name}={path}", weights="", folder=path)
    if not checkpoint and HUB_ID.fullmatch(source):
        return dataclasses.replace(unknown, name=f"{model.name}={source}", weights=source)
    raise EarmarkError(f"There is no checkpoint at {source}. Check the path.")


def existing(text: str) -> Path | None:
    try:
        path = Path(text).expanduser().resolve()
        return path if path.exists() else None
    except (OSError, RuntimeError, ValueError):  # no path at all, such as "~nobody"
        return None
