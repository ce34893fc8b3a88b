"""Means and shifts of pairs, with intervals over clusters."""

from typing import Any, NamedTuple

import numpy as np

from workbench.results import bootstrap
from workbench.results.bootstrap import FEWEST_CLUSTERS, Statistic
from workbench.results.pairs import Cut
from workbench.results.table import Estimate
from workbench.results.values import Array, Ids, Values, summed

_ALL_SILENT = "Where every pair holds a silent clip, there is no distance. See the level change."
_UNMEASURED = "Some pairs have not been measured. Measure again to finish."
_ONE_SEED = "Shift needs clips of two seeds or more. Generate with another seed, then measure."
_TOO_FEW = f"Shift needs at least {FEWEST_CLUSTERS} unrelated families. Generate a larger sample."
_NO_GAP = (
    "Where unrelated clips are not clearly further apart than two seeds of one prompt, "
    "the metric cannot measure a shift."
)


def _by_both_families(cut: Cut) -> Values:
    """An unrelated pair belongs to both of its families."""
    return Values.joined([cut.by("family"), cut.by("family_a")])


def _undefined(cut: Cut, otherwise: str) -> Estimate:
    why = _UNMEASURED if cut.missing else _ALL_SILENT if cut.silent else otherwise
    return Estimate(None, why=why, **cut.facts())


def _finished(found: Estimate, cut: Cut) -> Estimate:
    """No distance is below 0 and no cosine above 1, so neither is an end of their intervals."""
    metric = cut.measure.metric
    value, low, high = found.value, found.low, found.high
    if value is not None and low is not None and high is not None:
        if metric.is_distance:
            found = found._replace(low=max(low, 0.0))
        elif metric.has_shift:
            found = found._replace(high=min(high, max(value, 1.0)))
    return found._replace(**cut.facts())


def mean(cut: Cut, clusters: Ids) -> Estimate:
    """`clusters` holds each family's."""
    if not cut.n:
        return _undefined(cut, bootstrap.NOTHING)
    return _finished(bootstrap.mean_of_sums(cut.by("family").by_cluster(clusters)), cut)


def _two_sided(sums: Array) -> Statistic:
    """The mean of pairs that each belong to two clusters, from each cluster's (sum, count).

    A cluster moves it by twice its share, and by a little more where there are few, since its
    partners are then all the others.
    """
    centre, clusters = sums[:, 0].sum() / sums[:, 1].sum(), max(len(sums), FEWEST_CLUSTERS)
    reach = 2 * (clusters - 1) / (clusters - 2)
    return lambda total, count: centre + reach * (total / count - centre)


def unrelated_mean(cut: Cut, clusters: Ids) -> Estimate:
    if not cut.n:
        return _undefined(cut, bootstrap.NOTHING)
    sums = _by_both_families(cut).by_cluster(clusters)
    return _finished(bootstrap.estimate(sums, _two_sided(sums)), cut)


class Shift(NamedTuple):
    estimate: Estimate
    families: int = 0


def shift_of(edited: Values, seeded: Values, apart: Values, clusters: Ids, sign: int = 1) -> Shift:
    """(edited - other seed) / (unrelated - other seed), over the families that have both.

    `sign` is -1 for a similarity, whose unrelated mean is the lower.
    """
    families = np.intersect1d(edited.owners, seeded.owners)
    if not len(families):
        return Shift(Estimate(None, why=_ONE_SEED, n=0))
    (edits, pairs), (seeds, seed_pairs) = edited.at(families).T, seeded.at(families).T
    weighted = seeds / seed_pairs * pairs  # as the edits are
    columns = np.column_stack([edits, weighted, pairs, apart.at(families)])
    _, sums = summed(clusters[families], columns)
    if np.count_nonzero(sums[:, 4]) < FEWEST_CLUSTERS:
        found = Estimate(None, why=_TOO_FEW, clusters=len(sums))
    else:
        unrelated = _two_sided(sums[:, 3:])
        found = bootstrap.ratio(
            sums,
            lambda edit, seed, n, *_: sign * (edit - seed) / n,
            lambda _, seed, n, total, count: sign * (unrelated(total, count) - seed / n),
            _NO_GAP,
        )
    return Shift(found._replace(n=int(pairs.sum())), len(families))


def shift(edits: Cut, seeded: Cut, apart: Cut, clusters: Ids) -> Shift:
    if not edits.n:
        return Shift(_undefined(edits, _ONE_SEED))
    sign = 1 if edits.measure.metric.is_distance else -1
    edited, seeds = edits.by("family"), seeded.by("family")
    found = shift_of(edited, seeds, _by_both_families(apart), clusters, sign)
    baseless = np.setdiff1d(edited.owners, seeds.owners)
    used = edits.among("family", baseless, invert=True) if len(baseless) else edits
    facts: dict[str, Any] = used.facts() | edits.lacks()
    facts |= {"missing": edits.missing + edits.n - used.n}
    return found._replace(estimate=found.estimate._replace(**facts))
