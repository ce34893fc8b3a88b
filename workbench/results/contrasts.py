"""Two systems' leakage and retention on the events that both were asked to deny or keep."""

from collections import defaultdict
from itertools import combinations, groupby
from typing import Any, NamedTuple

import numpy as np

from workbench.results import bootstrap, presence, presence_tables
from workbench.results.evidence import MOST_EXAMPLES, Example, listed
from workbench.results.presence import Observation
from workbench.results.table import Estimate
from workbench.results.view import View


class Contrast(NamedTuple):
    a: Estimate
    b: Estimate
    difference: Estimate  # B minus A

    def reversed(self) -> "Contrast":
        value, low, high = (None if each is None else -each for each in self.difference[:3])
        return Contrast(self.b, self.a, self.difference._replace(value=value, low=high, high=low))


class _Tally:
    def __init__(self) -> None:
        self.sums = bootstrap.Sums()
        self.examples: list[Example] = []

    def add(self, cluster: str, sides: dict[int, list[Observation]]) -> None:
        """One event of one prompt, averaged over each system's seeds."""
        row = []
        for system_id, seeds in sides.items():
            row.append(sum(each.heard.value - each.floor for each in seeds) / len(seeds))
            row.append(sum(each.ceiling - each.floor for each in seeds) / len(seeds))
            if len(self.examples) < MOST_EXAMPLES:
                heard = seeds[0].heard
                place = heard.clip_id, heard.prompt_id, heard.value
                self.examples.append(Example(heard.family_id, system_id, None, *place))
        self.sums.add(cluster, *row, 1)

    def contrast(self, system_ids: tuple[int, int]) -> Contrast:
        rows = self.sums.array()
        size: dict[str, Any] = {"n": round(rows[:, 4].sum()), "unit": "events"}
        a, b = (
            bootstrap.ratio(
                rows[:, [2 * side, 2 * side + 1, 4]],
                lambda top, _, n: top / n,
                lambda _, gap, n: gap / n,
                presence.NO_GAP,
            )._replace(**size, evidence=listed(e for e in self.examples if e.system_id == own))
            for side, own in enumerate(system_ids)
        )
        if a.value is None or b.value is None:
            difference = Estimate(None, why=a.why or b.why)
        else:
            columns = np.ascontiguousarray(rows[:, :4])
            difference = bootstrap.estimate(
                columns, lambda a, gap_a, b, gap_b: b / gap_b - a / gap_a
            )
        return Contrast(a, b, difference._replace(**size, evidence=listed(self.examples)))


def every(view: View) -> dict[tuple[int, int], dict[str, Contrast]]:
    """By (system A, system B), both ways round, and then by the figure's title."""
    found: dict[tuple[int, int], dict[str, Contrast]] = defaultdict(dict)
    judges = presence_tables.judges(view.study) if len(view.systems) > 1 else []
    for judge in judges:
        tallies: dict[tuple[int, int, str], _Tally] = defaultdict(_Tally)
        stream = presence_tables.observations(view, judge)
        for family_id, own in groupby(stream, key=lambda each: each[1].heard.family_id):
            events: dict[Any, dict[int, list[Observation]]] = defaultdict(lambda: defaultdict(list))
            for system_id, each in own:
                events[each.heard.prompt_id, each.heard.event, each.state][system_id].append(each)
            for (_, _, state), sides in events.items():
                for a, b in combinations(sorted(sides), 2):
                    tallies[a, b, state].add(view.clusters[family_id], {a: sides[a], b: sides[b]})
        for state, figure in presence_tables.FIGURES.items():
            name = "Faint events kept" if figure == "faint" else figure.capitalize()
            title = f"{name} by CLAP" + f" ({judge.model})" * (len(judges) > 1)
            for a, b in (key[:2] for key in tallies if key[2] == state):
                found[a, b][title] = tallies[a, b, state].contrast((a, b))
                found[b, a][title] = found[a, b][title].reversed()
    return dict(found)
