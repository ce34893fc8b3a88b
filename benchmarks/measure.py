"""Times the whole `measure` command against a plain librosa loop, and compares their values.

Usage: python benchmarks/measure.py FOLDER [--families 30] [--rounds 3]

FOLDER holds real recordings of 10 s or more. Each clip is a 10 s stretch of one, turned round to
start at a place of its own, so that no two share their cached features. A family is an original,
a positive and 15 negated clips, which make 31 pairs. The command also measures a few unrelated
pairs a family, and its time includes starting Python; the loop is spared both.
"""

import argparse
import csv
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice, product
from pathlib import Path

import librosa
import numpy as np
import psutil
import soundfile
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import earmark  # noqa: E402
from backend.metrics.workers import cores  # noqa: E402
from backend.operations.audio_import import import_audio  # noqa: E402
from backend.operations.job import finish  # noqa: E402

NAMES = ("logmel_l1", "logmel_rmse", "mfcc_dtw", "chroma_dtw")
SECONDS, CLIPS, PAIRS = 10, 17, 31
FIRST = "dog barks|cat meows|pig oinks|cow moos|duck quacks|goat bleats|frog croaks|bird chirps"
SECOND = "bell rings|siren wails|clock ticks|horn honks|door slams|drill buzzes|whistle blows"


def write_table(path: Path, rows: list[tuple[object, ...]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(rows)
    return path


def build(recordings: Path, folder: Path, families: int) -> tuple[Path, dict[str, Path]]:
    """A study that is yet to be measured, and each clip's file by its id."""
    study, both = folder / "built.earmark", product(FIRST.split("|"), SECOND.split("|"))
    captions = [(f"A {a} while a {b}",) for a, b in islice(both, families)]
    earmark.import_captions(study, write_table(folder / "captions.csv", [("caption",), *captions]))
    earmark.negate(study)
    sources = [
        f for f in sorted(recordings.rglob("*.wav")) if soundfile.info(f).duration >= SECONDS
    ]
    wanted = [("original", text) for (text,) in captions]
    prompts = (row for row in earmark.rows(study, "prompts") if row["kind"] != "omission")
    wanted += dict.fromkeys(("system", row["text"]) for row in prompts)
    files = {clip: folder / f"{number}.wav" for number, clip in enumerate(wanted)}
    random = np.random.default_rng(0)
    for number, file in enumerate(files.values()):
        source = sources[number % len(sources)]
        samples, rate = soundfile.read(source)
        turned = np.roll(samples[: SECONDS * rate], random.integers(SECONDS * rate), axis=0)
        soundfile.write(file, turned, rate, soundfile.info(source).subtype)
    rows = [(file.name, *clip, 0 if clip[0] == "system" else "") for clip, file in files.items()]
    manifest = write_table(folder / "manifest.csv", [("file", "system", "prompt", "seed"), *rows])
    finish(import_audio(study, manifest))
    made = earmark.rows(study, "clips")
    return study, {row["clip_id"]: files[row["system"], row["text"]] for row in made}


def by_librosa(file_a: Path, file_b: Path) -> dict[str, float]:
    a, b = (librosa.load(file, sr=22050, res_type="soxr_hq")[0] for file in (file_a, file_b))
    both = a[: len(b)], b[: len(a)]
    mel = [librosa.power_to_db(librosa.feature.melspectrogram(y=y), ref=np.max) for y in both]
    mfcc_cost, mfcc_path = librosa.sequence.dtw(*(librosa.feature.mfcc(y=y) for y in both))
    cost, path = librosa.sequence.dtw(*(librosa.feature.chroma_stft(y=y, tuning=0) for y in both))
    return {
        "logmel_l1": np.abs(mel[0] - mel[1]).mean(),
        "logmel_rmse": np.sqrt(np.square(mel[0] - mel[1]).mean()),
        "mfcc_dtw": mfcc_cost[-1, -1] / len(mfcc_path),
        "chroma_dtw": cost[-1, -1] / len(path),
    }


def run_measure(built: Path, study: Path, *, one_core: bool = False) -> tuple[float, float]:
    """Seconds by the clock and of CPU, on a copy whose feature cache is empty."""
    shutil.copy(built, study)
    if hasattr(os, "sync"):
        os.sync()  # or the command's first commit would pay for writing the copy
    words = [word for name in NAMES for word in ("--metric", name)]
    command = [sys.executable, "-m", "ui.cli.main", "measure", str(study), *words]
    me = psutil.Process()
    if one_core:
        allowed = me.cpu_affinity()
        me.cpu_affinity(allowed[:1])  # the command inherits it
    before, started = os.times(), time.perf_counter()
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - started
    if one_core:
        me.cpu_affinity(allowed)
    return seconds, sum(os.times()[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--families", type=int, default=30, choices=range(1, 57), metavar="1-56")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        built, files = build(options.recordings, folder, options.families)
        study = folder / "study.earmark"
        run_measure(built, study)  # each side compiles its kernels once, untimed
        rows = list(earmark.rows(study, "measures"))
        ours = {(row["clip_a"], row["clip_b"], row["metric"]): row["value"] for row in rows}
        own = (row for row in rows if row["relation"] != "unrelated")
        pairs = sorted({(row["clip_a"], row["clip_b"]) for row in own})
        assert (len(files), len(pairs)) == (CLIPS * options.families, PAIRS * options.families)
        # librosa's last bits, and so its warping paths, depend on the number of BLAS threads.
        with threadpool_limits(1):
            by_librosa(*(files[clip] for clip in pairs[0]))
            started, cpu = time.perf_counter(), time.process_time()
            theirs = {(a, b): by_librosa(files[a], files[b]) for a, b in pairs}
            loop, cpu = time.perf_counter() - started, time.process_time() - cpu
        print(f"{len(files)} clips, {len(pairs)} pairs: librosa {loop:.1f} s ({cpu:.1f} s of CPU)")
        trials = {f"{cores()} cores": False}
        if hasattr(psutil.Process, "cpu_affinity"):  # macOS cannot hold a process to one core
            trials["one core"] = True
        for title, one_core in trials.items():
            runs = [run_measure(built, study, one_core=one_core) for _ in range(options.rounds)]
            seconds, cpu = map(statistics.median, zip(*runs, strict=True))
            print(
                f"measure on {title}: {seconds:.2f} s ({cpu:.2f} s of CPU), "
                f"ratio {loop / seconds:.1f}"
            )
    worst = {
        name: max(abs(ours[*pair, name] / theirs[pair][name] - 1) for pair in pairs)
        for name in NAMES
    }
    print("largest relative difference:", ", ".join(f"{n} {v:.1e}" for n, v in worst.items()))
    if max(worst.values()) > 1e-3:
        sys.exit("The values differ by more than 0.1%.")


if __name__ == "__main__":
    main()
