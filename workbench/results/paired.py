"""Paired tests, by SciPy."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.results.values import Array


class PairedTest(NamedTuple):
    """Of B minus A. What the data leave undefined is None."""

    n: int
    mean_a: float
    mean_b: float
    difference: float
    low: float | None = None
    high: float | None = None
    t: float | None = None
    df: int | None = None
    p: float | None = None
    d_z: float | None = None
    wilcoxon: float | None = None
    wilcoxon_p: float | None = None


def paired_test(a: Array, b: Array) -> PairedTest:
    from scipy import stats

    differences = b - a
    found = PairedTest(len(a), float(a.mean()), float(b.mean()), float(differences.mean()))
    if len(a) < 2 or np.ptp(differences) <= 1e-12 * max(np.abs(a).max(), np.abs(b).max()):
        return found
    student = stats.ttest_rel(b, a)
    low, high = student.confidence_interval()
    with warnings.catch_warnings(action="ignore"):  # about ties in small samples
        ranks = stats.wilcoxon(b, a)
    return found._replace(
        low=float(low),
        high=float(high),
        t=float(student.statistic),
        df=len(a) - 1,
        p=float(student.pvalue),
        d_z=float(differences.mean() / differences.std(ddof=1)),
        wilcoxon=float(ranks.statistic),
        wilcoxon_p=float(ranks.pvalue),
    )


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's correction. An undefined test is not counted among the tests.

    The tests hold it equal to statsmodels', which cannot be called here: it collects garbage,
    and so would free Qt's objects off the GUI thread.
    """
    defined = sorted(p for p in p_values if p is not None)
    raised = np.maximum.accumulate(np.array(defined) * np.arange(len(defined), 0, -1))
    adjusted = dict(zip(defined, np.minimum(raised, 1).tolist(), strict=True))
    return [None if p is None else adjusted[p] for p in p_values]
