"""Times the whole `negate` command against a bare executemany of the rows that it wrote.

Usage: python benchmarks/negate.py CAPTIONS.csv [--variants 2] [--rounds 3]
"""

import argparse
import hashlib
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.commands import EARMARK, ROOT, run


def bare_insert(study: Path) -> float:
    """The baseline: rows already in memory, one transaction, no index, SQLite's defaults."""
    columns = "family_id, text, kind, type, scope, truth, variant, writer"
    with closing(sqlite3.connect(study)) as source:
        rows = source.execute(f"SELECT {columns} FROM prompts").fetchall()
    with closing(sqlite3.connect(study.with_suffix(".plain"))) as plain:
        plain.execute(f"CREATE TABLE prompts ({columns})")
        started = time.perf_counter()
        plain.executemany("INSERT INTO prompts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        plain.commit()
        return time.perf_counter() - started


def export_digest(study: Path) -> str:
    command = [*EARMARK, "export", str(study), "prompts", "--format", "jsonl"]
    exported = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    return hashlib.sha256(exported).hexdigest()[:16]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captions", type=Path)
    parser.add_argument("--variants", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    ratios = []
    for number in range(1, options.rounds + 1):
        with tempfile.TemporaryDirectory() as folder:
            study = Path(folder, "study.earmark")
            run("import", "captions", study, options.captions.resolve())
            seconds, gigabytes = run("negate", study, "--variants", options.variants)
            baseline = bare_insert(study)
            ratios.append(seconds / baseline)
            print(
                f"negate {seconds:.1f} s, executemany {baseline:.2f} s, ratio {ratios[-1]:.1f}, "
                f"peak {gigabytes:.2f} GB, prompts and ids {export_digest(study)}",
                flush=True,
            )
            if number == options.rounds:
                run("report", study, "-o", folder)
                print(Path(folder, "tables", "diversity.csv").read_text("utf-8-sig").strip())
    print(f"median ratio {statistics.median(ratios):.1f}")


if __name__ == "__main__":
    main()
