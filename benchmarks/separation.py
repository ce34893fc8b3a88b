"""How well each metric tells a system that obeys negation from one that ignores it.

Usage: python benchmarks/separation.py --bank FOLDER [--captions 10] [--seconds 3]
           [--metric NAME]... [--model NAME]...

FOLDER is ESC-10 with one folder per sound. Both controls sound captions of two of its sounds, with
two seeds. Each figure is an AUC: the chance that a negated clip of control-aware is further from
its positive clip than one of control-deaf is. 1 separates them, and 0.5 does not.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import earmark
from backend.operations.job import finish
from backend.operations.measure import measure
from workbench.results.metric import HIGHER, PAIR, TEXTS
from workbench.results.metrics import METRICS

EVENTS = (
    *("a baby cries", "a chainsaw runs", "a clock ticks", "a dog barks", "a fire crackles"),
    *("a helicopter flies", "a person sneezes", "rain falls", "a rooster crows", "waves crash"),
)
DEAF, AWARE = "control-deaf", "control-aware"
CASES = [(same, scope) for same in (True, False) for scope in ("full", "partial")]
RESAMPLES = 2000

Row = dict[str, Any]
Changes = dict[tuple[str, bool, str], dict[str, list[float]]]  # by case, then by caption


def build(folder: Path, options: argparse.Namespace) -> Path:
    """Each sound is in as many captions as any other."""
    study, table = folder / "study.earmark", folder / "captions.csv"
    firsts = [*range(0, 10, 2), *range(1, 10, 2)]  # so that five captions hold all ten
    places = [(first, (first + step) % 10) for step in range(1, 5) for first in firsts]
    places = places[: options.captions]
    lines = [f"{EVENTS[a].capitalize()} while {EVENTS[b]}" for a, b in places]
    table.write_text("\n".join(["caption", *lines]), "utf-8")
    earmark.import_captions(study, table)
    earmark.negate(study)
    for system in (DEAF, AWARE):
        earmark.generate(study, system, seconds=options.seconds, bank=options.bank)
    names = ["level_db", *options.metric] if options.metric else []  # its rows list the pairs
    outcome = finish(measure(study, names=names, models=options.model))
    print(outcome.summary, *outcome.notices, sep="\n", file=sys.stderr)
    return study


def control(row: Row) -> str:
    return DEAF if row["system"].startswith(DEAF) else AWARE


def changes(name: str, rows: list[Row], pairs: list[Row]) -> Changes:
    """Larger is further apart. A metric of one clip gives its largest change within the pair."""
    found: Changes = defaultdict(lambda: defaultdict(list))
    of_pairs = {(r["clip_a"], r["clip_b"]): r["value"] for r in rows if r["clip_b"]}
    of_clips: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        of_clips[row["clip_a"]][row["subject"] if name == "clap_presence" else ""] = row["value"]
    for pair in pairs:
        if METRICS[name].takes == PAIR:
            value = of_pairs[pair["clip_a"], pair["clip_b"]]
            apart = [-value if METRICS[name].better == HIGHER else abs(value)]
        else:
            a, b = of_clips[pair["clip_a"]], of_clips[pair["clip_b"]]
            apart = [abs(a[subject] - b[subject]) for subject in a.keys() & b.keys()]
        if apart:
            found[control(pair), pair["same_seed"], pair["scope"]][pair["family"]].append(
                max(apart)
            )
    return found


def auc(aware: dict[str, list[float]], deaf: dict[str, list[float]]) -> str:
    """With a 95% percentile interval from a bootstrap over captions."""
    captions = sorted(aware.keys() | deaf.keys())
    wins, sizes = np.zeros((2, len(captions), len(captions)))
    for i, first in enumerate(captions):
        for j, second in enumerate(captions):
            signs = np.sign(np.subtract.outer(aware.get(first, []), deaf.get(second, [])))
            wins[i, j], sizes[i, j] = (signs + 1).sum() / 2, signs.size
    if not sizes.any():
        return "undefined"
    evenly = np.full(len(captions), 1 / len(captions))
    drawn = np.random.default_rng(0).multinomial(len(captions), evenly, RESAMPLES)
    top, bottom = (np.einsum("bi,ij,bj->b", drawn, table, drawn) for table in (wins, sizes))
    low, high = np.quantile(top[bottom > 0] / bottom[bottom > 0], [0.025, 0.975])
    return f"{wins.sum() / sizes.sum():.2f} [{low:.2f}, {high:.2f}]"


def lines(study: Path) -> Iterator[str]:
    by_metric = defaultdict(list)
    for row in earmark.rows(study, "measures"):
        by_metric[row["metric"], row["model"]].append(row)
    pairs = [row for row in by_metric["level_db", None] if row["relation"] == "positive-negative"]
    titles = (f"{'Same seed' if same else 'Other seed'}, {scope}" for same, scope in CASES)
    yield f"| Metric | {' | '.join(titles)} |\n|---|---|---|---|---|"
    for name, metric in METRICS.items():
        for model in (m for n, m in by_metric if n == name != "fad" and metric.takes != TEXTS):
            found = changes(name, by_metric[name, model], pairs)
            cells = (auc(found[AWARE, *case], found[DEAF, *case]) for case in CASES)
            yield f"| `{name}`{f' ({model})' if model else ''} | {' | '.join(cells)} |"
    yield ""
    for (name, model), rows in by_metric.items():
        for row in rows:
            if name.startswith("fad") and row["relation"] == "positive-negative":
                yield f"{name} ({model}), {control(row)}: {row['value']:.3f}, n = {row['n']}"
    of_audio = {name for (name, _), rows in by_metric.items() if any(r["clip_a"] for r in rows)}
    absent = [name for name in METRICS if name not in {*of_audio, "fad"}]
    yield f"Not run on audio: {', '.join(absent)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bank", type=Path, required=True)
    parser.add_argument("--captions", type=int, default=10, choices=range(5, 41), metavar="5-40")
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--metric", action="append", default=[])
    parser.add_argument("--model", action="append", default=[])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(*lines(build(Path(folder), options)), sep="\n")


if __name__ == "__main__":
    main()
