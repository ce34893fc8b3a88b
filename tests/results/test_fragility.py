"""The fragility paper's tables, against SciPy run on the exported rows alone."""

from collections import defaultdict
from statistics import mean

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

import earmark
from tests.support import planted
from tests.support.planted import pick
from tests.support.studies import rows
from workbench.results.collect import collect
from workbench.results.fragility_tables import stability
from workbench.results.table import Estimate
from workbench.store.study import Study

KINDS = ("mls", "is", "sr")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """The large system has four groups that the small one lacks."""
    path = tmp_path_factory.mktemp("groups") / "study.earmark"
    earmark.perturb(path)
    planted.noises(path, "small", limit=36)
    planted.noises(path, "large", limit=40)
    earmark.measure(path, metrics=["logmel_l1"])
    planted.cosines(path, {"small": 0.55, "large": 0.70})
    return path


@pytest.fixture(scope="module")
def found(study):
    return earmark.results(study)


@pytest.fixture(scope="module")
def exported(study):
    """Same-seed cosines by (system, kind), as {(group, prompt, seed): value}, of shared groups."""
    clips = {row["clip_id"]: row for row in rows(study, "clips")}
    values = defaultdict(dict)
    wanted = {"metric": "clap_cosine", "relation": "perturbation", "same_seed": True}
    for row in rows(study, "measures", **wanted):
        clip = clips[row["clip_b"]]
        place = row["family"], clip["prompt_id"], clip["seed"]
        values[row["system"], row["kind"]][place] = row["value"]
    for kind in KINDS:
        values["large", kind] = {key: values["large", kind][key] for key in values["small", kind]}
    return values


def by_pair(values):
    return [value for (_, _, seed), value in values.items() if seed == 0]


def by_cluster(values):
    groups = dict.fromkeys(group for group, _, _ in values)
    return [mean(v for key, v in values.items() if key[0] == group) for group in groups]


@pytest.mark.parametrize(
    ("unit", "units"), [("pair, as in the paper", by_pair), ("cluster", by_cluster)]
)
def test_table_4_equals_scipy(found, exported, unit, units):
    shown, raw = [], []
    for kind in KINDS:
        a, b = (np.array(units(exported[system, kind])) for system in ("large", "small"))
        row = pick(found["tables"]["paired_tests"], metric="clap_cosine", kind=kind, unit=unit)
        student, ranks = stats.ttest_rel(b, a), stats.wilcoxon(b, a)
        low, high = student.confidence_interval()
        expected = {"n": len(a), "mean_a": a.mean(), "mean_b": b.mean(), "df": student.df}
        expected |= {"difference": (b - a).mean(), "difference_low": low, "difference_high": high}
        expected |= {"t": student.statistic, "d_z": student.statistic / len(a) ** 0.5}
        expected |= {"p": student.pvalue, "wilcoxon_p": ranks.pvalue}
        assert (row["system_a"], row["system_b"]) == ("large", "small")
        assert {key: row[key] for key in expected} == pytest.approx(expected, rel=1e-9, abs=0)
        shown.append(row["p_holm"])
        raw.append(student.pvalue)
    assert shown == pytest.approx(multipletests(raw, method="holm")[1], rel=1e-9, abs=0)


def test_table_3_and_the_seeds_follow_from_the_exported_rows(found, exported):
    for (system, kind), values in exported.items():
        own = {"system": system, "kind": kind, "relation": "perturbation"}
        row = pick(found["tables"]["fragility_clap"], **own)
        assert (row["clap_cosine"], row["clap_cosine_n"]) == pytest.approx(
            (mean(values.values()), len(values))
        )
        assert row["clap_cosine_stability"].startswith("below" if system == "small" else "moderate")
        seeds = [mean(v for key, v in values.items() if key[2] == seed) for seed in (0, 1)]
        row = pick(found["tables"]["seed_spread"], metric="clap_cosine", **own)
        assert [row["seed_0"], row["seed_1"], row["range"]] == pytest.approx(
            [*seeds, np.ptp(seeds)]
        )


def test_a_threshold_inside_the_interval_is_not_claimed():
    assert stability(Estimate(0.81, 0.78, 0.84)) == "strong, not certain"
    assert stability(Estimate(0.9, 0.85, 0.95)) == "strong"
    assert stability(Estimate(0.9)) == "too little data"


def test_systems_stand_on_the_prompts_that_they_share(study, found):
    def sizes(results):
        table = results["tables"]["fragility_logmel"]
        edits = [row for row in table if row["relation"] == "perturbation"]
        return [
            sum(r["logmel_l1_n"] for r in edits if r["system"] == s) for s in ("small", "large")
        ]

    small, large = sizes(found)
    assert small == large and "prompts that they share" in " ".join(found["cautions"])
    assert "prompts that they share" in found["methods"] and "model-written" in found["methods"]
    assert "audio rest on 36 perturbation groups" in found["methods"]
    apart = earmark.results(study, earmark.Filter(shared_only=False))
    assert sizes(apart)[1] > small and "do not compare" in " ".join(apart["cautions"])
    assert "prompts that they share" not in apart["methods"]
    assert apart["tables"]["paired_tests"][0]["n"] == found["tables"]["paired_tests"][0]["n"]


def test_each_ladder_has_a_plot_and_published_figures_say_so(study):
    with Study(study) as opened:
        results = collect(opened)
    ladders = next(plot for plot in results.plots if plot.key == "ladders")
    groups = pick(
        results.as_json()["tables"]["shift"], system="small", comparison="Ladder ends (IS)"
    )
    assert len(ladders.panels) == groups["families"]
    assert all(len(panel.labels) == 4 and len(panel.drawn) == 8 for panel in ladders.panels)
    published = results.sections()["Published"]
    assert all(row["source"] == "published" for table in published for row in table.rows)
    assert "MusicGen" not in results.methods + " ".join(results.findings)
