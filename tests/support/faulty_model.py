"""A generator that misbehaves as its prompt asks, to test the host. It makes constant clips."""

import os
import signal
import sys
import time
from pathlib import Path

import numpy as np

from backend.audio.sound import Sound
from backend.models.catalogue import Entry, Setting
from backend.models.generator import Made
from workbench.errors import EarmarkError

ENTRY = Entry(
    name="faulty",
    title="Faulty",
    summary="Misbehaves on request.",
    adapter="faulty_model:Faulty",
    settings={
        "seconds": Setting(1.0),
        "loads": Setting(True),
        "fits": Setting(99),
        "loading": Setting(0.0),
    },
    batch_size=8,
    takes_negative=True,
)


def plug_in(folder, monkeypatch, target="faulty_model:ENTRY", group="earmark.generators"):
    """Install this file as a third party's package would be, with an entry point."""
    (folder / "faulty_model.py").write_bytes(Path(__file__).read_bytes())
    record = folder / "faulty_model-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: faulty-model\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[{group}]\nfaulty = {target}\n")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.delitem(sys.modules, "faulty_model", raising=False)


class Faulty:
    def __init__(self, setup):
        if not setup.settings["loads"]:
            raise RuntimeError("no such layer")
        time.sleep(setup.settings["loading"])
        self._fits = setup.settings["fits"]

    def info(self):
        return {"pid": os.getpid(), "prefix": sys.prefix, "gpu": os.getenv("CUDA_VISIBLE_DEVICES")}

    def generate(self, requests):
        if len(requests) > self._fits:
            np.empty(1 << 62, np.uint8)
        return [self._one(request) for request in requests if request.text != "skip"]

    def _one(self, request):
        samples = np.full((100, 2), request.seed, np.float32)
        if request.text == "print":
            print("\0EARMARK chatter")
            os.write(1, b"\0EARMARK native chatter" * 10_000)
            sys.stdin.read()
        elif request.text == "exit":
            print("last words", file=sys.stderr)
            os._exit(3)
        elif request.text == "kill":
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        elif request.text == "raise":
            raise RuntimeError("device fault")
        elif request.text == "refuse":
            raise EarmarkError("Say that another way.")
        elif request.text == "die once" and not Path(request.negative).exists():
            Path(request.negative).touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        elif request.text == "hang":
            time.sleep(600)
        elif request.text == "nan":
            samples[50] = np.nan
        elif request.text == "empty":
            samples = samples[:0]
        elif request.text == "sideways":
            samples = samples.T
        return Made(Sound(samples, 8000), None, True)
