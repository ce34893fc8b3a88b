"""One system against another under negation: twins, the two controls, and any two systems."""

import json
from collections.abc import Iterator
from itertools import combinations

from workbench.results import conditions, contrasts, pairs
from workbench.results.audio_tables import SYSTEM
from workbench.results.contrasts import Contrast
from workbench.results.matching import contrast_of, match
from workbench.results.table import COMPARISONS, Column, Estimate, Row, Table
from workbench.results.view import View, system_cells
from workbench.store import systems
from workbench.store.systems import System

_MEASURE = Column("measure", "Measure")
_SHARED = "Both sides are worked out on the prompts that they share."


def _of_presence(view: View, a: System, b: System) -> dict[str, Contrast]:
    return view.once(contrasts.every).get((a.id, b.id), {})


def _of_pairs(view: View, a: System, b: System) -> Iterator[tuple[str, Contrast]]:
    own = {each.system.id: each for each in view.once(pairs.every)}
    for measure in view.once(pairs.measures):
        if matched := match(view, (own[a.id], own[b.id]), measure, conditions.ALL_NEGATIONS):
            yield f"{measure.title}, positive–negated", contrast_of(matched)


def _both(view: View, a: System, b: System) -> dict[str, Contrast]:
    return _of_presence(view, a, b) | dict(_of_pairs(view, a, b))


def _verdict(difference: Estimate, below: str, above: str) -> str:
    if difference.low is None or difference.high is None:
        return "too little data" if difference.value is not None else "undefined"
    return below if difference.high < 0 else above if difference.low > 0 else "not clear"


def _remedy_table(view: View) -> Table:
    columns = [SYSTEM, _MEASURE, Column("plain", "Plain", 2), Column("remedied", "Remedied", 2)]
    columns += [Column("difference", "Change", 2), Column("verdict", "Direction")]
    note = (
        "The remedy takes the denials out of a prompt before the system sees it. It helps if "
        f"leakage falls while retention holds; distances show only change. {_SHARED}"
    )
    table = Table("remedy", "Plain against remedied", note, columns, section=COMPARISONS)
    table.needs = (
        "No system has measured negations both with and without the remedy. Generate again "
        "with --remedy, then measure."
    )
    for plain, remedied in systems.remedied_twins(view.study):
        if plain not in view.systems or remedied not in view.systems:
            continue
        ratios = _of_presence(view, plain, remedied)
        for title, (a, b, change) in _both(view, plain, remedied).items():
            table.rows.append(
                system_cells(plain)
                | {"remedied_system": remedied.label, "measure": title}
                | {"of": "presence" if title in ratios else "pairs"}
                | {"plain": a, "remedied": b, "difference": change}
                | {"verdict": _verdict(change, "falls", "rises")}
            )
        said = [
            f"{title[0].lower()}{title[1:]} by {columns[4].spoken(found.difference)}"
            for title, found in list(ratios.items())[:2]
            if found.difference.has_interval
        ]
        if said:
            table.findings.append(f"{plain.title}: the remedy changes {', and '.join(said)}.")
    return table


def _controls(view: View) -> Iterator[tuple[System, System]]:
    """Each control-deaf with the control-aware that has its settings."""
    plain = [s for s in view.systems if s.nature == systems.CONTROL and not s.remedy_of]
    specs = [(system, json.loads(system.spec or "{}")) for system in plain]
    for deaf, one in (each for each in specs if each[1].get("name") == "control-deaf"):
        for aware, other in (each for each in specs if each[1].get("name") == "control-aware"):
            if all(one.get(key) == other.get(key) for key in ("checkpoint", "settings")):
                yield deaf, aware


def _control_table(view: View) -> Table:
    rows: list[Row] = []
    between: dict[str, Column] = {}
    for deaf, aware in _controls(view):
        others = [system for system in view.systems if system.nature != systems.CONTROL]
        beside = {system: _both(view, deaf, system) for system in others}
        for title, (floor, ceiling, gap) in _both(view, deaf, aware).items():
            row: Row = {"controls": f"{deaf.label} and {aware.label}", "measure": title}
            row |= {"floor": floor, "ceiling": ceiling, "difference": gap}
            row["verdict"] = _verdict(gap, "yes", "yes")
            for system in (each for each in others if title in beside[each]):
                key = f"system:{system.label}"
                between[key], row[key] = Column(key, system.title, 2), beside[system][title].b
            rows.append(row)
    columns = [_MEASURE, Column("floor", "Floor: control-deaf", 2), *between.values()]
    columns += [Column("ceiling", "Ceiling: control-aware", 2), Column("difference", "Gap", 2)]
    columns += [Column("verdict", "Tells them apart")]
    note = (
        "The controls are not models: one ignores every negation and the other obeys it. A measure "
        "that cannot tell them apart cannot see negation; retention should be alike for both. "
        f"Their sounds are synthetic, so a model's distances need not lie between theirs. {_SHARED}"
    )
    table = Table("controls", "Controls: floor and ceiling", note, columns, rows, COMPARISONS)
    table.facet = "controls" if len({row["controls"] for row in rows}) > 1 else None
    table.needs = (
        "It needs measured negations from both control-deaf and control-aware, with the same "
        "settings. Generate with both, then measure."
    )
    return table


def _leakage_table(view: View) -> Table:
    rows: list[Row] = [
        {"system_a": a.label, "system_b": b.label, "systems": f"A is {a.title}, B is {b.title}"}
        | {"measure": title, **found._asdict()}
        for a, b in combinations(view.systems, 2)
        for title, found in _of_presence(view, a, b).items()
    ]
    columns = [_MEASURE, Column("a", "A", 2), Column("b", "B", 2), Column("difference", "B − A", 2)]
    note = f"{_SHARED} The intervals are not corrected for the number of comparisons."
    table = Table("leakage_differences", "Differences in leakage", note, columns, rows, COMPARISONS)
    table.facet = "systems"
    return table


def tables(view: View) -> list[Table]:
    return [_control_table(view), _remedy_table(view), _leakage_table(view)]
