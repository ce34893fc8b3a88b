"""Every edit's distances and shift, beside its system's own baselines."""

from collections.abc import Iterable, Iterator

from workbench.counting import joined
from workbench.results import conditions, means, pairing, pairs
from workbench.results.conditions import Condition
from workbench.results.expected import DIFFERENT
from workbench.results.pairs import SEED_TITLES, Cut, Measure, Pairs
from workbench.results.table import COMPARISONS, NEGATION, Column, Estimate, Row, Table
from workbench.results.view import View, system_cells

SYSTEM = Column("system_title", "System")

_NEGLIGIBLE = 0.005  # a shift that is shown as 0.00
_SHIFT_NOTE = (
    "Shift is (edited − other seed) ÷ (unrelated − other seed), all between clips of different "
    "seeds. At 0 the edit changed nothing; at 1, as much as an unrelated prompt. It measures "
    "change, not obedience, so do not rank systems by it. An omission asks for what its negation "
    "should sound like, without negating. Full omissions share a few quiet scenes, so their "
    "interval holds for those clips only. The definition is Earmark's."
)
_DISTANCE_NOTE = (
    "Means over pairs. The papers compare clips of the same seed; the baselines are Earmark's. "
    "Pairs with a silent clip are counted apart and left out of the distances, but not of the "
    "level change. Log-mel is blind to loudness and MFCC-DTW is dominated by it."
)
_EVERY = [
    conditions.ALL_NEGATIONS,
    *conditions.EDITS,
    conditions.ORIGINAL_POSITIVE,
    conditions.ORIGINAL_NEGATIVE,
    *conditions.BASELINES,
    *conditions.GROUP_BASELINES,
]


def mean_of(view: View, cut: Cut, condition: Condition) -> Estimate:
    mean = means.unrelated_mean if condition.relation == pairing.UNRELATED else means.mean
    return mean(cut, view.cluster_numbers)


def lead_first(measures: list[Measure]) -> list[Measure]:
    """Those of likeness. Sentences and plots speak of the first: CLAP cosine, if there is one."""
    usable = [each for each in measures if each.metric.has_shift]
    return sorted(usable, key=lambda each: each.metric.name != "clap_cosine")


def _writers(view: View) -> list[str]:
    labels = (own.labels(pairing.POSITIVE_NEGATIVE) for own in view.once(pairs.every))
    return sorted({label.writer for each in labels for label in each})


def _shift_row(view: View, own: Pairs, condition: Condition, measures: list[Measure]) -> Row:
    row: Row = {}
    for measure in measures:
        edits, seeded, apart = (
            own.cut(measure, each, DIFFERENT)
            for each in (
                condition,
                Condition("", pairing.OTHER_SEED),
                Condition("", pairing.UNRELATED),
            )
        )
        found, families = means.shift(edits, seeded, apart, view.cluster_numbers)
        sizes = {"families": families, "clusters": found.clusters or 0, "pairs": found.n or 0}
        sizes["silent_pairs"] = found.silent
        if "pairs" not in row or sizes["pairs"] < int(str(row["pairs"])):
            row |= sizes  # metrics can differ in how far they have run
        row |= {measure.key: found} | {f"{measure.key}_{name}": n for name, n in sizes.items()}
    return system_cells(own.system) | condition.cells() | row


def _shift_table(view: View, key: str, title: str, chosen: Iterable[Condition]) -> Table:
    measures = [each for each in view.once(pairs.measures) if each.metric.has_shift]
    columns = [SYSTEM, Column("comparison", "Edit"), Column("families", "Families", 0)]
    columns += [each.column._replace(digits=2) for each in measures]
    rows = [
        _shift_row(view, own, condition, measures)
        for own in view.once(pairs.every)
        for condition in chosen
        if measures and own.seeds_of(condition)
    ]
    return Table(key, title, _SHIFT_NOTE, columns, rows, NEGATION)


def _in_words(shift: Estimate) -> str:
    """No more than its interval bears out."""
    above, below = (shift.low or 0) > _NEGLIGIBLE, (shift.high or 0) < 1
    if above and below:
        return (
            "the sound moved more than with a new seed (0), less than with an unrelated prompt (1)"
        )
    if above:
        return "the sound moved more than with a new seed (0); an unrelated prompt gives 1"
    if below:
        return "the sound did not clearly move more than with a new seed (0)"
    return "too uncertain to place between a new seed (0) and an unrelated prompt (1)"


def _lowered(title: object) -> str:
    return str(title)[0].lower() + str(title)[1:]


def _systems_placed(table: Table, measure: Measure) -> int:
    cells = ((row["system"], row[measure.key]) for row in table.rows)
    return len({s for s, cell in cells if isinstance(cell, Estimate) and cell.has_interval})


