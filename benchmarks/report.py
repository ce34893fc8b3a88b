"""Times `report` on studies of growing size, against a bare read of their measures.

The values are random numbers and there is no audio: only the report's own work is timed.

Usage: python benchmarks/report.py CAPTIONS.csv [--captions 100,400,1600]
"""

import argparse
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import earmark  # noqa: E402
from workbench.results.metrics import SPECTRAL  # noqa: E402
from workbench.results.pairing import Pairer  # noqa: E402
from workbench.store import clips, families, measures, prompts, systems  # noqa: E402
from workbench.store.study import Study  # noqa: E402


def build(path: Path, captions: Path, size: int) -> None:
    """Two systems, two seeds and the six spectral metrics."""
    earmark.import_captions(path, captions)
    earmark.negate(path, limit=size)
    with Study(path) as study, study.writing():
        written = prompts.of_families(study, families.sample(study, None))
        wanted = [
            clips.Wanted(prompt.id, prompt.text, "", seed)
            for own in written.values()
            for prompt in own
            for seed in (0, 1)
        ]
        for name in ("one", "two"):
            clips.plan(study, systems.ensure(study, name, [name], systems.IMPORTED, None), wanted)
        study.run("INSERT INTO audio SELECT id, key, 16000, 1, 160000, 0.5, -20, 1 FROM clips")
        study.run("UPDATE clips SET audio_id = id")
        pairer = Pairer(families.clusters(study))
        for family in families.get_many(study, list(written)):
            placed = clips.of_family(study, family.id)
            measures.set_pairs(
                study, family.id, pairer.pairs(family, written[family.id], placed, None)
            )
        for metric in SPECTRAL:
            metric_id = measures.metric_id(study, metric.name, metric.version)
            study.run(
                "INSERT OR IGNORE INTO measures SELECT clip_a, clip_b, ?, "
                "abs(random() % 1000) / 100.0 + 5 * (relation != 'other-seed'), NULL FROM pairs",
                [metric_id],
            )
            measures.note_valued(study, [metric_id])


def bare_read(path: Path) -> tuple[int, float]:
    sql = (
        f"SELECT p.id, m.metric_id, m.value FROM {measures.PAIR_AUDIO} "
        "CROSS JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id"
    )
    with closing(sqlite3.connect(path)) as plain:
        started = time.process_time()
        return sum(1 for _ in plain.execute(sql)), time.process_time() - started


def report(path: Path) -> tuple[float, float]:
    """CPU seconds, and peak megabytes."""
    words = ["report", path, "-o", path.with_suffix(""), "--examples", "0"]
    command = [sys.executable, "-m", "ui.cli.main", *map(str, words)]
    seconds, peak = 0.0, 0
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, cwd=ROOT, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                seconds = sum(process.cpu_times()[:2])
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    if process.returncode:
        sys.exit("earmark report failed")
    return seconds, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--captions", default="100,400,1600")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for size in map(int, chosen.captions.split(",")):
            path = Path(folder) / f"{size}.earmark"
            build(path, chosen.file, size)
            (values, bare), (seconds, peak) = bare_read(path), report(path)
            print(
                f"{size:,} captions, {values:,} values: {seconds:.1f} s of CPU, "
                f"{seconds / bare:.0f} times a bare read; peak {peak:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
