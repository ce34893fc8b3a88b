"""Writes the lock of a built-in environment: python -m backend.models.locking NAME."""

import subprocess
import sys
import tempfile
from pathlib import Path

from backend.models import catalogue, environments


def write(name: str) -> Path:
    environment = catalogue.environment(name)
    target = environments.lock(environment)
    command = [environments.uv(), "pip", "compile", "requirements.txt", "--universal", "--quiet"]
    command += ["--no-header", "--no-annotate", "--python", sys.executable, "--python-version=3.11"]
    with tempfile.TemporaryDirectory() as place:
        options = environments.recipe_options(environment, Path(place))
        pins = subprocess.run([*command, *options], check=True, stdout=subprocess.PIPE).stdout
    for earlier in target.parent.glob(f"{name}-{'?' * 8}.txt"):
        earlier.unlink()
    # torch pins its own GPU libraries, which differ between its builds.
    kept = [
        pin for pin in pins.splitlines() if not pin.startswith((b"nvidia-", b"cuda-", b"triton"))
    ]
    target.write_bytes(b"\n".join(kept) + b"\n")
    return target


if __name__ == "__main__":
    print(write(sys.argv[1]))
