"""Whether a model is ready to run, making it so, and taking it away again."""

import hashlib
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from backend.models import catalogue, choosing, consent, environments
from backend.models import weights as hub
from backend.models.entries import Entry, Listed, Model, not_installed
from backend.models.steps import Step
from workbench.errors import EarmarkError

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
    unfetched = []
    for name, files in _absent(model, weights):
        if begun := hub.on_disk(name, files):
            here, in_all = (f"{size / 1e6:,.0f}" for size in begun)
            missing.append(f"the rest of {name} (half-downloaded: {here} of {in_all} MB)")
        else:
            unfetched.append(name)
    if unfetched:
        missing.append(f"the weights of {', '.join(unfetched)}")
    if not consent.given(model):
        missing.append("your leave to run its code")
    if missing:
        return Status(False, f"needs {' and '.join(missing)}")
    if isinstance(model, Entry) and model.paid:
        return Status(True, "a paid service")
    return Status(True, "installed" if model.weights or model.environment else "built in")


def identify(name: str, role: str) -> str:
    """What a model's values are stored under. Refuses one that is not installed here."""
    model = choosing.find(name, role)
    if not status(model).installed:
        raise not_installed(model)
    return model.identity()


def require_same(name: str, role: str, identity: str) -> None:
    """On a cluster's worker, which has its own copy of the model."""
    if (found := identify(name, role)) != identity:
        raise EarmarkError(
            f"One worker has {found} and another {identity}. Install the same on all."
        )


def download_gb(model: Listed, *, weights: bool = True) -> tuple[float, float]:
    """About how much disk an installation would take now: for weights, and for libraries."""
    environment = model.environment
    unbuilt = environment and environments.interpreter(environment) is None
    return (
        model.size_gb if weights and _absent(model, True) else 0.0,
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
    if claim := _claim(model):
        claim.parent.mkdir(exist_ok=True)
        claim.touch()


def is_removable(model: Listed) -> bool:
    claim = _claim(model)
    return _has_weights(model) or bool(claim and claim.exists()) or _owns_environment(model)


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
    elif claim := _claim(model):
        claim.unlink(missing_ok=True)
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


def _claim(model: Listed) -> Path | None:
    """The file that marks a built environment as this model's, even if it has no weights here."""
    if model.environment is None or not environments.is_built(model.environment):
        return None
    name = hashlib.sha256(model.name.encode(errors="replace")).hexdigest()[:16]
    return environments.folder(model.environment) / "used-by" / name


def _owns_environment(model: Listed) -> bool:
    """Whether it is built, and no other model is installed in it."""
    claim = _claim(model)
    if claim is None or set(claim.parent.glob("*")) - {claim}:
        return False
    return not any(o.environment == model.environment and _has_weights(o) for o in _others(model))
