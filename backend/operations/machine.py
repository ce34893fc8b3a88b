"""Installing models, and checking this machine."""

import platform
import shutil
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from backend.home import home
from backend.machine import libraries
from backend.models import catalogue, choosing, install, text_models
from backend.models.steps import Step
from backend.operations.job import Job, Outcome, Progress
from workbench.errors import EarmarkError

_MB = 10**6


class Finding(NamedTuple):
    subject: str
    ok: bool
    detail: str


def find_model(name: str) -> catalogue.Listed:
    """A model of any role, by any name that the commands take."""
    if entry := catalogue.named(name, catalogue.generators()):
        return entry
    if catalogue.named(name.partition("=")[0], catalogue.models()):
        return choosing.find(name)
    if model := text_models.look_up(name):
        return model
    names = ", ".join(model.name for model in catalogue.everything())
    raise EarmarkError(
        f"There is no model called '{name}'. Choose one of: {names}. "
        "A text model can also be named by its Hugging Face id, as OWNER/NAME."
    )


def install_model(name: str, *, weights: bool = True, trust_code: bool = False) -> Job:
    model = find_model(name)
    yield from _progress(install.install(model, weights=weights, trust_code=trust_code))
    if install.status(model).installed:
        return Outcome(f"{model.name} is ready.")
    if isinstance(model, catalogue.Entry):
        return Outcome(f"{model.name} is ready for use with --checkpoint.")
    return Outcome(f"The libraries of {model.name} are ready, for use with a folder of weights.")


def remove_model(name: str) -> Job:
    model = find_model(name)
    if not install.is_removable(model):
        return Outcome(f"{model.name} has nothing of its own here to remove.")
    yield from _progress(install.remove(model))
    return Outcome(f"Removed {model.name}. Its results in your studies are kept.")


def _progress(steps: Generator[Step, None, None]) -> Iterator[Progress]:
    with closing(steps):
        for text, done, total in steps:
            if total and total >= _MB:
                yield Progress(text, done // _MB, total // _MB, "MB")
            else:
                yield Progress(text)


def examine() -> list[Finding]:
    from backend.audio.player import output_devices, sound_problem

    findings = [Finding("Python", True, f"{platform.python_version()} on {platform.platform()}")]
    if sys.platform == "linux":
        missing = libraries.missing_libraries()
        remedy = missing and f"{', '.join(missing)}: run {libraries.install_command(missing)}"
        findings.append(Finding("Libraries", not missing, remedy or "all present"))
    problem = sound_problem()
    findings.append(Finding("Sound", not problem, problem or ", ".join(output_devices())))
    place = next(folder for folder in (home(), *home().parents, Path.cwd()) if folder.exists())
    free = shutil.disk_usage(place).free / 1e9
    findings.append(Finding("Disk", free >= 1, f"{free:,.1f} GB free for {home()}"))
    return findings
