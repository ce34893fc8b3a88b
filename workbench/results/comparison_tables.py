"""The fragility paper's Table 4, for any two systems and for negations too."""

from collections.abc import Iterator
from itertools import combinations

from workbench.results import conditions, pairs
from workbench.results.audio_tables import lead_first
from workbench.results.conditions import Condition
from workbench.results.matching import match, tested
from workbench.results.paired import holm
from workbench.results.pairs import Measure
from workbench.results.table import COMPARISONS, FRAGILITY, Column, Estimate, Row, Table
from workbench.results.view import View

BY_CLUSTER, BY_PAIR = "cluster", "pair, as in the paper"
ALPHA = 0.05

_COLUMNS = [
    Column("comparison", "Condition"),
    Column("unit", "Unit"),
    Column("mean_a", "Mean A", 3),
    Column("mean_b", "Mean B", 3),
    Column("difference", "B − A", 3),
    Column("t", "t", 2),
    Column("df", "df", 0),
    Column("p", "p", 3, p_value=True),
    Column("p_holm", "p, Holm", 3, p_value=True),
    Column("d_z", "Cohen's dz", 2),
    Column("wilcoxon_p", "Wilcoxon p", 3, p_value=True),
    Column("wilcoxon_p_holm", "Wilcoxon, Holm", 3, p_value=True),
]
_NOTE = (
    "Paired t-tests on the prompts that both systems have, with Student's interval. By cluster, "
    "each prompt pair is averaged over seeds and each cluster over its pairs: rely on these rows. "
    "By pair, each system's first seed is used and pairs are taken as independent, which they are "
    "not within a ladder or a caption. Holm's correction spans every test of one metric and unit."
)
_NOT_OBEDIENCE = " A larger change under negation is not better obedience."
_METHOD = (
    "Systems were compared on shared prompts by paired t-tests and Wilcoxon's signed-rank tests "
    "on cluster means (SciPy), with Holm's correction within each metric; tests by pair are "
    "given only for comparison with the fragility paper."
)


def _rows(view: View, measure: Measure, chosen: list[Condition]) -> Iterator[Row]:
    for both in combinations(view.once(pairs.every), 2):
        a, b = (own.system for own in both)
        names: Row = {"system_a": a.label, "system_b": b.label, "title_a": a.title}
        names |= {"title_b": b.title, "test": f"{measure.title}: A is {a.title}, B is {b.title}"}
        for condition in chosen:
            for unit in (BY_CLUSTER, BY_PAIR):
                if matched := match(view, both, measure, condition, one_seed=unit == BY_PAIR):
                    labels = names | measure.cells() | condition.cells() | {"unit": unit}
                    yield labels | tested(matched, by_cluster=unit == BY_CLUSTER)


def _correct(rows: list[Row]) -> None:
    """Add Holm's correction to a family of tests."""
    for key in ("p", "wilcoxon_p"):
        raw = [p if isinstance(p := row[key], float) else None for row in rows]
        for row, adjusted in zip(rows, holm(raw), strict=True):
            row[f"{key}_holm"] = row[key] if adjusted is None else adjusted


def _finding(rows: list[Row], measure: Measure) -> list[str]:
    done = [r for r in rows if r["unit"] == BY_CLUSTER and isinstance(r["p_holm"], float)]
    clear = [row for row in done if isinstance(p := row["p_holm"], float) and p < ALPHA]
    if not done:
        return []
    if not clear:
        return [
            f"None of {len(done):,} paired tests of {measure.title} finds a difference between "
            "systems, which does not show that they are alike."
        ]
    row = min(clear, key=lambda row: float(str(row["p"])))
    difference = row["difference"]
    assert isinstance(difference, Estimate)
    edit = str(row["comparison"])
    return [
        f"{len(clear):,} of {len(done):,} paired tests of {measure.title} find a difference after "
        f"Holm's correction. The clearest is {row['title_b']} minus {row['title_a']}, for "
        f"{edit[0].lower()}{edit[1:]}: {measure.column.spoken(difference)} in mean {measure.title}."
    ]


def _table(view: View, key: str, title: str, section: str, chosen: list[Condition]) -> Table:
    table = Table(key, title, _NOTE, _COLUMNS, section=section, facet="test")
    for place, measure in enumerate(lead_first(view.once(pairs.measures))):
        rows = list(_rows(view, measure, chosen))
        for unit in (BY_CLUSTER, BY_PAIR):
            _correct([row for row in rows if row["unit"] == unit])
        table.rows += rows
        table.findings += _finding(rows, measure) if place == 0 else []
    if any(isinstance(row["p"], float) for row in table.rows):
        table.methods.append(_METHOD)
    return table


def tables(view: View) -> list[Table]:
    groups = _table(
        view, "paired_tests", "Table 4: paired tests", FRAGILITY, conditions.PERTURBATIONS
    )
    groups.needs = "It needs two systems that have measured clips of the same perturbation groups."
    of_captions = [conditions.ALL_NEGATIONS, *conditions.NEGATIONS, conditions.ORIGINAL_POSITIVE]
    captions = _table(view, "caption_tests", "Paired tests on captions", COMPARISONS, of_captions)
    captions.note += _NOT_OBEDIENCE
    captions.findings = [finding + _NOT_OBEDIENCE for finding in captions.findings]
    captions.needs = (
        "It needs two systems that have measured clips of the same captions, with their "
        "negations or their recordings."
    )
    return [groups, captions]
