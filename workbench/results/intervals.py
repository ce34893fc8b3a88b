"""95% intervals."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import special

from workbench.results.table import Estimate

RESAMPLES = 2000
FEWEST_CLUSTERS = 5

_MOST_WEIGHTS_HELD = 2_000_000


def proportion(successes: int, trials: int) -> Estimate:
    """With the exact interval of Clopper and Pearson."""
    if trials == 0:
        return Estimate(None, why="Nothing has been answered.")
    failures = trials - successes
    low = special.betaincinv(successes, failures + 1, 0.025) if successes else 0.0
    high = special.betaincinv(successes + 1, failures, 0.975) if failures else 1.0
    return Estimate(successes / trials, float(low), float(high))


def _weights(clusters: int) -> Iterator[NDArray[np.float64]]:
    """How often each cluster is drawn in each resample, a bounded block at a time."""
    random = np.random.default_rng(0)
    block = max(1, _MOST_WEIGHTS_HELD // clusters)
    for done in range(0, RESAMPLES, block):
        draws = random.integers(clusters, size=(min(block, RESAMPLES - done), clusters))
        draws += clusters * np.arange(len(draws))[:, None]
        yield np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape).astype(float)


@lru_cache(maxsize=4)
def _kept_weights(clusters: int) -> list[NDArray[np.float64]]:
    return list(_weights(clusters))


def resampled_sums(by_cluster: NDArray[np.float64]) -> NDArray[np.float64]:
    """Column sums of a (clusters, k) array under the cluster bootstrap, as (k, RESAMPLES)."""
    clusters = len(by_cluster)
    small = clusters * RESAMPLES <= _MOST_WEIGHTS_HELD
    blocks = _kept_weights(clusters) if small else _weights(clusters)
    return np.concatenate([block @ by_cluster for block in blocks]).T


def expanded_percentiles(resampled: NDArray[np.float64], clusters: int) -> tuple[float, float]:
    """Percentiles moved outward as Student's t is, since plain ones are too narrow at small n."""
    reach = special.stdtrit(clusters - 1, 0.975) * math.sqrt(clusters / (clusters - 1))
    tail = special.ndtr(-reach)
    low, high = np.quantile(resampled[np.isfinite(resampled)], [tail, 1 - tail])
    return float(low), float(high)
