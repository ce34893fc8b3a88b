"""How many clips a second one coordinator can store, and so how many GPUs it can feed.

    python benchmarks/coordinator.py [--clips N]

A real Dask cluster on 127.0.0.1 answers each batch at once with ten-second clips that were packed
beforehand, so the coordinator is all that is timed. No model runs. The baseline writes the same
bytes to a plain file, with one flush to the disk for each batch.
"""

import argparse
import hashlib
import logging
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from backend.audio.packing import pack_generated
from backend.audio.sound import Sound
from backend.cluster.resident import resident
from backend.generation.crew import Report, Result
from backend.models.generator import Request
from backend.models.systems import SystemSpec
from backend.operations.free_prompts import free_family
from backend.operations.generate import generate
from backend.operations.job import finish
from workbench.store.audio import PackedAudio
from workbench.store.clips import Clip
from workbench.store.study import Study

BATCH, RATE, SECONDS, NEEDED = 8, 32_000, 10, 64


class Packed:
    def __init__(self) -> None:
        noise = np.random.default_rng(0).normal(0, 0.1, (RATE * SECONDS, 1))
        self.audio = pack_generated(Sound(noise.astype(np.float32), RATE))

    def close(self) -> None:
        pass


def ready_batch(_: SystemSpec, clips: list[Clip], __: list[Request]) -> tuple[Report, int]:
    """Stands in for the model and the packing. Each clip differs, so that each is stored."""
    with resident("packed", Packed) as packed:
        facts, data = packed.audio
    results = []
    for clip in clips:
        own = facts._replace(sha256=hashlib.sha256(clip.key.encode()).hexdigest())
        results.append(Result(clip, PackedAudio(own, data + clip.key.encode())))
    return Report(results, {"device": "none"}, 0.0), BATCH


def plain_file(folder: Path, clips: int) -> float:
    batch, began = Packed().audio.data * BATCH, time.perf_counter()
    with (folder / "plain").open("wb") as file:
        for _ in range(clips // BATCH):
            file.write(batch)
            file.flush()
            os.fsync(file.fileno())
    return clips / (time.perf_counter() - began)


def coordinator(folder: Path, clips: int, address: str) -> tuple[float, float]:
    """Clips a second, and the CPU seconds that each costs this process, scheduler included."""
    path = folder / "study.earmark"
    with Study(path, create=True) as study, study.writing():
        for number in range(clips):
            free_family(study, f"Sound number {number}", "benchmark")
    job = generate(path, "control-deaf", seeds=[0], scheduler=address, batch_size=BATCH)
    first = next(progress for progress in job if progress.unit == "clips" and progress.done)
    began, used = time.perf_counter(), time.process_time()
    outcome = finish(job)
    assert outcome.summary.startswith(f"Made {clips:,} "), outcome
    timed = clips - first.done
    return timed / (time.perf_counter() - began), (time.process_time() - used) / timed


def main() -> int:
    from distributed import LocalCluster

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=1200)
    clips = parser.parse_args().clips
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with tempfile.TemporaryDirectory() as folder:
        plain = plain_file(Path(folder), clips)
    print(f"{clips:,} clips of {len(Packed().audio.data) / 1e3:.0f} kB")
    print(f"{'plain file':24}{plain:7.0f} clips/s")
    rates = []
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            scheduler_kwargs={"dashboard": False, **private},
            silence_logs=logging.CRITICAL,
            **private,
        ) as cluster,
        mock.patch("backend.generation.remote.make_batch", ready_batch),
    ):
        for place, spill_mb in (("into the study", "1e9"), ("into its side files", "0")):
            os.environ["EARMARK_SPILL_MB"] = spill_mb
            with tempfile.TemporaryDirectory() as folder:
                rate, cpu = coordinator(Path(folder), clips, cluster.scheduler_address)
            rates.append(rate)
            print(
                f"{place:24}{rate:7.0f} clips/s, {rate / plain:.2f} of the plain file, "
                f"{cpu * 1e3:.1f} ms of CPU a clip"
            )
    print(f"Enough for {min(rates):.0f} GPUs at one clip a second each; the target is {NEEDED}.")
    return int(min(rates) < NEEDED)


if __name__ == "__main__":
    sys.exit(main())
