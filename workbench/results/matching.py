"""Two systems' values on the prompts that both have."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from workbench.results import bootstrap
from workbench.results.bootstrap import FEWEST_CLUSTERS, TOO_FEW
from workbench.results.conditions import Condition
from workbench.results.contrasts import Contrast
from workbench.results.evidence import MOST_EXAMPLES, Example
from workbench.results.paired import PairedTest, paired_test
from workbench.results.pairs import Cut, Measure, Pairs
from workbench.results.table import LACKS, Estimate, Row
from workbench.results.values import Array, Ids, Values
from workbench.results.view import View
from workbench.store.study import Study

_PAIRS = "prompt pairs"
_NO_SPREAD = "Where every difference is the same, there is no spread to test against."


class Matched(NamedTuple):
    """One value a prompt pair for each system: its mean over that system's seeds."""

    clusters: Ids
    a: Array
    b: Array
    sides: list[dict[str, Any]]  # for each system, the fields of an `Estimate` that it rests on

    def by_cluster(self) -> tuple[Array, Array]:
        return Values.of(self.clusters, self.a).means, Values.of(self.clusters, self.b).means

    def facts(self) -> dict[str, Any]:
        """The same fields, about both systems."""
        sides = self.sides  # the evidence must not keep the values alive

        def side_by_side(study: Study) -> Iterator[Example]:
            both = chain.from_iterable(side["evidence"](study) for side in sides)
            return islice(sorted(both, key=lambda each: each.prompt_id or 0), MOST_EXAMPLES)

        found = {lack: sum(side[lack] for side in sides) for lack in LACKS}
        return found | {"evidence": side_by_side}


def _side(cut: Cut, used: Cut, prompt_ids: Ids) -> dict[str, Any]:
    first = prompt_ids[:MOST_EXAMPLES].copy()
    return cut.lacks() | {"evidence": lambda _: used.among("prompt", first).examples()}


def _first_seed(cut: Cut) -> Cut:
    return cut.among("seed", [min(cut.by("seed").owners, key=abs)]) if cut.n else cut


def match(
    view: View,
    systems: tuple[Pairs, Pairs],
    measure: Measure,
    condition: Condition,
    *,
    one_seed: bool = False,
) -> Matched | None:
    """None unless both systems have values for the same prompts, paired in the same way."""
    ways, other_ways = (own.seeds_of(condition) for own in systems)
    common = [seeds for seeds in ways if seeds in other_ways]
    if not common:
        return None
    cuts = [own.cut(measure, condition, common[0]) for own in systems]
    used = [_first_seed(cut) for cut in cuts] if one_seed else cuts
    a, b = (cut.by("prompt") for cut in used)
    shared, in_a, in_b = np.intersect1d(a.owners, b.owners, assume_unique=True, return_indices=True)
    if not len(shared):
        return None
    sides = [_side(*each, shared) for each in zip(cuts, used, strict=True)]
    clusters = view.cluster_numbers[view.placed.family_of[shared]]
    return Matched(clusters, a.means[in_a], b.means[in_b], sides)


def contrast_of(matched: Matched) -> Contrast:
    """Means over prompt pairs, with intervals from the cluster bootstrap."""
    values, facts = (matched.a, matched.b, matched.b - matched.a), (*matched.sides, matched.facts())
    return Contrast._make(
        bootstrap.mean_of_sums(Values.of(matched.clusters, each).sums)._replace(unit=_PAIRS, **own)
        for each, own in zip(values, facts, strict=True)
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
