"""The fragility paper's Tables 1 to 3, the spread over seeds, and the intensity ladders."""

from collections.abc import Iterator

import numpy as np

from workbench.results import conditions, means, pairs
from workbench.results.audio_tables import SYSTEM, lead_first, mean_of
from workbench.results.conditions import Condition
from workbench.results.expected import SAME
from workbench.results.pairs import SEED_TITLES, Measure, Pairs
from workbench.results.table import FRAGILITY, Column, Estimate, Row, Table
from workbench.results.view import View, system_cells
from workbench.store import families, prompts

MODERATE, STRONG = 0.60, 0.80
NO_GROUPS = (
    "No perturbation group has measured clips. Add the groups (earmark perturb), generate, "
    "then measure."
)

_CONDITION = Column("comparison", "Condition")
_EDITS = [*conditions.PERTURBATIONS, conditions.LADDER_ENDS]
_NOTE = (
    "Means over the pairs of every seed; as in the paper, an edit keeps its seed. A system that "
    "ignores its prompt looks perfectly stable, so the ladders' ends and the system's own "
    "baselines, which are Earmark's additions, stand below the paper's three conditions."
)
_THRESHOLDS = (
    f" The paper calls a cosine of {MODERATE:.2f} moderate stability and {STRONG:.2f} strong. "
    "“Not certain” means that the interval reaches across a threshold."
)
_TABLES = (
    ("fragility_logmel", "Table 1: log-mel", ("logmel_l1", "logmel_rmse", "level_db")),
    ("fragility_dtw", "Table 2: DTW", ("mfcc_dtw", "chroma_dtw", "mfcc_dtw_no_c0", "level_db")),
    ("fragility_clap", "Table 3: CLAP", ("clap_cosine", "clap_l2")),
)


def _grade(cosine: float) -> str:
    return "strong" if cosine >= STRONG else "moderate" if cosine >= MODERATE else "below moderate"


def stability(cosine: Estimate) -> str:
    if cosine.value is None or cosine.low is None or cosine.high is None:
        return "too little data"
    return _grade(cosine.value) + ", not certain" * (_grade(cosine.low) != _grade(cosine.high))


def _perturbed(view: View) -> list[Pairs]:
    return [own for own in view.once(pairs.every) if any(map(own.seeds_of, _EDITS))]


def _paper_table(view: View, key: str, title: str, names: tuple[str, ...]) -> Table:
    every = view.once(pairs.measures)
    measures = [each for name in names for each in every if each.metric.name == name]
    cosines = [each for each in measures if each.metric.name == "clap_cosine"]
    columns = [SYSTEM, _CONDITION, Column("seeds", "Seeds"), *(each.column for each in measures)]
    verdicts = {
        each.key: Column(f"{each.key}_stability", f"Stability{each.title[len('CLAP cosine') :]}")
        for each in cosines
    }
    note = _NOTE + _THRESHOLDS * bool(cosines)
    table = Table(key, title, note, [*columns, *verdicts.values()], section=FRAGILITY)
    table.needs = NO_GROUPS
    if not any(each.metric.has_shift for each in measures):
        if _perturbed(view):
            model = "Run earmark models install laion-clap, then m" if "clap" in key else "M"
            table.needs = f"Its metrics have not been run. {model}easure."
        return table
    for own in _perturbed(view):
        for condition in filter(own.seeds_of, [*_EDITS, *conditions.GROUP_BASELINES]):
            row = system_cells(own.system) | condition.cells()
            row["seeds"] = SEED_TITLES[own.seeds_of(condition)[0]]
            for measure in measures:
                found = mean_of(view, own.as_in_the_papers(measure, condition), condition)
                row[measure.key] = found
                if measure in cosines and condition in conditions.PERTURBATIONS:
                    row[verdicts[measure.key].key] = stability(found)
            table.rows.append(row)
    if cosines:
        table.findings = list(_findings(table, cosines[0]))
    return table


def _findings(table: Table, measure: Measure) -> Iterator[str]:
    for title in dict.fromkeys(row["system_title"] for row in table.rows):
        said = [
            f"{measure.column.number(found.value)} for {str(row['kind']).upper()} ({verdict})"
            for row in table.rows
            if row["system_title"] == title and (verdict := row.get(f"{measure.key}_stability"))
            if isinstance(found := row[measure.key], Estimate) and found.value is not None
            if found.has_interval
        ]
        if said:
            yield f"{title}: the {measure.title} across an edit is {', '.join(said)}."


