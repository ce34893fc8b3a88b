"""The exact interval of a share of independent items."""

from scipy import special

from workbench.results.table import Estimate


def proportion(successes: int, trials: int) -> Estimate:
    """With the exact interval of Clopper and Pearson."""
    if trials == 0:
        return Estimate(None, why="Nothing has been answered.")
    failures = trials - successes
    low = special.betaincinv(successes, failures + 1, 0.025) if successes else 0.0
    high = special.betaincinv(successes + 1, failures, 0.975) if failures else 1.0
    return Estimate(successes / trials, float(low), float(high))
