"""The methods paragraph, written from what a study records as having been run."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from workbench.counting import counted, joined
from workbench.prompts.model import KIND_TITLES
from workbench.results import dataset_tables, pairs
from workbench.results.bootstrap import FEWEST_CLUSTERS, RESAMPLES
from workbench.results.table import Table
from workbench.results.view import View
from workbench.store import counts, pair_values, systems


def describe(view: View, found: systems.SystemCounts) -> dict[str, Any]:
    system = found.system
    spec = json.loads(system.spec or "{}")
    return {
        "system": system.label,
        "title": system.title,
        "nature": system.nature,
        "checkpoint": spec.get("checkpoint"),
        "settings": spec.get("settings", {}),
        "runs": systems.runs(view.study, system.id),
        "seeds": list(found.seeds),
        "clips": found.live,
        "remedied": system.remedy_of is not None,
    }


def _listed(values: dict[str, Any]) -> str:
    return ", ".join(f"{key} {value}" for key, value in values.items() if value not in (None, ""))


def _of_system(system: dict[str, Any]) -> str:
    name, clips, seeds = system["system"], counted(system["clips"], "clip"), system["seeds"]
    seeded = f"seed{'s' * (len(seeds) > 1)} {joined(seeds)}" if seeds else "seeds not known"
    if system["nature"] == systems.IMPORTED:
        return f"{name}: {clips} made elsewhere and imported ({seeded}; revision not known)."
    what = {
        systems.CONTROL: "a synthetic control and not a model",
        systems.CUSTOM: "run with the user's own checkpoint",
    }.get(system["nature"])
    facts = [system["checkpoint"], _listed(system["settings"]), *map(_listed, system["runs"])]
    remedy = " Its prompts were rewritten without their denials by Earmark's remedy."
    return (
        f"{name}{f', {what},' if what else ''} made {clips} with {seeded} "
        f"({'; '.join(filter(None, facts))}).{remedy * system['remedied']}"
    )


def _families(captions: int, groups: int, free: int) -> str:
    parts = {"caption": captions, "perturbation group": groups, "free prompt": free}
    said = [counted(count, name) for name, count in parts.items() if count]
    return joined(said) if said else ""


def _of_prompts(view: View) -> Iterator[str]:
    held = counts.holdings(view.study)
    if whole := _families(held.captions, held.groups, len(view.placed.of_kind("free"))):
        yield f"The study holds {whole}."
    captions, groups, free = (
        set(view.made.of_kind(*kinds).families().tolist())
        for kinds in (("positive", "negation"), KIND_TITLES, ("free",))
    )
    if (heard := _families(len(captions), len(groups), len(free))) and heard != whole:
        yield f"The results on audio rest on {heard}."
    if recorded := len(captions & pair_values.recorded_families(view.study)):
        yield f"Original recordings were at hand for {counted(recorded, 'caption')}."
    negations = dataset_tables.negations(view.study)
    if writers := negations.by("writer"):
        sources = [f"{count:,} from the writer “{name}”" for name, count in writers.most_common()]
        negated = counted(negations.captions, "caption")
        yield f"Its negated prompts, of {negated}, are {joined(sources)}."
    if corrected := counts.corrected_splits(view.study):
        yield f"The events of {counted(corrected, 'caption')} were corrected by the researcher."
    if names := {labels.writer for labels in view.prompts.of_kind(*KIND_TITLES).labels_held()}:
        own = "Earmark's own model-written set, not the fragility paper's unpublished list"
        sources = [own if name == "built-in" else f"the writer “{name}”" for name in sorted(names)]
        yield f"Its perturbed prompts are from {', and from '.join(sources)}."


def _of_selection(view: View) -> Iterator[str]:
    if view.filter.described():
        yield f"Results are limited to {view.filter.described()}."
    if view.rejected:
        yield f"Raters rejected {counted(len(view.rejected), 'prompt')}, which results leave out."
    if unshared := len(view.admitted) - len(view.prompts):
        yield (
            "Systems are shown on the prompts that they share, which leaves out "
            f"{counted(unshared, 'prompt')}."
        )


def _of_measures(view: View) -> Iterator[str]:
    measures = [each.metric for each in view.once(pairs.measures)]
    if plain := [f"{m.name} v{m.version}" for m in measures if not m.model]:
        yield (
            f"Pairs of clips were measured by {joined(plain)}, in mono at 22,050 Hz and cut to "
            "the shorter clip (FFT 2,048, hop 512, 128 mel bands; these settings are Earmark's)."
        )
    if embedded := [f"{m.name} v{m.version} ({m.model})" for m in measures if m.model]:
        yield f"Embeddings were compared by {joined(embedded)}."
    if measures:
        yield "Pairs with a silent clip (below −90 dBFS) were left out of all but the level."


def paragraph(view: View, described: list[dict[str, Any]], tables: Iterable[Table]) -> str:
    tables = list(tables)
    sentences = [*_of_prompts(view), *(_of_system(s) for s in described if s["clips"])]
    sentences += _of_measures(view)
    sentences += [sentence for table in tables for sentence in table.methods]
    sentences += _of_selection(view)
    if any(each.has_interval and each.clusters for table in tables for each in table.estimates()):
        sentences.append(
            f"Unless a table says otherwise, 95% intervals are from a studentised bootstrap "
            f"({RESAMPLES:,} resamples) over clusters, a cluster being a perturbation group or the "
            f"captions that share a recording; none is given under {FEWEST_CLUSTERS} clusters. "
            "For ratios they are Fieller's, with the bootstrap's critical value."
        )
    return " ".join(dict.fromkeys(sentences))
