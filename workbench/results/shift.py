"""Shift = (edited - other seed) / (unrelated - other seed), all across different seeds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from workbench.results.intervals import FEWEST_CLUSTERS, expanded_percentiles, resampled_sums
from workbench.results.pairing import OTHER_SEED, UNRELATED
from workbench.results.table import Estimate
from workbench.store.measures import Total

_ONE_SEED = "Shift needs clips of two seeds or more. Generate with another seed, then measure."
_ALL_SILENT = "Where every pair holds a silent clip, there is no distance. See the level change."
_TOO_FEW = f"Shift needs at least {FEWEST_CLUSTERS} unrelated families. Generate a larger sample."
_NO_GAP = (
    "Where unrelated clips are not clearly further apart than two seeds of one prompt, "
    "the metric cannot measure a shift."
)


class Shift(NamedTuple):
    estimate: Estimate
    families: int = 0
    clusters: int = 0
    pairs: int = 0
    silent_pairs: int = 0  # left out


class Baselines:
    """One system's other-seed and unrelated distances under one metric, by family."""

    def __init__(self, totals: Iterable[Total]) -> None:
        self.other_seed: dict[int, list[float]] = defaultdict(lambda: [0.0, 0])
        self.unrelated: dict[int, list[float]] = defaultdict(lambda: [0.0, 0])
        for total in totals:
            if total.silent or total.same_seed:
                continue
            if total.relation == OTHER_SEED:
                owners = [self.other_seed[total.family_id]]
            elif total.relation == UNRELATED:
                owners = [self.unrelated[total.family_id], self.unrelated[total.family_a]]
            else:
                continue
            for owner in owners:
                owner[0] += total.sum
                owner[1] += total.pairs


def shift(edits: Iterable[Total], baselines: Baselines, clusters: Mapping[int, str]) -> Shift:
    """The shift of some edits, against the baselines of the same families."""
    crossed = [total for total in edits if not total.same_seed]
    usable = [t for t in crossed if not t.silent and t.family_id in baselines.other_seed]
    silent = sum(total.pairs for total in crossed if total.silent)
    if not usable:
        return Shift(Estimate(None, why=_ALL_SILENT if silent else _ONE_SEED), silent_pairs=silent)

    sums: dict[str, list[float]] = defaultdict(lambda: [0.0] * 5)
    families = {total.family_id for total in usable}
    for total in usable:
        seed_sum, seed_pairs = baselines.other_seed[total.family_id]
        row = sums[clusters[total.family_id]]
        row[0] += total.sum
        row[1] += seed_sum / seed_pairs * total.pairs  # weighted as the edits are
        row[2] += total.pairs
    for family_id in families & baselines.unrelated.keys():
        row = sums[clusters[family_id]]
        row[3] += baselines.unrelated[family_id][0]
        row[4] += baselines.unrelated[family_id][1]
    by_cluster = np.array([sums[cluster] for cluster in sorted(sums)])
    sizes = len(families), len(by_cluster), sum(total.pairs for total in usable), silent
    if np.count_nonzero(by_cluster[:, 4]) < FEWEST_CLUSTERS:
        return Shift(Estimate(None, why=_TOO_FEW), *sizes)

    edited, seeded, pairs, apart, apart_pairs = by_cluster.sum(axis=0)
    unrelated = apart / apart_pairs
    value_gap, value_change = unrelated - seeded / pairs, (edited - seeded) / pairs
    edited, seeded, pairs, apart, apart_pairs = resampled_sums(by_cluster)
    with np.errstate(divide="ignore", invalid="ignore"):
        # An unrelated pair has two families, so each moves the mean twice as far as its share.
        gaps = unrelated + 2 * (apart / apart_pairs - unrelated) - seeded / pairs
        ratios = (edited - seeded) / pairs / gaps
    if expanded_percentiles(gaps, len(by_cluster))[0] <= 0:
        return Shift(Estimate(None, why=_NO_GAP), *sizes)
    interval = expanded_percentiles(ratios, len(by_cluster))
    return Shift(Estimate(float(value_change / value_gap), *interval), *sizes)
