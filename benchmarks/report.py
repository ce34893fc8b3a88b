"""The time and memory of `report` on millions of pairs, against a bare read of their measures.

The values are random numbers and there is no audio, since measuring so many would take hours.

Usage: python benchmarks/report.py CAPTIONS.csv [--captions 1000,10000]
"""

import argparse
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import earmark
from benchmarks.commands import run
from workbench.results.metrics import SPECTRAL
from workbench.results.pairing import Pairer
from workbench.store import clips, counts, families, measures, prompts, systems
from workbench.store.study import Study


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
        started = time.perf_counter()
        return sum(1 for _ in plain.execute(sql)), time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--captions", default="1000,10000")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for size in map(int, chosen.captions.split(",")):
            path = Path(folder) / f"{size}.earmark"
            build(path, chosen.file, size)
            values, bare = bare_read(path)
            seconds, peak = run("report", path, "-o", path.with_suffix(""), "--examples", 0)
            with Study(path) as study:
                print(
                    f"{size:,} captions, {counts.pairs(study):,} pairs, {values:,} values: "
                    f"{seconds:.1f} s, {seconds / bare:.0f} times a bare read; peak {peak:.2f} GB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
