"""A generator that a test steers through files in a folder, where it logs each batch."""

import json
import os
import sys
import time
import zlib
from pathlib import Path

import numpy as np

from backend.audio.sound import Sound
from backend.models.catalogue import Entry, Setting
from backend.models.generator import Made

ENTRY = Entry(
    name="steered",
    title="Steered",
    summary="Noise that follows from the prompt and the seed.",
    adapter="steered_model:Steered",
    settings={"seconds": Setting(0.05)},
    batch_size=4,
    takes_negative=True,
)


class Reins:
    """Installs the model as a plug-in. `steer` sets what it does from its next batch on."""

    def __init__(self, folder, monkeypatch):
        self._folder = folder
        record = folder / "steered_model-1.0.dist-info"
        record.mkdir(parents=True)
        (folder / "steered_model.py").write_bytes(Path(__file__).read_bytes())
        (record / "METADATA").write_text("Metadata-Version: 2.1\nName: steered-model\nVersion: 1\n")
        (record / "entry_points.txt").write_text("[earmark.generators]\ns = steered_model:ENTRY\n")
        monkeypatch.syspath_prepend(folder)
        monkeypatch.delitem(sys.modules, "steered_model", raising=False)
        self.steer()

    def steer(self, **orders):
        """`hold_after` batches of each host, `largest` batch, `guilty` text, `broken` device."""
        (self._folder / "draft").write_text(json.dumps(orders))
        (self._folder / "draft").replace(self._folder / "orders.json")

    def log(self, name="made"):
        """The batches that were `made`, or at which a host was `held`."""
        logs = [file.read_text() for file in self._folder.glob(f"{name}-*")]
        lines = [line for log in logs for line in log.split("\n")[:-1]]
        return sorted(map(json.loads, lines), key=lambda batch: batch["at"])

    def requests(self):
        return [tuple(request) for batch in self.log() for request in batch["requests"]]

    def forget(self):
        for file in [*self._folder.glob("made-*"), *self._folder.glob("held-*")]:
            file.unlink()


class Steered:
    def __init__(self, setup):
        self._folder, self._batches = Path(__file__).parent, 0
        self._frames = round(8000 * setup.settings["seconds"])
        self._gpu = os.environ.get("CUDA_VISIBLE_DEVICES")
        if self._orders().get("broken", "") == self._gpu or "STEERED_IS_BROKEN" in os.environ:
            raise RuntimeError("this device has fallen off the bus")

    def info(self):
        return {"device": self._gpu}

    def generate(self, requests):
        if self._batches >= self._orders().get("hold_after", np.inf):
            self._log("held", requests)
        while self._batches >= self._orders().get("hold_after", np.inf):
            time.sleep(0.01)
        if len(requests) > self._orders().get("largest", np.inf):
            raise MemoryError("out of memory")
        if any(request.text == self._orders().get("guilty") for request in requests):
            os._exit(3)
        self._batches += 1
        self._log("made", requests)
        return [self._one(request) for request in requests]

    def _one(self, request):
        chance = np.random.default_rng([request.seed, zlib.crc32(request.text.encode())])
        return Made(Sound(chance.normal(0, 0.1, (self._frames, 1)).astype(np.float32), 8000))

    def _orders(self):
        return json.loads((self._folder / "orders.json").read_text())

    def _log(self, name, requests):
        batch = {"at": time.time(), "pid": os.getpid(), "parent": os.getppid(), "gpu": self._gpu}
        batch["requests"] = [(r.text, r.seed, r.negative) for r in requests]
        with (self._folder / f"{name}-{os.getpid()}").open("a") as log:
            log.write(json.dumps(batch) + "\n")
