import json

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats import inter_rater

from tests.support.studies import write_table
from workbench.results.agreement import LEVELS, agreement
from workbench.results.intervals import proportion

KRIPPENDORFF = [
    "1 2 3 3 2 1 4 1 2 - - -",
    "1 2 3 3 2 2 4 1 2 5 - 3",
    "- 3 3 3 2 3 4 2 2 5 1 -",
    "1 2 3 3 2 4 4 1 2 5 1 -",
]


@pytest.fixture
def figures(tmp_path, cli):
    def figures(by_rater, *options):
        cells = [(i, r, a) for r, own in enumerate(by_rater) for i, a in enumerate(own)]
        file = write_table(tmp_path / "a.csv", ["item", "rater", "answer"], cells)
        status, out, err = cli("agreement", file, "--json", *options)
        return json.loads(out) if status == 0 else err

    return figures


@pytest.mark.parametrize(
    ("level", "alpha"), [("nominal", 0.743421), ("ordinal", 0.815388), ("interval", 0.849107)]
)
def test_krippendorffs_own_example(figures, level, alpha):
    found = figures([line.split() for line in KRIPPENDORFF], "--level", level)
    wanted = {"krippendorff_alpha": alpha, "gwet_ac1": 0.775444, "percent_agreement": 0.818182}
    assert {key: found[key] for key in wanted} == pytest.approx(wanted, abs=1e-6)
    assert (found["items"], found["raters"]) == (12, 4)


def test_kappa_collapses_where_ac1_does_not(figures):
    found = figures([["yes"] * 1000, ["yes"] * 996 + ["no"] * 4])
    assert found["percent_agreement"] == pytest.approx(0.996)
    assert found["cohen_kappa"] == pytest.approx(0, abs=1e-12)
    assert found["gwet_ac1"] == pytest.approx(0.996, abs=5e-5)


def test_what_is_undefined_is_null(figures):
    found = figures([["yes"] * 5] * 2)
    assert found["percent_agreement"] == found["gwet_ac1"] == 1
    assert found["krippendorff_alpha"] is found["fleiss_kappa"] is found["cohen_kappa"] is None
    assert figures([["yes", "no"]])["percent_agreement"] is None


def test_the_exact_interval_of_996_in_1000():
    assert proportion(996, 1000)[1:3] == pytest.approx((0.989790, 0.998909), abs=1e-6)


def test_answers_are_read_as_they_were_meant(figures):
    assert figures([["1", "2,5", "3"], ["1.0", "2.5", "NA"]])["percent_agreement"] == 1
    assert figures([["None", "Yes"], ["none", "NA"]])["percent_agreement"] == 0.5
    words = [["poor", "fair", "good"], ["poor", "good", "good"]]
    assert "--order" in figures(words, "--level", "ordinal")
    ordered = figures(words, "--level", "ordinal", "--order", "poor, fair, good")
    assert ordered == figures([[1, 2, 3], [1, 3, 3]], "--level", "ordinal")


def tables(cell, raters):
    return raters.flatmap(
        lambda n: st.lists(st.lists(cell, min_size=n, max_size=n), min_size=2, max_size=12)
    )


def units(table):
    return [{rater: v for rater, v in enumerate(row) if v is not None} for row in table]


@given(tables(st.sampled_from([None, 1, 2, 4, 9]), st.integers(2, 5)), st.sampled_from(LEVELS))
def test_alpha_is_the_reference_librarys(table, level):
    alpha = agreement(units(table), level).krippendorff_alpha
    if len({v for unit in units(table) if len(unit) > 1 for v in unit.values()}) < 2:
        assert alpha is None
    else:
        wanted = krippendorff.alpha(np.array(table, float).T, level_of_measurement=level)
        assert alpha == pytest.approx(wanted, abs=1e-9)


@given(tables(st.integers(0, 2), st.integers(2, 4)))
def test_kappas_are_statsmodels(table):
    found = agreement(units(table))
    if len(np.unique(table)) == 1:
        assert found.fleiss_kappa is None
        return
    counts, _ = inter_rater.aggregate_raters(table)
    assert found.fleiss_kappa == pytest.approx(inter_rater.fleiss_kappa(counts), abs=1e-9)
    if found.raters == 2:
        with np.errstate(all="ignore"):
            wanted = inter_rater.cohens_kappa(inter_rater.to_table(table)[0], return_results=False)
        assert found.cohen_kappa == pytest.approx(wanted, abs=1e-9)
