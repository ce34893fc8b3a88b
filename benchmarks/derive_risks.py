"""Fits the weights by which the default writer doubts a reading, and prints risks.tsv.

Usage: python benchmarks/derive_risks.py CAPTIONS.csv...

Every cell of the files is tried as a caption. See benchmarks/labels/README.md for which to give.
"""

import argparse
import csv
import gzip
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from workbench.prompts.analysis import reading_of
from workbench.prompts.doubting.reading import Reading
from workbench.prompts.doubting.risk import BIAS, SCALE, Risk
from workbench.prompts.doubting.signs import signs
from workbench.prompts.doubting.traits import parts_of

LABELS = Path(__file__).parent / "labels"
HEADER = f"""\
# Hundredths of log odds for {", ".join(Risk._fields)}; then the trait.
# Made by benchmarks/derive_risks.py from model-made labels. Do not edit."""
FEWEST_READINGS = 4  # that have a trait
STRENGTH = 0.15  # scikit-learn's C
SMALLEST_WEIGHT = 0.07
# How much of a fault it is to miss the judge's first count, or second, with an allowed one.
MISSED_FIRST, MISSED_SECOND = 0.3, 0.1
SEVERITY = {"": 0, "1": 0.35, "2": 1}
UNLABELLED = float("nan")

Example = tuple[list[str], Risk]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    captions = sorted({*label_lines("written.txt.gz"), *_cells(parser.parse_args().files)})
    table, traits, targets = tabulated(examples(captions))
    print(f"{len(targets)} readings, {len(traits)} traits", file=sys.stderr)
    weights = np.rint(SCALE * np.array([fitted(table, one) for one in targets.T]).T).astype(int)
    print(HEADER)
    for trait, row in sorted(zip([*traits, BIAS], weights.tolist(), strict=True)):
        if any(row):
            print(*row, trait, sep="\t")


def key_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=5).hexdigest()


def shown(reading: Reading) -> str:
    """What the judge of its wording saw."""
    return " ;; ".join(
        f"{one.name} // {(one.absent_otherwise or one.absent).no}" for one in reading.forms
    )


def examples(captions: Iterable[str]) -> Iterator[Example]:
    counts = _labels("counts.tsv.gz")
    faults = _labels("wording.tsv.gz")
    for caption in captions:
        if key_of(caption) not in counts or not (reading := reading_of(caption)):
            continue
        parts = parts_of(reading, list(signs(*reading.parse[:3])))
        traits = [trait for describe, *arguments in parts for trait in describe(*arguments)]
        allowed = [int(count) for count in counts[key_of(caption)].split(",")]
        fault = faults.get(key_of(f"{caption}\t{shown(reading)}"))
        yield traits, Risk(*_count_risks(len(reading.groups), allowed), *_wording_risks(fault))


def _count_risks(found: int, allowed: list[int]) -> tuple[float, float]:
    first, second = allowed[0], allowed[-1]
    of_first, of_second = (MISSED_FIRST, MISSED_SECOND) if found in allowed else (1, 0)
    return (
        of_first * (found < first) + of_second * (found < second),
        of_first * (found > first) + of_second * (found > second),
    )


def _wording_risks(fault: str | None) -> tuple[float, float]:
    if fault is None:
        return UNLABELLED, UNLABELLED
    severity = SEVERITY[fault[1:]]
    return (0, severity) if fault.startswith("S") else (severity, 0)


def tabulated(found: Iterable[Example]) -> tuple[sparse.csr_matrix, list[str], NDArray[np.float64]]:
    """How often each reading has each trait, the traits' names, and the labels."""
    numbers: dict[str, int] = {}
    columns: list[int] = []
    starts, targets = [0], []
    for traits, target in found:
        columns += [numbers.setdefault(trait, len(numbers)) for trait in sorted(traits)]
        starts.append(len(columns))
        targets.append(target)
    table = sparse.csr_matrix((np.ones(len(columns)), columns, starts))
    table.sum_duplicates()
    common = np.flatnonzero(np.bincount(table.indices) >= FEWEST_READINGS)
    names = list(numbers)
    return table[:, common], [names[at] for at in common], np.array(targets)


def fitted(table: sparse.csr_matrix, target: NDArray[np.float64]) -> NDArray[np.float64]:
    """A weight for each trait, then the bias. The small ones are left out and the rest refitted."""
    # A label between 0 and 1 is a row of each class, with that share of the weight.
    no, yes = np.flatnonzero(target < 1), np.flatnonzero(target > 0)
    rows, classes = table[np.r_[no, yes]], np.r_[np.zeros(len(no)), np.ones(len(yes))]
    shares = np.r_[1 - target[no], target[yes]]
    model = LogisticRegression(C=STRENGTH, solver="liblinear", intercept_scaling=5)
    large = np.flatnonzero(abs(model.fit(rows, classes, shares).coef_[0]) >= SMALLEST_WEIGHT)
    model.fit(rows[:, large], classes, shares)
    weights = np.zeros(table.shape[1] + 1)
    weights[large], weights[-1] = model.coef_[0], model.intercept_[0]
    return weights


def label_lines(name: str) -> list[str]:
    return gzip.decompress((LABELS / name).read_bytes()).decode().splitlines()


@cache
def _labels(name: str) -> dict[str, str]:
    return dict(line.split("\t") for line in label_lines(name))


def _cells(paths: list[Path]) -> Iterator[str]:
    for path in paths:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield from (" ".join(cell.split()) for row in csv.reader(file) for cell in row)


if __name__ == "__main__":
    main()
