"""The devices that a model can run on, found without torch."""

import os
import platform
import shutil
import subprocess
import sys
from typing import NamedTuple

import psutil

from workbench.errors import EarmarkError

_MIB = 1 << 20
_QUERY = "--query-gpu=index,uuid,memory.total,memory.free,driver_version,name"


class Device(NamedTuple):
    name: str  # "cuda:0", "mps" or "cpu"
    title: str
    memory: int  # bytes; 0 if it is not known
    free: int
    uuid: str = ""
    driver: str = ""

    @property
    def kind(self) -> str:
        return self.name.partition(":")[0]

    def variables(self) -> dict[str, str]:
        """The environment of a host that is to see this device, and no other GPU."""
        hidden = {"CUDA_VISIBLE_DEVICES": self.uuid or "-1"} if shutil.which("nvidia-smi") else {}
        return {"EARMARK_DEVICE": self.kind, **hidden}


def available() -> list[Device]:
    """The GPUs, then the CPU."""
    memory = psutil.virtual_memory()
    found = _nvidia()[0]
    if sys.platform == "darwin" and platform.machine() == "arm64":
        found.append(Device("mps", "Apple GPU", memory.total, memory.available))
    return [*found, Device("cpu", f"CPU, {os.cpu_count()} cores", memory.total, memory.available)]


def driver_problem() -> str:
    """What NVIDIA's driver says, if it is installed and does not work."""
    return _nvidia()[1]


def choose(text: str = "auto") -> list[Device]:
    """`auto` is the GPU with most memory free, `all` is every GPU, and else names with commas."""
    found = available()
    best = found[:-1] or found
    if text.strip().lower() in ("", "auto"):
        text = os.environ.get("EARMARK_DEVICE", "")
    words = text.lower().replace(",", " ").split()
    if words in ([], ["auto"]):
        return [max(best, key=lambda device: device.free)]
    if words == ["all"]:
        return best
    names = {device.name: device for device in found}
    if best[0].kind == "cuda":
        names["cuda"] = best[0]
    for word in words:
        if word not in names:
            choices = ", ".join(device.name for device in found)
            raise EarmarkError(
                f"This machine has no device '{word}'. Choose auto, all, or among: {choices}. "
                "earmark doctor says which GPUs it can see."
            )
    return list(dict.fromkeys(names[word] for word in words))


def one(device: Device | str) -> Device:
    """The device as it is now, since free memory changes."""
    return choose(device if isinstance(device, str) else device.name)[0]


def _nvidia() -> tuple[list[Device], str]:
    program = shutil.which("nvidia-smi")
    if program is None:
        return [], ""
    try:
        answer = subprocess.run(
            [program, _QUERY, "--format=csv,noheader,nounits"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=30,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return [], f"nvidia-smi does not answer: {error}"
    if answer.returncode:
        return [], " ".join((answer.stdout + answer.stderr).split()) or "nvidia-smi failed"
    rows = [[cell.strip() for cell in line.split(",", 5)] for line in answer.stdout.splitlines()]
    return [
        Device(f"cuda:{number}", title, _bytes(memory), _bytes(free), uuid, driver)
        for number, (_, uuid, memory, free, driver, title) in enumerate(
            _allowed([row for row in rows if len(row) == 6])
        )
    ], ""


def _allowed(rows: list[list[str]]) -> list[list[str]]:
    """Those that CUDA_VISIBLE_DEVICES leaves, in its order, as a cluster's scheduler sets it."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return rows
    allowed = []
    for word in (word.strip() for word in visible.split(",")):
        if word.startswith("MIG-") and rows:  # a slice of a GPU, whose memory is not listed
            allowed.append(["", word, "", "", *rows[0][4:]])
            continue
        named = [r for r in rows if word == r[0] or (word[:4] == "GPU-" and r[1].startswith(word))]
        if not named:
            break  # as CUDA itself does
        allowed.append(named[0])
    return allowed


def _bytes(mebibytes: str) -> int:
    return int(mebibytes) * _MIB if mebibytes.isdigit() else 0
