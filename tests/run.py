#!/usr/bin/env python3
"""python3 tests/run.py [--slow] [pytest arguments]

Installs what the tests need, runs ruff, mypy and import-linter, then pytest.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Earmark's tests need Python 3.11 or later.")

ROOT = Path(__file__).resolve().parents[1]
sys.path[0] = str(ROOT)  # in place of tests/, whose folders would pass for modules

from backend.machine import environment, libraries, packages  # noqa: E402
from backend.machine.console import say  # noqa: E402
from backend.machine.packages import Names  # noqa: E402
from workbench.errors import EarmarkError  # noqa: E402

PROGRAMS = {
    "Xvfb": Names("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb", "xorg-x11-server-Xvfb"),
    "xdotool": Names("xdotool", "xdotool", "xdotool"),
    "pulseaudio": Names("pulseaudio", "pulseaudio", "pulseaudio"),
    "parec": Names("pulseaudio-utils", "pulseaudio-utils", "libpulse"),
    "setpriv": Names("util-linux", "util-linux", "util-linux"),
}
SLOW_PROGRAMS = {
    "chromium": Names("chromium", "chromium", "chromium"),
    "pdflatex": Names(
        "texlive-latex-recommended",
        "texlive-collection-latexrecommended",
        "texlive-latexrecommended",
    ),
    "pdftotext": Names("poppler-utils", "poppler-utils", "poppler", "poppler-tools"),
}
FILES = {
    "lib*/**/alsa-lib/libasound_module_pcm_pulse.so": Names(
        "libasound2-plugins", "alsa-plugins-pulseaudio", "alsa-plugins", "alsa-plugins-pulse"
    ),
    "share/fonts/**/DejaVuSans.ttf": Names(
        "fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu", "dejavu-fonts"
    ),
}
PARALLEL = ["-n", "2", "--dist", "worksteal"]
CHECKS = {
    "ruff check": ["-m", "ruff", "check"],
    "ruff format --check": ["-m", "ruff", "format", "--check"],
    "mypy": ["-m", "mypy"],
    # It has no -m, and its script would stop working when the checkout is moved.
    "lint-imports": ["-c", "from importlinter.cli import lint_imports_command as run; run()"],
}


def install_system_packages(slow):
    if sys.platform != "linux":
        return
    programs = PROGRAMS | (SLOW_PROGRAMS if slow else {})
    tools = {name: names for name, names in programs.items() if not shutil.which(name)}
    tools |= {name: names for name, names in FILES.items() if not any(Path("/usr").glob(name))}
    missing = libraries.missing_libraries()
    if not (tools or missing):
        return
    manager = packages.find_manager()
    if manager is None:
        raise EarmarkError(f"The tests need these; install them: {', '.join([*missing, *tools])}")
    names = libraries.package_names(missing, manager) + [n.under(manager) for n in tools.values()]
    if not packages.install(manager, names):
        command = packages.command_line(manager, names)
        raise EarmarkError(f"The tests need system packages. Install them with:\n  {command}")


def run_all(python, pytest_arguments, checks=CHECKS):
    """Everything runs even after a failure, and pytest's closing line comes last."""
    settings = os.environ | {"PATH": f"{python.parent}{os.pathsep}{os.environ.get('PATH', '')}"}

    def fails(title, arguments):
        print(f"== {title}", flush=True)
        return subprocess.call([python, *arguments], cwd=ROOT, env=settings) != 0

    failed = [title for title, arguments in checks.items() if fails(title, arguments)]
    if failed:
        print(f"== FAILED: {', '.join(failed)}. The run fails whatever pytest finds.", flush=True)
    return int(fails("pytest", ["-m", "pytest", *PARALLEL, *pytest_arguments]) or bool(failed))


def main(arguments):
    try:
        install_system_packages("--slow" in arguments)
        return run_all(environment.prepare(ROOT, ".venv-test", "test").python, arguments)
    except EarmarkError as refusal:
        say(str(refusal))
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
