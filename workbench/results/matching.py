"""Two systems' values on the prompts that both have."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.results import bootstrap
from workbench.results.bootstrap import FEWEST_CLUSTERS, TOO_FEW, Array
from workbench.results.conditions import Condition
from workbench.results.contrasts import Contrast
from workbench.results.evidence import MOST_EXAMPLES, Example
from workbench.results.means import Values
from workbench.results.paired import PairedTest, paired_test
from workbench.results.pairs import Cut, Measure, Pairs
from workbench.results.table import Estimate, Row

_PAIRS = "prompt pairs"
_NO_SPREAD = "Where every difference is the same, there is no spread to test against."


class Matched(NamedTuple):
    """One value a prompt pair for each system: its mean over that system's seeds."""

    cuts: tuple[Cut, Cut]
    clusters: NDArray[Any]
    a: Array
    b: Array

    def by_cluster(self) -> tuple[Array, Array]:
        a, b = (Values(self.clusters, each).by_owner() for each in (self.a, self.b))
        return a[:, 0] / a[:, 1], b[:, 0] / b[:, 1]

    def facts(self) -> dict[str, Any]:
        """The fields of an `Estimate` about both systems."""
        lacks = ("missing", "failed", "silent")
        found = {lack: sum(getattr(cut, lack) for cut in self.cuts) for lack in lacks}
        firsts = [cut._replace(places=_by_prompt(cut)[:MOST_EXAMPLES].copy()) for cut in self.cuts]

        def side_by_side(_: object) -> Iterator[Example]:
            both = chain.from_iterable(cut.examples() for cut in firsts)
            return islice(sorted(both, key=lambda each: each.prompt_id or 0), MOST_EXAMPLES)

        return found | {"evidence": side_by_side}


def _by_prompt(cut: Cut) -> NDArray[np.intp]:
    return cut.places[np.argsort(cut.rows["prompt"], kind="stable")]


def _first_seed(cut: Cut) -> Cut:
    seeds = cut.rows["seed"]
    return cut._replace(places=cut.places[seeds == seeds[np.abs(seeds).argmin()]])


def match(
    first: Pairs, second: Pairs, measure: Measure, condition: Condition, *, one_seed: bool = False
) -> Matched | None:
    """None unless both systems have values for the same prompts, paired in the same way."""
    common = [seeds for seeds in first.seeds_of(condition) if seeds in second.seeds_of(condition)]
    if not common:
        return None
    cuts = [own.cut(measure, own.of(condition, common[0])) for own in (first, second)]
    if one_seed and all(len(cut.places) for cut in cuts):
        cuts = [_first_seed(cut) for cut in cuts]
    shared = np.intersect1d(cuts[0].rows["prompt"], cuts[1].rows["prompt"])
    if not len(shared):
        return None
    one, other = (
        cut._replace(places=cut.places[np.isin(cut.rows["prompt"], shared)]) for cut in cuts
    )
    a, b = (Values(cut.rows["prompt"], cut.values).by_owner() for cut in (one, other))
    clusters = one.rows["cluster"][np.unique(one.rows["prompt"], return_index=True)[1]]
    return Matched((one, other), clusters, a[:, 0] / a[:, 1], b[:, 0] / b[:, 1])


def contrast_of(matched: Matched) -> Contrast:
    """Means over prompt pairs, with intervals from the cluster bootstrap."""
    a, b, difference = (
        bootstrap.mean_of_sums(Values(matched.clusters, each).by_owner())._replace(unit=_PAIRS)
        for each in (matched.a, matched.b, matched.b - matched.a)
    )
    size: dict[str, Any] = {"n": a.n}
    first, second = (cut.facts() | size for cut in matched.cuts)
    return Contrast(
        a._replace(**first), b._replace(**second), difference._replace(**matched.facts())
    )


def tested(matched: Matched, *, by_cluster: bool) -> Row:
    """The cells of the fragility paper's Table 4, and Wilcoxon's test."""
    found = paired_test(*(matched.by_cluster() if by_cluster else (matched.a, matched.b)))
    clusters = len(np.unique(matched.clusters))
    why = TOO_FEW if clusters < FEWEST_CLUSTERS else _NO_SPREAD if found.p is None else None
    if why:
        found = PairedTest(*found[:4])
    unit = "clusters" if by_cluster else _PAIRS
    difference = Estimate(found.difference, found.low, found.high, why, found.n, unit, clusters)
    row: Row = {
        name: Estimate(None, why=why) if value is None else value
        for name, value in found._asdict().items()
        if name not in ("low", "high")
    }
    return row | {"difference": difference._replace(**matched.facts())}
