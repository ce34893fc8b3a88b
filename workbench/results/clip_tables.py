"""What each system's clips are like, and which of them are silent, clipped or not numbers."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from workbench.prompts.model import KIND_TITLES, SCOPES
from workbench.results import bootstrap, metrics
from workbench.results.evidence import Example
from workbench.results.metric import CLIP, CLIP_TEXT, Metric
from workbench.results.table import DATASET, Column, Estimate, Row, Table
from workbench.results.view import View, system_cells
from workbench.store import clip_measures
from workbench.store.clip_measures import Value
from workbench.store.placed import PlacedPrompt
from workbench.store.study import Study

_TITLES = {
    "positive": "Positive",
    **{f"negation {scope}": f"{scope.capitalize()} negation" for scope in SCOPES},
    "negation": "Unscoped negation",
    "omission": "Omission",
    **KIND_TITLES,
    "free": "Other prompts",
}
_CLIPPED_SHARE = 1e-4  # a clip that was only normalised has a sample or two at full scale
_CHECKS = {"silent": "Silent", "clipped_share": "Clipped", "not_finite": "NaN or infinite"}
_NEEDS = "No clip has been measured on its own. Generate some audio, then measure."
_NONE_DEFINED = "Silence has no brightness, and noise no pitch."


def _group(prompt: PlacedPrompt) -> str:
    scoped = prompt.kind == "negation" and prompt.scope in SCOPES
    return f"negation {prompt.scope}" if scoped else prompt.kind


def _examples(
    metric: Metric,
    kept: Mapping[int, PlacedPrompt],
    wanted: Callable[[Value, PlacedPrompt], bool],
    study: Study,
) -> Iterator[Example]:
    for each in clip_measures.values(study, metric.id):
        prompt = kept.get(each.prompt_id)
        if prompt and each.value is not None and wanted(each, prompt):
            yield Example(
                prompt.family_id, each.system_id, None, each.clip_id, prompt.id, each.value
            )


def _in_row(system_id: int, group: str, each: Value, prompt: PlacedPrompt) -> bool:
    return each.system_id == system_id and _group(prompt) == group


def _flagged(system_id: int, each: Value, _: object = None) -> bool:
    return each.system_id == system_id and (each.value or 0) > _CLIPPED_SHARE


def _means(view: View, metric: Metric) -> dict[tuple[int, str], Estimate]:
    sums: dict[tuple[int, str], bootstrap.Sums] = defaultdict(bootstrap.Sums)
    missing, failed, seen = Counter[tuple[int, str]](), Counter[tuple[int, str]](), set()
    for each in clip_measures.values(view.study, metric.id):
        if prompt := view.prompts.get(each.prompt_id):
            key = each.system_id, _group(prompt)
            if each.value is not None:
                sums[key].add(view.clusters[prompt.family_id], each.value, 1)
            elif not each.undefined:
                (failed if each.failed else missing)[key] += 1
                continue
            seen.add(key)
    found = {}
    for key in seen:
        mean = Estimate(None, why=_NONE_DEFINED, n=0)
        if key in sums:
            mean = bootstrap.mean_of_sums(sums[key].array())
        evidence = partial(_examples, metric, view.prompts, partial(_in_row, *key))
        found[key] = mean._replace(
            unit="clips", missing=missing[key], failed=failed[key], evidence=evidence
        )
    return found


def _measure_table(view: View, shown: list[Metric]) -> Table:
    means = {metric: _means(view, metric) for metric in shown}
    rows = []
    for system in view.systems:
        for group, title in _TITLES.items():
            key = system.id, group
            figures: Row = {m.key: found[key] for m, found in means.items() if key in found}
            if figures:
                rows.append(system_cells(system) | {"prompts": title} | figures)
    note = (
        "Means over clips, with 95% intervals from a bootstrap over clusters. Brightness is the "
        "spectral centroid. Pitch is YIN's, of the clips that have one."
    )
    columns = [Column("system_title", "System"), Column("prompts", "Prompts")]
    columns += [Column(metric.key, metric.label, metric.digits) for metric in shown]
    title = "Brightness, pitch and onsets"
    return Table("clip_measures", title, note, columns, rows, DATASET, _NEEDS)


def _check_table(view: View, checks: list[Metric]) -> Table:
    rows: dict[int, Row] = defaultdict(dict)
    for metric in checks:
        checked, flagged = (defaultdict[int, "array[int]"](lambda: array("q")) for _ in range(2))
        for each in clip_measures.values(view.study, metric.id):
            if each.value is not None and view.keeps(each.prompt_id):
                checked[each.system_id].append(each.clip_id)
                if _flagged(each.system_id, each):
                    flagged[each.system_id].append(each.clip_id)
        refused = clip_measures.refused_for_nan(view.study) if metric.name == "not_finite" else {}
        for system_id in checked.keys() | refused.keys():
            unstored = refused.get(system_id, 0)
            rows[system_id][metric.name.removesuffix("_share")] = Estimate(
                len(np.unique(flagged[system_id])) + unstored,  # prompts can share a clip
                n=len(np.unique(checked[system_id])) + unstored,
                unit="clips",
                evidence=partial(_examples, metric, view.prompts, partial(_flagged, system_id)),
            )
    note = (
        "Counts of clips. A silent clip is under −90 dBFS. A clipped one has more than 1 sample "
        "in 10,000 at or past full scale. A generated clip that holds NaN fails, and is counted."
    )
    columns = [Column("system_title", "System")]
    columns += [Column(m.name.removesuffix("_share"), _CHECKS[m.name], 0) for m in checks]
    listed = [
        system_cells(system) | rows[system.id] for system in view.systems if system.id in rows
    ]
    return Table("clip_checks", "Silence, clipping and NaN", note, columns, listed, DATASET, _NEEDS)


def tables(view: View) -> list[Table]:
    of_clips = metrics.measured(view.study, CLIP)
    scores = [m for m in metrics.measured(view.study, CLIP_TEXT) if m.name == "clap_score"]
    return [
        _measure_table(view, [m for m in of_clips if m.name not in _CHECKS] + scores),
        _check_table(view, [m for m in of_clips if m.name in _CHECKS]),
    ]
