"""Installing and removing models, and checking this machine."""

import platform
import shutil
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from backend.home import home
from backend.machine import libraries
from backend.models import catalogue, choosing, devices, environments, install, text_models
from backend.models import weights as hub
from backend.models.devices import Device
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
    shared = model.environment and environments.is_built(model.environment)
    kept = " Its libraries stay, since another model uses them." if shared else ""
    return Outcome(f"Removed {model.name}.{kept} Your studies are unchanged.")


def _progress(steps: Generator[Step, None, None]) -> Iterator[Progress]:
    with closing(steps):
        for text, done, total in steps:
            if total and total >= _MB:
                yield Progress(text, done // _MB, total // _MB, "MB")
            else:
                yield Progress(text)


def examine(*, thorough: bool = False) -> list[Finding]:
    """`thorough` also asks each environment whether it can use the GPU, which takes seconds."""
    from backend.audio.player import output_devices, sound_problem

    findings = [Finding("Python", True, f"{platform.python_version()} on {platform.platform()}")]
    if sys.platform == "linux":
        missing = libraries.missing_libraries()
        remedy = missing and f"{', '.join(missing)}: run {libraries.install_command(missing)}"
        findings.append(Finding("Libraries", not missing, remedy or "all present"))
    *gpus, cpu = devices.available()
    findings.append(Finding("Memory", True, f"{_free(cpu)} ({cpu.title})"))
    findings += _gpu_findings(gpus)
    findings += _environment_findings(gpus[0] if gpus and thorough else None)
    problem = sound_problem()
    findings.append(Finding("Sound", not problem, problem or ", ".join(output_devices())))
    for what, folder in (("environments", home()), ("weights", hub.cache())):
        place = next(each for each in (folder, *folder.parents, Path.cwd()) if each.exists())
        free = shutil.disk_usage(place).free / 1e9
        findings.append(Finding("Disk", free >= 1, f"{free:,.1f} GB free for {what} in {folder}"))
    return findings


def _free(device: Device) -> str:
    known = f"{device.free / 1e9:,.1f} of {device.memory / 1e9:,.1f} GB free"
    return known if device.memory else "memory not known"


def _gpu_findings(gpus: list[Device]) -> Iterator[Finding]:
    for gpu in gpus:
        yield Finding("GPU", True, f"{gpu.name}: {gpu.title}, {_free(gpu)}")
    if not gpus:
        yield Finding("GPU", False, "none found, so models run on the CPU, slowly")
    if problem := devices.driver_problem():
        yield Finding("Driver", False, f"{problem.rstrip('.')}. Install NVIDIA's driver again.")
    elif gpus:
        yield Finding("Driver", True, f"NVIDIA {gpus[0].driver}" if gpus[0].driver else "Metal")
    else:
        yield Finding("Driver", False, "no NVIDIA driver in use; only an NVIDIA GPU needs one")


def _environment_findings(gpu: Device | None) -> Iterator[Finding]:
    used = dict.fromkeys(model.environment for model in catalogue.everything())
    for environment in filter(None, used):
        place, python = environments.folder(environment), environments.interpreter(environment)
        if python is None:
            ok = not place.exists()
            state = "not built yet" if ok else "half-built or damaged"
            state += "; installing one of its models builds it"
        else:
            problem = environments.gpu_problem(python, gpu) if gpu else ""
            ok, state = not problem, "in Earmark's own" if python == sys.executable else str(place)
            state += f"; {problem}" if problem else ""
        yield Finding("Environment", ok, f"{environment.name}: {state}")
