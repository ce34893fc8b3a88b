from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from tests.support import simulation
from workbench.results import bootstrap
from workbench.results.intervals import proportion
from workbench.results.means import shift_of
from workbench.results.metric_agreement import spearman
from workbench.results.paired import holm, paired_test
from workbench.results.values import Values

PLANTED = [simulation.mean, simulation.skewed_mean, simulation.uneven_mean]
PLANTED += [simulation.leakage, simulation.faint_leakage, simulation.shift]


def shift(families, edited, seeded, unrelated, sign=1):
    ids = np.arange(families)
    values = (Values.of(ids, level + ids % 2.0) for level in (edited, seeded, unrelated))
    return shift_of(*values, ids, sign).estimate


def test_shift_is_the_ratio_of_means():
    assert shift(10, 13, 12, 16).value == pytest.approx(0.25)
    assert shift(10, 15, 16, 12, sign=-1).value == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("case", "why"),
    [
        ((10, 13, 12, 12), "not clearly further"),
        ((10, 13, 12, 9), "not clearly further"),
        ((3, 13, 12, 16), "at least 5"),
        ((0, 13, 12, 16), "two seeds"),
    ],
)
def test_an_undefined_shift_says_why(case, why):
    assert shift(*case).value is None and why in shift(*case).why


def test_intervals_cover_a_planted_mean():
    covered, given = simulation.coverage(simulation.mean, 10, 1000)
    assert 0.93 <= covered <= 0.97 and given == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("planted", "clusters"),
    [*product(PLANTED, [5, 10, 30]), (simulation.very_skewed_mean, 30), (simulation.share, 30)],
)
def test_intervals_cover_each_planted_effect(planted, clusters):
    covered, given = simulation.coverage(planted, clusters, 2000)
    print(f"{planted.__name__}, {clusters} clusters: {covered:.1%}")
    assert 0.93 <= covered <= 0.97 and given > 0.8


@pytest.mark.parametrize(
    ("clusters", "runs"), [(20, 300), pytest.param(60, 2000, marks=pytest.mark.slow)]
)
def test_identical_systems_differ_at_the_nominal_rate(clusters, runs):
    by_cluster, by_pair = simulation.false_positives(clusters, runs)
    print(f"{clusters} clusters: {by_cluster:.1%} by cluster, {by_pair:.1%} by pair")
    assert 0.03 <= by_cluster <= 0.07 and by_pair > 0.12


def test_many_clusters_give_the_textbook_interval():
    values = np.random.default_rng(0).normal(size=5000)
    found, exact = bootstrap.mean(enumerate(values)), stats.ttest_1samp(values, 0)
    assert found.value == pytest.approx(values.mean()) and found.clusters == 5000
    assert found.high - found.low == pytest.approx(np.ptp(exact.confidence_interval()), rel=0.15)


def test_one_odd_cluster_does_not_blow_the_interval_up():
    found = bootstrap.mean(enumerate([*(1 + 1e-7 * n for n in range(7)), 0.98]))
    assert 0.97 < found.low < found.value < found.high < 1.02


def test_too_few_clusters_give_no_interval():
    found = bootstrap.mean((n % 4, n) for n in range(400))
    assert (found.value, found.low, found.n) == (199.5, None, 400) and "Too little" in found.why
    assert bootstrap.mean([]).value is None


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 12), st.booleans()), min_size=1, max_size=60))
def test_a_share_stays_within_its_range_whatever_the_order(answers):
    found = bootstrap.share(answers)
    assert found == bootstrap.share(reversed(answers))
    assert not found.has_interval or 0 <= found.low <= found.value <= found.high <= 1
    assert not found.has_interval or found.low < found.high


def test_students_sleep_data():
    before = np.array([0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0])
    after = np.array([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4])
    found = paired_test(before, after)
    expected = 4.062128, 0.002833, 0.700114, 2.459886, 1.284558
    assert (found.t, found.p, found.low, found.high, found.d_z) == pytest.approx(expected, abs=1e-6)
    assert paired_test(before, before + 1).p is None


def test_the_papers_mls_row_follows_from_its_effect_size():
    spread = stats.zscore(np.arange(30.0), ddof=1)
    found = paired_test(np.zeros(30), 0.1739 + spread * 0.1739 / 0.643)
    assert (round(found.t, 2), round(found.p, 4)) == (3.52, 0.0014)
    assert (round(found.low, 3), round(found.high, 3)) == (0.073, 0.275)


def test_holm_equals_statsmodels():
    p_values = [0.03, 0.004, 0, 0.2, 0.004, 1.0, 0.01, 0.011, 0.6]
    assert holm([*p_values, None])[:-1] == pytest.approx(multipletests(p_values, method="holm")[1])


def test_known_values():
    assert holm([0.01, 0.04, None, 0.03, 0.005]) == pytest.approx([0.03, 0.06, None, 0.06, 0.02])
    assert proportion(996, 1000)[:3] == pytest.approx((0.996, 0.989790, 0.998909), abs=1e-6)
    assert proportion(0, 5).low == 0 and proportion(5, 5).high == 1
    assert proportion(0, 0).value is None


def test_the_rank_correlation_is_scipys():
    random = np.random.default_rng(0)
    x = random.normal(size=80)
    y = np.round(x + random.normal(size=80))
    found = spearman([(f"{n // 4}", x[n], y[n]) for n in range(80)])
    assert found.value == pytest.approx(stats.spearmanr(x, y).statistic)
    assert 0 < found.low < found.value < found.high < 1
    assert spearman([(f"{n}", n, 1) for n in range(9)]).value is None