def _seed_row(view: View, own: Pairs, measure: Measure, condition: Condition) -> Row | None:
    whole = own.cut(measure, condition, SAME)
    seeds, prompt_pairs = whole.by("seed").owners.tolist(), whole.by("prompt")
    # A prompt that lacks a seed would show as a difference between seeds.
    complete = prompt_pairs.sums[:, 1] == len(seeds)
    if len(seeds) < 2 or not complete.any():
        return None
    kept, left_out = whole.among("prompt", prompt_pairs.owners[complete]), int((~complete).sum())
    row = system_cells(own.system) | measure.cells() | condition.cells()
    for seed in seeds:
        found = means.mean(kept.among("seed", [seed]), view.cluster_numbers)
        row[f"seed_{seed}"] = found._replace(missing=left_out)
    each = kept.by("seed").means.tolist()
    spread = max(each) - min(each)
    relative = spread / abs(np.mean(each)) if np.mean(each) else None
    return row | {"seeds": seeds, "range": spread, "relative_range": relative}


def _seed_table(view: View) -> Table:
    measures = lead_first(view.once(pairs.measures))
    rows = [
        row
        for measure in measures
        for own in _perturbed(view)
        for condition in conditions.PERTURBATIONS
        if (row := _seed_row(view, own, measure, condition))
    ]
    seeds = sorted({seed for row in rows if isinstance(s := row["seeds"], list) for seed in s})
    columns = [SYSTEM, _CONDITION, Column("range", "Max − min", 3)]
    columns += [Column("relative_range", "Of the mean", 1, percent=True)]
    columns += [Column(f"seed_{seed}", f"Seed {seed}", 3) for seed in seeds]
    note = (
        "Each seed's mean, over the pairs that have a value at every seed, and the range of those "
        "means. The range grows with the number of seeds; the paper used six."
    )
    table = Table("seed_spread", "Spread over seeds", note, columns, rows, FRAGILITY)
    table.facet = "metric_title"
    table.needs = "It needs two known seeds or more." if _perturbed(view) else NO_GROUPS
    return table


def _distinct_parts(texts: list[str]) -> list[str]:
    """The steps without the frame that they all begin with."""
    words = [text.split() for text in texts]
    shared = 0
    while all(len(each) > shared + 1 and each[shared] == words[0][shared] for each in words):
        shared += 1
    return [" ".join(each[shared:]) for each in words]


def _ladder_rows(view: View, measures: list[Measure]) -> Iterator[Row]:
    ladders = view.prompts.of_kind("is").families().tolist()
    steps = prompts.of_families(view.study, ladders)
    of_prompt = {
        (own, condition): [own.as_in_the_papers(m, condition).of_each_prompt() for m in measures]
        for own in _perturbed(view)
        for condition in _EDITS
        if condition.kinds == ("is",)
    }
    for family in sorted(families.get_many(view.study, ladders), key=lambda each: each.text):
        own_steps = steps[family.id]
        names = _distinct_parts([step.text for step in own_steps])
        for (own, condition), cuts in of_prompt.items():
            for place, step in enumerate(own_steps):
                if step.id not in cuts[0]:
                    continue
                ends = condition == conditions.LADDER_ENDS
                row = system_cells(own.system) | {"ladder": family.text}
                row |= {"step": "ends" if ends else f"{place}–{place + 1}"}
                row |= {"prompts": f"{names[0 if ends else place - 1]} → {names[place]}"}
                for measure, cut in zip(measures, cuts, strict=True):
                    found = means.mean(cut[step.id], view.cluster_numbers)
                    row[measure.key] = found._replace(why=None) if found.n else found
                yield row


def _ladder_table(view: View) -> Table:
    measures = view.once(pairs.measures)
    columns = [SYSTEM, Column("step", "Step"), Column("prompts", "Prompts")]
    note = (
        "Each ladder's neighbouring steps and its two ends, averaged over seeds. One ladder is "
        "one cluster, so it has no interval: read these as examples."
    )
    rows = list(_ladder_rows(view, measures)) if _perturbed(view) else []
    columns += [each.column for each in measures]
    return Table(
        "ladders", "Intensity ladders", note, columns, rows, FRAGILITY, NO_GROUPS, facet="ladder"
    )


def tables(view: View) -> list[Table]:
    papers = [_paper_table(view, *each) for each in _TABLES]
    return [*papers, _seed_table(view), _ladder_table(view)]
