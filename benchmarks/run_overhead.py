"""What the host, the queue and storage add to a model's own time.

    python benchmarks/run_overhead.py [--clips N] [--clip-seconds S]

The model is a stand-in that waits, as a host does for a GPU, and returns ten seconds of noise.
Its default of five clips a second is faster than real models, which makes any overhead show.
The clock runs from its first batch until the run has returned with every clip stored.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from backend.audio.sound import Sound
from backend.models.catalogue import Entry, Setting
from backend.models.generator import Made, Request, Setup

RATE, ALLOWED = 32_000, 0.05
ENTRY = Entry(
    name="stand-in",
    title="Stand-in",
    summary="Not a model.",
    adapter="run_overhead:StandIn",
    settings={"seconds": Setting(10.0), "wait": Setting(0.0), "log": Setting("")},
    batch_size=8,
)


class StandIn:
    def __init__(self, setup: Setup) -> None:
        self._settings, self._chance = setup.settings, np.random.default_rng(0)

    def info(self) -> dict[str, str]:
        return {}

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        began, shape = time.time(), (round(RATE * self._settings["seconds"]), 1)
        made = [
            Made(Sound(self._chance.normal(0, 0.1, shape).astype(np.float32), RATE))
            for _ in requests
        ]
        time.sleep(max(0, began + self._settings["wait"] * len(requests) - time.time()))
        with Path(self._settings["log"]).open("a") as log:
            log.write(f"{began} {time.time()}\n")
        return made


def main() -> int:
    from backend.operations.free_prompts import free_family
    from backend.operations.generate import generate
    from backend.operations.job import finish
    from workbench.store.study import Study

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=200)
    parser.add_argument("--clip-seconds", default="0.2", help="the model's time for one clip")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        record, path, log = (Path(folder, n) for n in ("stand_in-1.dist-info", "s.earmark", "log"))
        record.mkdir()
        (record / "METADATA").write_text("Name: stand-in\nVersion: 1\n")
        (record / "entry_points.txt").write_text("[earmark.generators]\ns = run_overhead:ENTRY\n")
        sys.path.append(folder)
        with Study(path, create=True) as study, study.writing():
            for number in range(options.clips):
                free_family(study, f"Sound number {number}", "benchmark")
        settings = {"wait": options.clip_seconds, "log": os.fspath(log)}
        outcome = finish(generate(path, ENTRY.name, seeds=[0], settings=settings))
        ended, batches = time.time(), np.loadtxt(log, ndmin=2)
    assert outcome.summary.startswith(f"Made {options.clips:,} "), outcome
    own, whole = float(np.diff(batches).sum()), ended - batches[0, 0]
    print(f"{options.clips:,} clips: the model took {own:.2f} s, and the run {whole:.2f} s.")
    print(f"Host, queue and storage add {whole / own - 1:.1%}; the target is under {ALLOWED:.0%}.")
    return int(whole / own - 1 >= ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
