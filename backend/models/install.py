"""Whether a model is ready to run, and making it so."""

from collections.abc import Generator
from typing import NamedTuple

from backend.models import environments
from backend.models import weights as hub
from backend.models.catalogue import Entry
from backend.models.text_models import TextModel


class Status(NamedTuple):
    installed: bool
    detail: str


def status(entry: Entry | TextModel, *, weights: bool = True) -> Status:
    """Looks only at the disk: no network, and no import of the model's library.

    `weights=False` ignores missing weights, for a run that brings its own checkpoint.
    """
    missing: list[str] = []
    if entry.environment and environments.interpreter(entry.environment) is None:
        missing += entry.environment.requirements
    if weights and entry.weights and hub.folder(entry.weights) is None:
        missing.append(f"the weights of {entry.weights}")
    if missing:
        return Status(False, f"needs {', '.join(missing)}")
    return Status(
        True, "built in" if isinstance(entry, Entry) and entry.is_control else "installed"
    )


def install(entry: Entry | TextModel, *, weights: bool = True) -> Generator[str, None, None]:
    """Yields progress lines, repeating the last while it waits. Closing it cancels."""
    if entry.environment and environments.interpreter(entry.environment) is None:
        yield from environments.build(entry.environment)
    python = environments.interpreter(entry.environment)
    assert python
    if weights and entry.weights and hub.folder(entry.weights) is None:
        yield from hub.fetch(python, entry.weights)
    if status(entry).installed:
        yield f"{entry.name} is ready."
    elif isinstance(entry, Entry):
        yield f"{entry.name} is ready for use with --checkpoint."
    else:
        yield f"The libraries of {entry.name} are ready, for use with a folder of weights."
