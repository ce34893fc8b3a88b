"""95% intervals by the cluster bootstrap, for any smooth function of sums.

The interval is the symmetric bootstrap-t, and never narrower than Student's on the jackknife's
error. Plain percentiles are too narrow with few clusters.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import special

from workbench.results.table import Estimate
from workbench.results.values import Array, summed

RESAMPLES = 2000
FEWEST_CLUSTERS = 5
TOO_FEW = f"Too little data: an interval needs {FEWEST_CLUSTERS} independent clusters or more."
NOTHING = "There is nothing to work this out from."

# More clusters are dealt into this many piles, which are just as independent of each other.
_MOST_PILES = 200
_FEWEST_DISTINCT = 4
# Times Student's interval. With one odd cluster, resamples without it have almost no error.
_WIDEST = 2.5
_BLOCK = 40  # resamples to a product: BLAS would start threads for more, and fight a running job
_STEP = 1e-30

# Takes one array a column of sums. Only + - * / and ** may be used: it is given complex numbers.
Statistic = Callable[..., Any]


class Sums:
    """Columns of sums by cluster. Observations of one cluster that come together take one row."""

    def __init__(self) -> None:
        self._clusters: list[Any] = []
        self._sums = array("d")

    def __len__(self) -> int:
        return len(set(self._clusters))

    def add(self, cluster: Hashable, *values: float) -> None:
        if self._clusters and self._clusters[-1] == cluster:
            for place, value in enumerate(values, -len(values)):
                self._sums[place] += value
        else:
            self._clusters.append(cluster)
            self._sums.extend(values)

    def array(self) -> Array:
        """In the order of the clusters' names, so that row order never changes an interval."""
        if not self._clusters:
            return np.zeros(0)
        numbers = {name: n for n, name in enumerate(sorted(set(self._clusters)))}
        owners = np.array([numbers[name] for name in self._clusters])
        return summed(owners, np.reshape(self._sums, (len(owners), -1)))[1]


@lru_cache(maxsize=12)
def _weights(clusters: int) -> Array:
    """How often each cluster is drawn in each resample, as (blocks, resamples, clusters).

    A resample of too few distinct clusters is drawn again. Its spread means nothing, and with it
    intervals over five or six clusters cover 98%.
    """
    draws = np.random.default_rng(0).integers(clusters, size=(3 * RESAMPLES, clusters))
    draws += clusters * np.arange(len(draws))[:, None]
    drawn = np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)
    kept = drawn[np.count_nonzero(drawn, axis=1) >= _FEWEST_DISTINCT][:RESAMPLES]
    return kept.reshape(-1, _BLOCK, clusters).astype(float)


def _piled(by_cluster: Array) -> Array:
    if len(by_cluster) <= _MOST_PILES:
        return by_cluster
    piles = np.zeros((_MOST_PILES, by_cluster.shape[1]))
    np.add.at(piles, np.arange(len(by_cluster)) % _MOST_PILES, by_cluster)
    return piles


def _slopes(sums: Array, statistic: Statistic) -> Array:
    """The derivative by each sum, which a complex step gives to machine precision."""
    slopes = np.empty_like(sums)
    for place in range(len(sums)):
        nudged = [own + 1j * _STEP if n == place else own for n, own in enumerate(sums)]
        slopes[place] = np.imag(statistic(*nudged)) / _STEP
    return slopes


def _influences(rows: Array, statistic: Statistic) -> Array:
    """How far each cluster moves the statistic. Their norm is its standard error."""
    scale = np.sqrt(len(rows) / (len(rows) - 1))
    return (rows - rows.mean(axis=0)) @ _slopes(rows.sum(axis=0), statistic) * scale


def _student(clusters: int) -> float:
    return float(special.stdtrit(clusters - 1, 0.975))


def _jackknife_error(rows: Array, statistic: Statistic) -> float:
    """Unlike the influences, it allows for a large cluster pulling the statistic towards itself."""
    without_each = statistic(*(rows.sum(axis=0) - rows).T)
    return float(np.nan_to_num(np.std(without_each) * np.sqrt(len(rows) - 1)))


def _reach(rows: Array, statistic: Statistic) -> float:
    """How many standard errors the interval reaches."""
    (count, width), centred = rows.shape, rows - rows.mean(axis=0)
    one, other = np.triu_indices(width)
    products = centred[:, one] * centred[:, other] * np.where(one == other, 1, 2)
    drawn = _weights(count) @ np.hstack([centred, products])
    moved, squares = np.split(drawn.reshape(-1, drawn.shape[2]).T.copy(), [width])
    sums = moved + rows.sum(axis=0)[:, None]
    slopes = _slopes(sums, statistic)
    spread = (slopes[one] * slopes[other] * squares).sum(axis=0)
    variances = (spread - (slopes * moved).sum(axis=0) ** 2 / count) * count / (count - 1)
    ratios = np.abs(statistic(*sums) - statistic(*rows.sum(axis=0))) / np.sqrt(variances)
    ratios = np.sort(ratios[np.isfinite(ratios)])  # clusters that are all alike have no error
    student = _student(count)
    found = ratios[int(0.95 * len(ratios))] if len(ratios) else student
    return float(np.clip(found, student, _WIDEST * student))


