"""Installing Linux packages: as root, or through sudo after asking, and never unasked."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from typing import NamedTuple

from backend.machine.console import ask, run_aside, say


class Names(NamedTuple):
    """One package, as each family of distributions calls it."""

    apt: str
    dnf: str
    pacman: str
    zypper: str = ""

    def under(self, manager: str) -> str:
        return getattr(self, manager) or self.dnf


# A desktop's own updater often holds apt's lock for a while after boot.
# --no-remove: unattended, apt would settle a conflict by uninstalling what the user has.
_APT_OPTIONS = "--no-install-recommends --no-remove -o DPkg::Lock::Timeout=120"
_STEPS = {
    "apt": ["apt-get update", f"apt-get install -y {_APT_OPTIONS}"],
    "dnf": ["dnf install -y"],
    "pacman": ["pacman -S --needed --noconfirm"],
    "zypper": ["zypper --non-interactive install"],
}


def find_manager() -> str | None:
    if sys.platform != "linux":
        return None
    return next((name for name, steps in _STEPS.items() if shutil.which(steps[0].split()[0])), None)


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def command_line(manager: str, names: Sequence[str]) -> str:
    """What a person would type."""
    steps = ["apt-get update", "apt-get install -y"] if manager == "apt" else _STEPS[manager]
    sudo = "" if is_root() else "sudo "
    return f"{' && '.join(sudo + step for step in steps)} {shlex.join(names)}"


def install(manager: str, names: Sequence[str]) -> bool:
    """False if it was not allowed or did not work."""
    sudo: list[str] = []
    if not is_root():
        if not (shutil.which("sudo") and ask(f"Run `{command_line(manager, names)}` now?")):
            return False
        sudo = ["sudo"]
    say(f"Installing system packages: {' '.join(names)}")
    *refresh, last = ([*sudo, *step.split()] for step in _STEPS[manager])
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for step in refresh:
        # One dead source fails the refresh, though the install may well work.
        run_aside(step, env=environment)
    return run_aside([*last, *names], env=environment) == 0