def _shift_findings(table: Table, measures: list[Measure]) -> Iterator[str]:
    """Of each system's first figure that has an interval, by a measure that most systems have."""
    measures = sorted(measures, key=lambda each: -_systems_placed(table, each))
    for system in dict.fromkeys(row["system"] for row in table.rows):
        rows = (row for row in table.rows if row["system"] == system)
        cells = [(r, m, c) for r in rows for m in measures if isinstance(c := r[m.key], Estimate)]
        row, measure, found = min(cells, key=lambda each: not each[2].has_interval)
        subject = f"{row['system_title']}: under {_lowered(row['comparison'])}, the {measure.title}"
        if not found.has_interval:
            yield f"{subject} shift is undefined. {found.why}"
            continue
        size = f"{row[f'{measure.key}_families']:,} {'groups' if row['kind'] else 'captions'}"
        silent = f" Pairs left out for holding a silent clip: {found.silent:,}." * bool(
            found.silent
        )
        yield (
            f"{subject} shift is {Column('', '', 2).spoken(found)}, over {size}: "
            f"{_in_words(found)}.{silent}"
        )
        # Paraphrases should move little and ladders much, so one kind does not speak for all.
        if others := [
            f"{Column('', '', 2).spoken(cell)} under {_lowered(other['comparison'])}"
            for other, each, cell in cells
            if other["kind"] and other is not row and each is measure and cell.has_interval
        ]:
            yield f"{row['system_title']}: further {measure.title} shifts are {joined(others)}."


def _shift_tables(view: View) -> list[Table]:
    several = _writers(view) if len(_writers(view)) > 1 else []
    written = [each._replace(writer=w) for each in conditions.NEGATIONS for w in several]
    shift = _shift_table(view, "shift", "Shift", conditions.EDITS)
    by_type = _shift_table(view, "shift_by_type", "Shift by type", conditions.NEGATIONS_BY_TYPE)
    by_writer = _shift_table(view, "shift_by_writer", "Shift by writer", written)
    by_type.columns.insert(2, Column("type", "Type"))
    by_writer.columns.insert(2, Column("writer", "Writer"))
    shift.section = COMPARISONS
    shift.needs = (
        "No prompt has been measured against an edit of itself. Negate the captions or add "
        "perturbation groups, generate with two seeds, then measure."
    )
    shift.findings = list(_shift_findings(shift, lead_first(view.once(pairs.measures))))
    if several:
        names = joined(["your corrections" if name == "user" else name for name in several])
        shift.cautions.append(
            f"The negations come from several writers: {names}. Audio figures pool them, and "
            "“Shift by writer” keeps them apart."
        )
    return [shift, by_type, by_writer]


def _distance_rows(view: View) -> Iterator[Row]:
    for own in view.once(pairs.every):
        for condition in _EVERY:
            for seeds in own.seeds_of(condition):
                cuts = [own.cut(measure, condition, seeds) for measure in view.once(pairs.measures)]
                sizes = filter(None, (cut.n + cut.silent for cut in cuts))
                yield (
                    system_cells(own.system)
                    | condition.cells()
                    | {"seeds": SEED_TITLES[seeds]}
                    | {"pairs": min(sizes, default=0)}
                    | {"silent_pairs": own.silent(condition, seeds)}
                    | {cut.measure.key: mean_of(view, cut, condition) for cut in cuts}
                )


def baselines_alone(distances: Table) -> Iterator[tuple[Row, Row]]:
    """The other-seed and unrelated rows of each system that has both, and has no edit."""
    edits = {each.relation for each in conditions.EDITS}
    for system in dict.fromkeys(row["system"] for row in distances.rows):
        own = {row["relation"]: row for row in distances.rows if row["system"] == system}
        if not edits & own.keys() and own.keys() >= {pairing.OTHER_SEED, pairing.UNRELATED}:
            yield own[pairing.OTHER_SEED], own[pairing.UNRELATED]


def _baseline_findings(distances: Table, measure: Measure) -> Iterator[str]:
    for rows in baselines_alone(distances):
        found = [c for row in rows if isinstance(c := row[measure.key], Estimate)]
        if all(each.has_interval for each in found):
            seeds, apart = map(measure.column.spoken, found)
            yield (
                f"{rows[0]['system_title']}: the {measure.title} between two seeds of one prompt "
                f"is {seeds}, and between unrelated prompts {apart}."
            )


def tables(view: View) -> list[Table]:
    measures = sorted(view.once(pairs.measures), key=lambda each: each.metric.has_shift)
    columns = [SYSTEM, Column("comparison", "Comparison"), Column("seeds", "Seeds")]
    columns += [each.column for each in measures]
    distances = Table("distances", "Distances and baselines", _DISTANCE_NOTE, columns)
    distances.rows, distances.section = list(_distance_rows(view)), COMPARISONS
    distances.needs = "No pair of clips has been measured. Generate or import audio, then measure."
    for measure in lead_first(view.once(pairs.measures))[:1]:
        distances.findings = list(_baseline_findings(distances, measure))
    return [*_shift_tables(view), distances]
