"""The Python environments that models run in."""

import hashlib
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from backend.home import home
from backend.models import steps
from backend.models.catalogue import Environment
from workbench.errors import EarmarkError

_READY = "earmark-ready"  # written last, so a half-built environment is never used


def interpreter(environment: Environment | None) -> str | None:
    """The Python that can run a model, or None if its environment is yet to be built."""
    if environment is None or _satisfied_here(environment):
        return sys.executable
    place = folder(environment)
    return str(_python(place)) if (place / _READY).exists() and _python(place).exists() else None


def folder(environment: Environment) -> Path:
    """Named after the pins, so that new pins make a new environment."""
    pins = hashlib.sha256("\n".join(environment.requirements).encode()).hexdigest()[:8]
    return home().absolute() / "environments" / f"{environment.name}-{pins}"


def build(environment: Environment) -> Iterator[str]:
    """Yields progress. A failed or cancelled build leaves nothing behind."""
    place = folder(environment)
    with steps.exclusive(place.with_name(place.name + ".lock")):
        if (place / _READY).exists() and _python(place).exists():
            return
        try:
            yield f"Making an environment in {place}"
            yield from steps.run(
                [sys.executable, "-m", "venv", "--clear", str(place)],
                failure="The environment could not be made",
                remedy=f"Check that {place.parent} is writable and that Python has venv and pip.",
            )
            pins = ", ".join(environment.requirements)
            yield f"Installing {pins}"
            pip = [str(_python(place)), "-m", "pip", "install", "--disable-pip-version-check"]
            yield from steps.run(
                [*pip, "--no-input", "--progress-bar=off", "numpy", *environment.requirements],
                failure=f"pip could not install {pins}",
                remedy="Check the network and the free disk space, then install again.",
            )
            (place / _READY).touch()
        except BaseException as error:
            shutil.rmtree(place, ignore_errors=True)
            if isinstance(error, OSError):
                raise EarmarkError(f"Cannot write to {place}: {error.strerror}.") from None
            raise


def _python(place: Path) -> Path:
    return place / "Scripts" / "python.exe" if sys.platform == "win32" else place / "bin" / "python"


def _satisfied_here(environment: Environment) -> bool:
    for requirement in environment.requirements:
        name, _, pinned = requirement.partition("==")
        try:
            installed = metadata.version(name)
        except (metadata.PackageNotFoundError, ValueError):
            return False
        if pinned not in (installed, installed.partition("+")[0]):  # as in 2.13.0+cpu
            return False
    return True