@np.errstate(all="ignore")
def estimate(by_cluster: Array, statistic: Statistic) -> Estimate:
    """`statistic` of the column sums of a (clusters, k) array."""
    clusters = len(by_cluster)
    value = float(statistic(*by_cluster.sum(axis=0))) if clusters else np.nan
    if not np.isfinite(value):
        return Estimate(None, why=NOTHING, clusters=clusters)
    if clusters < FEWEST_CLUSTERS:
        return Estimate(value, why=TOO_FEW, clusters=clusters)
    rows = _piled(by_cluster)
    margin = _reach(rows, statistic) * float(np.linalg.norm(_influences(rows, statistic)))
    margin = max(margin, _student(len(rows)) * _jackknife_error(rows, statistic))
    return Estimate(value, value - margin, value + margin, clusters=clusters)


@np.errstate(all="ignore")
def ratio(by_cluster: Array, top: Statistic, bottom: Statistic, no_gap: str) -> Estimate:
    """`top` over `bottom`; undefined, for the reason `no_gap`, unless `bottom` is clearly > 0.

    The interval is Fieller's, which leans away from 0 as an uncertain denominator demands.
    """
    clusters = len(by_cluster)
    if clusters < FEWEST_CLUSTERS:
        return Estimate(None, why=TOO_FEW if clusters else NOTHING, clusters=clusters)
    rows, whole = _piled(by_cluster), by_cluster.sum(axis=0)
    gap, undefined = float(bottom(*whole)), Estimate(None, why=no_gap, clusters=clusters)
    if not gap > 0:
        return undefined
    value = float(top(*whole)) / gap

    def rest(*sums: Any) -> Any:
        return top(*sums) - value * bottom(*sums)

    reach = _reach(rows, rest)
    of_rest, of_gap = reach * _influences(rows, rest), reach * _influences(rows, bottom)
    room, lean = gap**2 - of_gap @ of_gap, of_rest @ of_gap
    if not room > 0:
        return undefined
    spread = np.sqrt(lean**2 + room * (of_rest @ of_rest))
    low, high = (float(value + (way * spread - lean) / room) for way in (-1, 1))
    return Estimate(value, low, high, clusters=clusters)


def mean_of_sums(by_cluster: Array) -> Estimate:
    """The mean over observations, from each cluster's (sum, count)."""
    count = int(by_cluster[:, 1].sum()) if len(by_cluster) else 0
    return estimate(by_cluster, lambda total, n: total / n)._replace(n=count)


def _summed(observations: Iterable[tuple[Any, ...]]) -> Array:
    sums = Sums()
    for cluster, *values in observations:
        sums.add(cluster, *values, 1)
    return sums.array()


def mean(observations: Iterable[tuple[Hashable, float]]) -> Estimate:
    """The mean of (cluster, value) observations."""
    return mean_of_sums(_summed(observations))


def share(observations: Iterable[tuple[Hashable, float]]) -> Estimate:
    """The share of (cluster, 0 or 1) observations."""
    return share_of_sums(_summed(observations))


def share_of_sums(by_cluster: Array) -> Estimate:
    """Jeffreys' interval at the sample size that the bootstrap's spread implies.

    It stays within 0 and 1. Where every answer is the same it is the exact one, which is wider.
    """
    found = mean_of_sums(by_cluster)
    if found.value is None or found.high is None or not found.n:
        return found
    p, variance = found.value, ((found.high - found.value) / 1.959964) ** 2
    size = min(found.n, p * (1 - p) / variance) if variance > 1e-18 else len(by_cluster)
    if p in (0, 1):
        least = 0.025 ** (1 / size)
        return found._replace(low=least * p, high=1 - least * (1 - p))
    low, high = special.betaincinv(p * size + 0.5, (1 - p) * size + 0.5, [0.025, 0.975]).tolist()
    return found._replace(low=min(low, p), high=max(high, p))


def position(observations: Iterable[tuple[Hashable, float, float, float]], no_gap: str) -> Estimate:
    """(value - floor) / (ceiling - floor) in means, from (cluster, value, floor, ceiling)."""
    rows = _summed(observations)
    found = ratio(
        rows,
        lambda value, floor, _, n: (value - floor) / n,
        lambda _, floor, ceiling, n: (ceiling - floor) / n,
        no_gap,
    )
    return found._replace(n=int(rows[:, 3].sum()) if len(rows) else 0)
