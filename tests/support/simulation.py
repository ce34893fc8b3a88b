"""Simulated studies with a planted truth: five captions to a clip, which is their cluster."""

import numpy as np
from scipy import stats

from workbench.results import bootstrap, means
from workbench.results.matching import Matched
from workbench.results.paired import paired_test
from workbench.results.values import Values

CAPTIONS = 5


def _owners(clusters):
    return np.arange(clusters).repeat(CAPTIONS)


def _noise(random, clusters, scale=1.0):
    """Half of its variance is shared by the captions of a clip."""
    shared = random.normal(0, scale, clusters).repeat(CAPTIONS)
    return shared + random.normal(0, scale, clusters * CAPTIONS)


def mean(random, clusters):
    sums = Values.of(_owners(clusters), 3 + _noise(random, clusters)).sums
    return bootstrap.mean_of_sums(sums), 3


def skewed_mean(random, clusters):
    sums = Values.of(_owners(clusters), np.exp(_noise(random, clusters, 0.3))).sums
    return bootstrap.mean_of_sums(sums), np.exp(0.3**2)


def uneven_mean(random, clusters):
    """Some captions have no clip, so clusters hold from one to five."""
    kept = (np.arange(CAPTIONS) <= random.integers(CAPTIONS, size=(clusters, 1))).ravel()
    sums = Values.of(_owners(clusters)[kept], 3 + _noise(random, clusters)[kept]).sums
    return bootstrap.mean_of_sums(sums), 3


def very_skewed_mean(random, clusters):
    values = random.exponential(1, (clusters, 1)) + random.exponential(1, (clusters, CAPTIONS))
    return bootstrap.mean_of_sums(Values.of(_owners(clusters), values.ravel()).sums), 2


def share(random, clusters):
    chance = random.beta(4, 6, clusters).repeat(CAPTIONS)
    sums = Values.of(_owners(clusters), random.random(len(chance)) < chance).sums
    return bootstrap.share_of_sums(sums), 0.4


def leakage(random, clusters):
    floor = 0.1 + _noise(random, clusters, 0.03)
    gap = 0.4 + _noise(random, clusters, 0.04)
    value = floor + 0.7 * gap + _noise(random, clusters, 0.05)
    rows = zip(_owners(clusters).tolist(), value, floor, floor + gap, strict=True)
    return bootstrap.position(rows, "no gap"), 0.7


def faint_leakage(random, clusters):
    """The event is hard to hear, so that the denominator is uncertain."""
    gap = 0.4 + _noise(random, clusters, 0.05 * clusters**0.5)
    value = 0.7 * gap + _noise(random, clusters, 0.05)
    rows = zip(_owners(clusters).tolist(), value, 0 * gap, gap, strict=True)
    return bootstrap.position(rows, "no gap"), 0.7


def shift(random, clusters):
    """Each caption is unrelated to the four before it in a shuffled order, as in a study."""
    owners, size = _owners(clusters), clusters * CAPTIONS
    level, families = random.normal(0, 1, clusters).repeat(CAPTIONS), np.arange(size)
    oddness = random.normal(0, 0.7, clusters).repeat(CAPTIONS)
    order = random.permutation(size)
    a, b = (
        np.concatenate(x) for x in zip(*((order[:-n], order[n:]) for n in range(1, 5)), strict=True)
    )
    a, b = a[owners[a] != owners[b]], b[owners[a] != owners[b]]
    apart = 22 + oddness[a] + oddness[b] + random.normal(0, 1, len(a))
    found = means.shift_of(
        Values.of(families, 16 + level + _noise(random, clusters)),
        Values.of(families, 10 + level + random.normal(0, 1, size)),
        Values.of(np.concatenate([a, b]), np.tile(apart, 2)),
        owners,
    )
    return found.estimate, 0.5


def coverage(planted, clusters, runs):
    """The share of intervals that hold the truth, and the share of runs that gave one."""
    random = np.random.default_rng([clusters, runs])
    found = [planted(random, clusters) for _ in range(runs)]
    held = [each.low <= truth <= each.high for each, truth in found if each.has_interval]
    return np.mean(held), len(held) / runs


def false_positives(clusters, runs):
    """How often two identical systems differ at p < 0.05: by cluster, and by pair."""
    random, by_cluster_p, differences = np.random.default_rng(clusters), [], []
    for _ in range(runs):
        difficulty = _noise(random, clusters)
        a, b = (difficulty + _noise(random, clusters) for _ in "ab")
        by_cluster = Matched(_owners(clusters), a, b, []).by_cluster()
        by_cluster_p.append(paired_test(*by_cluster).p)
        differences.append(b - a)
    by_pair_p = stats.ttest_1samp(differences, 0, axis=1).pvalue
    return np.mean(np.less(by_cluster_p, 0.05)), np.mean(by_pair_p < 0.05)
