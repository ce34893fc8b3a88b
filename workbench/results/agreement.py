"""How well raters agree. Any rater may have skipped any item. What is undefined is None.

Percent agreement is the share of agreeing pairs of raters, averaged over the items rated twice or
more. Kappa and AC1 use it, with each category's mean share of an item's ratings (Gwet's form,
which is Fleiss's own when every item has as many raters).
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

NOMINAL, ORDINAL, INTERVAL = LEVELS = "nominal", "ordinal", "interval"

Unit = Mapping[Any, Hashable]  # one item's answers, by rater


class Agreement(NamedTuple):
    items: int
    raters: int
    percent_agreement: float | None  # 0 to 1
    krippendorff_alpha: float | None
    fleiss_kappa: float | None
    gwet_ac1: float | None
    cohen_kappa: float | None  # of exactly two raters
    items_rated_twice: int


def _differences(counts: Counter[Any], scores: Mapping[Any, float] | None) -> float:
    """The sum of squared differences over all ordered pairs of the counted values."""
    total = counts.total()
    if scores is None:
        return total**2 - sum(count**2 for count in counts.values())
    mean = math.fsum(scores[value] * count for value, count in counts.items()) / total
    return 2 * total * math.fsum((scores[v] - mean) ** 2 * count for v, count in counts.items())


def _alpha(units: Sequence[Counter[Any]], level: str) -> float | None:
    pooled = Counter[Any]()
    for unit in units:
        pooled.update(unit)
    if len(pooled) < 2:
        return None
    scores: dict[Any, float] | None = None
    if level == INTERVAL:
        widest = max(map(abs, pooled))  # so that squares neither overflow nor vanish
        scores = {value: value / widest for value in pooled}
    elif level == ORDINAL:  # Krippendorff's ordinal distance is that between mid-ranks
        scores, below = {}, 0
        for value in sorted(pooled):
            scores[value], below = below + pooled[value] / 2, below + pooled[value]
    observed = math.fsum(_differences(unit, scores) / (unit.total() - 1) for unit in units)
    return 1 - (pooled.total() - 1) * observed / _differences(pooled, scores)


def _beyond_chance(observed: float, chance: float) -> float:
    return (observed - chance) / (1 - chance)


def _cohen(units: Sequence[Unit], raters: Sequence[Any], observed: float) -> float | None:
    first, second = (Counter(unit[rater] for unit in units) for rater in raters)
    if len(first | second) < 2:
        return None
    return _beyond_chance(observed, sum(first[v] * second[v] for v in first) / len(units) ** 2)


def agreement(units: Iterable[Unit], level: str = NOMINAL) -> Agreement:
    """`level` is alpha's. Beyond nominal, the answers must be numbers."""
    rated = [unit for unit in units if unit]
    raters = list({rater for unit in rated for rater in unit})
    counts = [Counter(unit.values()) for unit in rated]
    twice = [count for count in counts if count.total() > 1]
    if not twice:
        return Agreement(len(rated), len(raters), None, None, None, None, None, 0)
    observed = math.fsum(
        sum(n * (n - 1) for n in count.values()) / (count.total() * (count.total() - 1))
        for count in twice
    ) / len(twice)
    parts: dict[Hashable, list[float]] = {}
    for count in counts:
        for value, n in count.items():
            parts.setdefault(value, []).append(n / count.total())
    same = math.fsum((math.fsum(each) / len(rated)) ** 2 for each in parts.values())
    # With one category in use, AC1's chance term is 0 however many there were to choose from.
    varied, shared = len(parts) > 1, [unit for unit in rated if len(unit) > 1]
    return Agreement(
        items=len(rated),
        raters=len(raters),
        percent_agreement=observed,
        krippendorff_alpha=_alpha(twice, level),
        fleiss_kappa=_beyond_chance(observed, same) if varied else None,
        gwet_ac1=_beyond_chance(observed, (1 - same) / (len(parts) - 1)) if varied else 1.0,
        cohen_kappa=_cohen(shared, raters, observed) if len(raters) == 2 else None,
        items_rated_twice=len(twice),
    )
