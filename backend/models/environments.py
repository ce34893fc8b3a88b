"""The Python environments that models run in, built with uv."""

import contextlib
import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import resources
from backend.home import home
from backend.models import devices, steps
from backend.models.entries import Environment
from backend.models.steps import Step
from workbench.errors import EarmarkError

_READY = "earmark-ready"  # written last, so a half-built environment is never used
_RECENT_DRIVER = 580  # the first for CUDA 13
# People behind a mirror have told pip of it, and uv does not read pip's variables.
_PIP_OPTIONS = {
    "PIP_INDEX_URL": "UV_DEFAULT_INDEX",
    "PIP_EXTRA_INDEX_URL": "UV_EXTRA_INDEX_URL",
    "PIP_CERT": "SSL_CERT_FILE",
}


def interpreter(environment: Environment | None) -> str | None:
    """The Python that can run a model, or None if its environment is yet to be built."""
    if environment is None:
        return sys.executable
    if is_built(environment):
        return str(_python(folder(environment)))
    return sys.executable if _satisfied_here(environment) else None


def is_built(environment: Environment) -> bool:
    place = folder(environment)
    return (place / _READY).exists() and _python(place).exists()


def folder(environment: Environment) -> Path:
    """Named after the recipe, so that a new recipe makes a new environment."""
    recipe = (*environment.requirements, *environment.overrides, *environment.excludes)
    pins = hashlib.sha256("\n".join(recipe).encode()).hexdigest()[:8]
    return home().absolute() / "environments" / f"{environment.name}-{pins}"


def lock(environment: Environment) -> Path:
    """The version of every package that a built-in recipe comes to."""
    return resources.ROOT / "models" / "locks" / f"{folder(environment).name}.txt"


def uv() -> str:
    from uv import find_uv_bin

    return find_uv_bin()


def recipe_options(environment: Environment, place: Path) -> list[str]:
    """Write the recipe into `place`, and return the options with which uv reads it there."""
    lists = {
        "requirements": ("numpy", *environment.requirements),
        "overrides": environment.overrides,
        "excludes": environment.excludes,
    }
    for name, lines in lists.items():
        (place / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
    given = [f"--{name}={name}.txt" for name in ("overrides", "excludes") if lists[name]]
    return [f"--directory={place}", *given]


def build(environment: Environment) -> Iterator[Step]:
    """A failed or cancelled build leaves nothing behind but uv's cache, which speeds the next."""
    place = folder(environment)
    with steps.exclusive(place.with_name(place.name + ".lock")):
        if is_built(environment):
            return
        try:
            shutil.rmtree(place, ignore_errors=True)
            yield from _make(environment, place)
            yield from _fill(environment, place)
            (place / _READY).touch()
        except BaseException as error:
            shutil.rmtree(place, ignore_errors=True)
            if isinstance(error, OSError):
                raise EarmarkError(f"Cannot write to {place}: {error.strerror}.") from None
            raise


def remove(environment: Environment) -> None:
    place = folder(environment)
    with steps.exclusive(place.with_name(place.name + ".lock")):
        if place.is_symlink():
            place.unlink()
        elif place.exists():
            (place / _READY).unlink(missing_ok=True)
            shutil.rmtree(place)


def gpu_problem(python: str, gpu: devices.Device) -> str:
    """Why an environment's torch cannot work on a GPU, or "" if it can."""
    trial = f"import torch; print(torch.ones(1, device={gpu.kind!r}).add(1).item())"
    try:
        list(
            steps.run(
                "Trying the GPU",
                [python, "-c", f"import sys; sys.tracebacklimit = 0; {trial}"],
                failure=f"it cannot use {gpu.title}",
                remedy="Update the driver, or remove the environment and install it again.",
                settings=gpu.variables(),
            )
        )
    except EarmarkError as error:
        return str(error)
    return ""


def _make(environment: Environment, place: Path) -> Iterator[Step]:
    """uv takes the first Python that fits, which is Earmark's own if it does, or fetches one."""
    own = Path(getattr(sys, "_base_executable", sys.executable))
    path = os.pathsep.join([str(own.parent), os.environ.get("PATH", "")])
    python = environment.python or str(own)
    yield from steps.run(
        f"Making the {environment.name} environment",
        [uv(), "venv", "--no-project", "--python-preference=system", "-p", python, str(place)],
        failure=f"The {environment.name} environment could not be made",
        remedy=f"Check the network and your rights to {place.parent}, or install Python {python}.",
        settings={"PATH": path, "NO_COLOR": "1"},
    )


def _fill(environment: Environment, place: Path) -> Iterator[Step]:
    options = [*recipe_options(environment, place), "--requirements=requirements.txt"]
    if lock(environment).is_file():
        shutil.copy(lock(environment), place / "lock.txt")  # uv would split a path at its spaces
        options.append("--constraints=lock.txt")
    options += [f"--find-links={link}" for link in os.environ.get("PIP_FIND_LINKS", "").split()]
    if os.environ.get("PIP_NO_INDEX", "").lower() in ("1", "true", "yes", "on"):
        options.append("--no-index")
    settings = {
        ours: os.environ[pips]
        for pips, ours in _PIP_OPTIONS.items()
        if pips in os.environ and ours not in os.environ
    }

    def attempt(*more: str) -> Iterator[Step]:
        return steps.run(
            f"Installing the {environment.name} environment",
            [uv(), "pip", "install", "--python", str(_python(place)), *options, *more],
            failure=f"{', '.join(environment.requirements)} could not be installed",
            remedy="Check the network and the free disk space, then install again.",
            settings=settings | {"NO_COLOR": "1"},
        )

    if _needs_another_torch():
        with contextlib.suppress(EarmarkError):  # PyTorch's own index may be out of reach
            yield from attempt("--torch-backend=auto")
            return
    yield from attempt()


def _needs_another_torch() -> bool:
    """The usual build is for CPUs on Windows, and needs a recent driver on Linux."""
    major = devices.available()[0].driver.partition(".")[0]
    return major.isdigit() and (sys.platform == "win32" or int(major) < _RECENT_DRIVER)


def _python(place: Path) -> Path:
    return place / "Scripts" / "python.exe" if sys.platform == "win32" else place / "bin" / "python"


def _satisfied_here(environment: Environment) -> bool:
    """Whether Earmark's own environment has every pin, and in a build that can use the GPU."""
    for requirement in environment.requirements:
        name, _, pinned = requirement.partition("==")
        try:
            installed = metadata.version(name)
        except (metadata.PackageNotFoundError, ValueError):
            return False
        if pinned not in (installed, installed.partition("+")[0]):  # as in 2.13.0+cpu
            return False
        if installed.endswith("+cpu") and shutil.which("nvidia-smi"):
            return False
    return bool(environment.requirements) or not environment.python
