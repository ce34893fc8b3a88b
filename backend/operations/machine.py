"""Installing models, and checking this machine."""

import platform
import shutil
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from backend.home import home
from backend.machine import libraries
from backend.models import catalogue, install, text_models
from backend.operations.job import Job, Outcome, Progress
from workbench.errors import EarmarkError


class Finding(NamedTuple):
    subject: str
    ok: bool
    detail: str


def _installable(name: str) -> catalogue.Entry | text_models.TextModel:
    with suppress(EarmarkError):
        return catalogue.find(name)
    if model := text_models.look_up(name):
        return model
    names = [entry.name for entry in catalogue.generators()]
    names += [model.name for model in text_models.listed()]
    raise EarmarkError(
        f"There is no model called '{name}'. Choose one of: {', '.join(names)}. "
        "A text model can also be named by its Hugging Face id, as OWNER/NAME."
    )


def install_model(name: str, *, weights: bool = True) -> Job:
    entry, line = _installable(name), ""
    with closing(install.install(entry, weights=weights)) as steps:
        for line in steps:
            yield Progress(line)
    return Outcome(line)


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
