"""A virtual environment that holds a checkout's dependencies, made or mended on demand."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from backend.machine import packages
from backend.machine.console import run_aside, say
from backend.machine.lock import locked
from workbench.errors import EarmarkError


def prepare(root: Path, name: str, extra: str | None = None) -> "Environment":
    """The environment `name` in the checkout, or in the user's folder if that is read-only."""
    wanted = requirements(root, extra)
    key = hashlib.sha256(os.fsencode(root)).hexdigest()[:12]
    places = [
        Environment(root / name),
        Environment(user_folder() / "checkouts" / f"{name.lstrip('.')}-{key}"),
    ]
    for place in places:
        if place.holds(wanted):
            return place
    failures = []
    for place in places:
        try:
            place.build(root, wanted)
        except OSError as error:
            failures.append(f"{place.folder} ({error.strerror or error})")
        else:
            return place
    raise EarmarkError(
        f"Earmark cannot write its environment to {' or '.join(failures)}. "
        "Set EARMARK_HOME to a folder of yours with 2 GB free."
    )


def requirements(root: Path, extra: str | None = None) -> list[str]:
    path = root / "pyproject.toml"
    try:
        project = tomllib.loads(path.read_text(encoding="utf-8-sig"))["project"]
        more = project["optional-dependencies"][extra] if extra else []
        return sorted([*project["dependencies"], *more])
    except (OSError, ValueError, KeyError) as error:
        raise EarmarkError(
            f"The list of dependencies in {path} cannot be read ({error}). "
            "Restore that file, or download Earmark again."
        ) from None


def user_folder() -> Path:
    """The same folder as backend.home.home(), whose library is not installed yet."""
    if chosen := os.environ.get("EARMARK_HOME"):
        return Path(chosen).expanduser().absolute()
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        base = os.environ.get("XDG_DATA_HOME") or "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(base), "earmark")  # noqa: PTH111 (Path's raises if homeless)


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self._stamp = folder / "earmark-ready.json"
        self._unfinished = folder / "earmark-unfinished"
        self._lock = folder / "earmark.lock"

    def holds(self, wanted: Sequence[str]) -> bool:
        """Reads two small files and starts nothing, because every start asks."""
        try:
            return bool(json.loads(self._stamp.read_bytes()) == self._describe(wanted))
        except (OSError, ValueError):
            return False

    def build(self, root: Path, wanted: Sequence[str]) -> None:
        self._claim()
        with locked(self._lock, "Another start of Earmark is setting up. Waiting for it.") as lock:
            if self.holds(wanted):
                return
            # pip takes a half-written package for installed, so a broken-off run starts afresh.
            afresh = self._unfinished.exists() or not self._runs()
            self._unfinished.touch()
            self._stamp.unlink(missing_ok=True)
            if afresh:
                say(f"Setting up {self.folder}. This happens once, and takes a few minutes.")
                self._create()
            else:
                say(f"Bringing the packages in {self.folder} up to date.")
            status = self._install(wanted, lock)
            if status == 0:
                self._link(root)
                self._stamp.write_text(json.dumps(self._describe(wanted)), encoding="utf-8")
            # An update that pip merely refused, as when offline, has left the old packages whole.
            if status == 0 or (status == 1 and not afresh):
                self._unfinished.unlink()
            if status != 0:
                raise EarmarkError(
                    "The packages that Earmark needs could not be installed; pip's reason is "
                    "above. Set-up needs the network and 2 GB of disk. Start again to retry."
                )
            say("Set-up is done.")

    def _describe(self, wanted: Sequence[str]) -> dict[str, object]:
        """Raises OSError once the Python beneath is gone, and differs once it is another."""
        lines = (self.folder / "pyvenv.cfg").read_text(encoding="utf-8").splitlines()
        settings = {
            key.strip(): value.strip() for key, _, value in (x.partition("=") for x in lines)
        }
        Path(settings.get("home", self.folder)).stat()
        # By name (python3.11), so that a moved checkout or a patch release changes nothing.
        return {"python": self.python.resolve(strict=True).name, "requirements": list(wanted)}

    def _claim(self) -> None:
        """Never empty a folder that is neither ours nor a virtual environment."""
        self.folder.mkdir(parents=True, exist_ok=True)
        names = {entry.name for entry in self.folder.iterdir()}
        if names and not names & {"pyvenv.cfg", self._lock.name}:
            raise EarmarkError(
                f"{self.folder} is not a Python environment, and Earmark needs that name for one. "
                "Move it away and start again."
            )

    def _runs(self) -> bool:
        return self._succeeds(
            "import os, sys, sysconfig; "
            "assert sys.version_info >= (3, 11) and sys.prefix != sys.base_prefix; "
            "assert os.path.isdir(sysconfig.get_path('purelib'))"
        )

    def _succeeds(self, code: str) -> bool:
        try:
            return not subprocess.run(
                [self.python, "-I", "-c", code], capture_output=True
            ).returncode
        except OSError:
            return False

    def _create(self) -> None:
        import venv

        for entry in set(self.folder.iterdir()) - {self._lock, self._unfinished}:
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        try:
            venv.create(self.folder, symlinks=sys.platform != "win32")
        except ValueError as error:  # a path that holds PATH's separator
            raise OSError(str(error)) from None

    def _install(self, wanted: Sequence[str], lock: Sequence[int]) -> int:
        if not wanted:
            return 0
        # These settings would send the packages elsewhere. Mirrors and proxies stay in force.
        elsewhere = ("PIP_TARGET", "PIP_PREFIX", "PIP_ROOT", "PYTHONPATH")
        settings = {key: value for key, value in os.environ.items() if key not in elsewhere}
        options = "--no-user --no-input --prefer-binary --disable-pip-version-check"
        return run_aside([*self._pip(), "install", *options.split(), *wanted], settings, lock)

    def _pip(self) -> list[str]:
        """Debian and Ubuntu ship Python without ensurepip, and often without pip as well."""
        own = [str(self.python), "-I", "-m", "pip"]
        if self._succeeds("import pip") or self._add_pip():
            return own
        borrowed = [sys.executable, "-E", "-P", "-m", "pip", "--python", str(self.python)]
        if subprocess.run([*borrowed, "--version"], capture_output=True).returncode == 0:
            return borrowed
        remedy = "Install your system's package of Python's venv and pip modules"
        if packages.find_manager() == "apt":
            names = [f"python3.{sys.version_info.minor}-venv"]
            say("This Python cannot install packages: it has neither ensurepip nor pip.")
            if packages.install("apt", names) and self._add_pip():
                return own
            remedy = f"Run `{packages.command_line('apt', names)}`"
        raise EarmarkError(f"Set-up needs pip, which this Python lacks. {remedy} and start again.")

    def _add_pip(self) -> bool:
        return self._succeeds("import ensurepip; ensurepip.bootstrap(); import pip")

    def _link(self, root: Path) -> None:
        """Let this environment's Python import the checkout from any folder."""
        # Relative where it can be, so that it holds when the checkout is moved or copied.
        code = (
            "import os, pathlib, sys, sysconfig; "
            "site = pathlib.Path(sysconfig.get_path('purelib')).resolve(); root = sys.argv[1]; "
            "path = os.path.relpath(root, site) if site.is_relative_to(root) else root; "
            "(site / 'earmark.pth').write_text(path + '\\n', 'locale', 'replace')"
        )
        run_aside([str(self.python), "-I", "-c", code, str(root)])
