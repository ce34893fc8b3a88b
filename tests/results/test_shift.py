import numpy as np
import pytest

from workbench.results.intervals import proportion
from workbench.results.shift import Baselines, shift
from workbench.store.measures import Total


def total(family, relation, value, other=None, silent=False, same_seed=False):
    partner = family if other is None else other
    return Total(1, family, partner, relation, same_seed, "", None, None, silent, value, 1)


def shift_of(totals, per_cluster=1):
    edits = [t for t in totals if t.relation == "edit"]
    clusters = {t.family_id: f"{t.family_id // per_cluster:04}" for t in totals}
    return shift(edits, Baselines(totals), clusters).estimate


def plain(families, edited, seeded, unrelated, **marks):
    return [
        each
        for f in range(families)
        for each in (
            total(f, "edit", edited + f % 2, **marks),
            total(f, "other-seed", seeded + f % 2),
            total(f, "unrelated", unrelated + f % 2, (f + 1) % families),
        )
    ]


def test_shift_is_the_ratio_of_means():
    assert shift_of(plain(10, 13, 12, 16)).value == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("totals", "why"),
    [
        (plain(10, 13, 12, 12), "not clearly further"),
        (plain(10, 13, 12, 9), "not clearly further"),
        (plain(3, 13, 12, 16), "at least 5"),
        (plain(10, 13, 12, 16, same_seed=True), "two seeds"),
        (plain(10, 13, 12, 16, silent=True), "silent"),
    ],
)
def test_an_undefined_shift_says_why(totals, why):
    estimate = shift_of(totals)
    assert estimate.value is None and why in estimate.why


def test_same_seed_and_silent_pairs_stay_out():
    spoilers = [total(0, "edit", 99, same_seed=True), total(1, "edit", 99, silent=True)]
    spoilers.append(total(2, "unrelated", 99, 3, silent=True))
    assert shift_of(plain(10, 13, 12, 16) + spoilers) == shift_of(plain(10, 13, 12, 16))


@pytest.mark.parametrize(("clusters", "per_cluster"), [(20, 1), (20, 5)])
def test_the_interval_covers_a_planted_shift(clusters, per_cluster):
    random, runs, covered = np.random.default_rng(0), 400, 0
    for _ in range(runs):
        size = clusters * per_cluster
        level, effect, oddness = (random.normal(0, 1, clusters).repeat(per_cluster) for _ in "abc")
        totals, order = [], list(map(int, random.permutation(size)))
        for place, f in enumerate(order):
            totals.append(total(f, "other-seed", 10 + level[f] + random.normal()))
            totals.append(total(f, "edit", 13 + level[f] + effect[f] + random.normal()))
            strangers = [g for g in order[:place] if g // per_cluster != f // per_cluster]
            for g in strangers[-4:]:
                totals.append(
                    total(f, "unrelated", 16 + oddness[f] + oddness[g] + random.normal(), g)
                )
        estimate = shift_of(totals, per_cluster)
        covered += estimate.low <= 0.5 <= estimate.high
    print(f"covered {covered} of {runs}")
    assert 0.92 <= covered / runs <= 0.98


def test_the_exact_interval_of_a_proportion():
    assert proportion(996, 1000)[:3] == pytest.approx((0.996, 0.989790, 0.998909), abs=1e-6)
    assert proportion(0, 5).low == 0 and proportion(5, 5).high == 1
    assert proportion(0, 0).value is None
