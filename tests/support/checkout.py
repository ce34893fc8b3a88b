"""A miniature checkout: the real launcher, a stand-in app, and tiny wheels in a folder."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

_APP = """
import json, os, sys, time

def main(argv=None):
    import alpha

    arguments = sys.argv[1:]
    if arguments == ["wait"]:
        try:
            print("waiting", flush=True)
            time.sleep(600)
        except KeyboardInterrupt:
            return 42
    facts = dict(arguments=arguments, folder=os.getcwd(), prefix=sys.prefix, app=__file__)
    facts["alpha"] = alpha.VERSION
    if arguments == ["read"]:
        facts["input"] = sys.stdin.read()
    print(json.dumps(facts))
    return 2 if "--wrong" in arguments else 0
"""


class Checkout:
    """Its PATH holds only the stand-ins of `program`, so no real package manager can run."""

    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "my earmark é"
        self.python = [sys.executable]
        for name in ("wheels", "programs", "libraries", "work"):
            (folder / name).mkdir(exist_ok=True)
        self.environment = {
            "PATH": str(folder / "programs"),
            "LD_LIBRARY_PATH": str(folder / "libraries"),
            "HOME": str(folder),
            "EARMARK_HOME": str(folder / "home"),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_NO_CACHE_DIR": "1",
            "PIP_FIND_LINKS": (folder / "wheels").as_uri(),
        }
        for name in ("main.py", "backend/__init__.py", "workbench/errors.py"):
            self._write(name, (ROOT / name).read_text())
        for path in (ROOT / "backend" / "machine").glob("*.py"):
            self._write(path.relative_to(ROOT), path.read_text())
        for package in ("workbench", "ui", "ui/cli"):
            self._write(f"{package}/__init__.py", "")
        self._write("ui/cli/main.py", _APP)
        self.publish(1)
        self.require(1)

    def _write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def require(self, version):
        self._write("pyproject.toml", f'[project]\ndependencies = ["alpha=={version}"]\n')

    def publish(self, version):
        about = f"alpha-{version}.dist-info"
        path = self.folder / "wheels" / f"alpha-{version}-py3-none-any.whl"
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr("alpha.py", f"VERSION = {version}")
            wheel.writestr(
                f"{about}/METADATA", f"Metadata-Version: 2.1\nName: alpha\nVersion: {version}\n"
            )
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{about}/RECORD", "")

    def go_offline(self):
        shutil.rmtree(self.folder / "wheels")
        (self.folder / "wheels").mkdir()

    def program(self, name, script=""):
        """A stand-in that notes each call, then runs a line of shell."""
        path = self.folder / "programs" / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >> "{self.folder}/calls"\n{script}\n')
        path.chmod(0o755)

    def calls(self):
        path = self.folder / "calls"
        return path.read_text().splitlines() if path.exists() else []

    def hide_library(self, name):
        """The loader finds this empty file first, and gives up."""
        (self.folder / "libraries" / name).touch()

    def pretend_user(self, number):
        code = (
            f"import os, runpy, sys; os.geteuid = lambda: {number}; del sys.argv[0]; "
            "runpy.run_path(sys.argv[0], run_name='__main__')"
        )
        self.python = [*self.python, "-c", code]

    def start(self, *arguments, **options):
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(
            [*self.python, self.root / "main.py", *arguments],
            cwd=self.folder / "work",
            env=self.environment,
            text=True,
            **streams | options,
        )

    def run(self, *arguments, input=None):
        return finish(self.start(*arguments), input)


class Outcome:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err
        assert "Traceback" not in (err or ""), err

    @property
    def facts(self):
        """What the app saw. This fails if set-up wrote anything to standard output."""
        assert self.out, self.err
        return json.loads(self.out)


def finish(process, input=None):
    out, err = process.communicate(input, timeout=300)
    return Outcome(process.returncode, out, err)
