"""The user's leave to run the code that comes with a model's weights."""

import hashlib
from pathlib import Path

from backend.home import home
from backend.models.entries import Listed, Model, install_command
from workbench.errors import EarmarkError


def given(model: Listed) -> bool:
    return not model.remote_code or _note(model).exists()


def give(model: Listed) -> None:
    if model.remote_code:
        _note(model).parent.mkdir(parents=True, exist_ok=True)
        _note(model).write_text(_source(model), encoding="utf-8")


def withdraw(model: Listed) -> None:
    _note(model).unlink(missing_ok=True)


def require(model: Listed) -> None:
    if not given(model):
        raise EarmarkError(
            f"{model.name} runs Python code from {_source(model)}, which can do whatever you "
            f"can. If you trust it, run: {install_command(model)} --trust-code"
        )


def _source(model: Listed) -> str:
    return str(model.folder) if isinstance(model, Model) and model.folder else model.weights


def _note(model: Listed) -> Path:
    """Leave is for one source of code, and not for whatever later goes by the model's name."""
    return home() / "trusted" / hashlib.sha256(_source(model).encode()).hexdigest()[:16]
