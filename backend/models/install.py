"""Whether a model is ready to run, making it so, and taking it away again."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from backend.models import catalogue, consent, environments
from backend.models import weights as hub
from backend.models.entries import Entry, Listed, Model
from backend.models.steps import Step

Repository = tuple[str, Sequence[str]]  # its name, and the patterns of its files


class Status(NamedTuple):
    installed: bool
    detail: str


def status(model: Listed, *, weights: bool = True) -> Status:
    """Looks only at the disk: no network, and no import of the model's library.

    `weights=False` ignores missing weights, for a run that brings its own checkpoint.
    """
    missing: list[str] = []
    if model.environment and environments.interpreter(model.environment) is None:
        missing.append("its libraries")
    for name, files in _absent(model, weights):
        if begun := hub.on_disk(name, files):
            here, in_all = (f"{size / 1e6:,.0f}" for size in begun)
            missing.append(f"the rest of {name} (half-downloaded: {here} of {in_all} MB)")
        else:
            missing.append(f"the weights of {name}")
    if not consent.given(model):
        missing.append("your leave to run its code")
    if missing:
        return Status(False, f"needs {', '.join(missing)}")
    return Status(True, "installed" if model.weights or model.environment else "built in")


def download_gb(model: Listed) -> tuple[float, float]:
    """About how much disk an installation would take now: for weights, and for libraries."""
    environment = model.environment
    unbuilt = environment and environments.interpreter(environment) is None
    return (
        model.size_gb if _absent(model, True) else 0.0,
        environment.size_gb if environment and unbuilt else 0.0,
    )


def install(
    model: Listed, *, weights: bool = True, trust_code: bool = False
) -> Generator[Step, None, None]:
    """Weights come first, so that a gated model is refused before its libraries are fetched."""
    if trust_code:
        consent.give(model)
    consent.require(model)
    for name, files in _absent(model, weights):
        yield from hub.fetch(name, files, code=model.remote_code)
    if model.environment and environments.interpreter(model.environment) is None:
        yield from environments.build(model.environment)


def is_removable(model: Listed) -> bool:
    return _has_weights(model) or _owns_environment(model)


def remove(model: Listed) -> Generator[Step, None, None]:
    """Leaves whatever another installed model needs, and the user's own checkpoints."""
    needed = {
        repository
        for other in _others(model)
        if _has_weights(other)
        for repository in _repositories(other, True)
    }
    for repository in _repositories(model, True):
        if repository not in needed and hub.on_disk(*repository):
            yield from hub.remove(*repository)
    if model.environment and _owns_environment(model):
        yield Step(f"Removing the {model.environment.name} environment")
        environments.remove(model.environment)
    consent.withdraw(model)


def _repositories(model: Listed, weights: bool) -> Iterator[Repository]:
    if weights and model.weights and not (isinstance(model, Model) and model.folder):
        yield model.weights, model.files
    if weights or not isinstance(model, Entry):  # a generator's checkpoint names its own
        yield from ((name, tuple(files)) for name, files in model.companions.items())


def _absent(model: Listed, weights: bool) -> list[Repository]:
    return [each for each in _repositories(model, weights) if hub.folder(*each) is None]


def _has_weights(model: Listed) -> bool:
    return bool(model.weights and hub.on_disk(model.weights, model.files))


def _others(model: Listed) -> list[Listed]:
    return [other for other in catalogue.everything() if other.name != model.name]


def _owns_environment(model: Listed) -> bool:
    """Whether it is built, and no other model with weights here runs in it."""
    return bool(
        model.environment
        and environments.is_built(model.environment)
        and not any(o.environment == model.environment and _has_weights(o) for o in _others(model))
    )
