"""Re-captions, training pairs and measures of texts, as exported."""

from collections.abc import Iterator
from typing import Any

from workbench import ids
from workbench.store import recaptions, systems, text_measures
from workbench.store.exports.table import Export, Rows
from workbench.store.study import Study
from workbench.texts import comparisons
from workbench.texts.pairs import TrainingPair, training_pairs


def _recaptions(study: Study) -> Rows:
    for key, system, prompt, *rest, imported in study.stream(
        f"""SELECT c.key, s.label, c.text, CASE WHEN c.seed >= 0 THEN c.seed END, r.captioner,
            r.text, r.imported
        FROM recaptions r JOIN clips c ON {recaptions.STANDING}
        JOIN systems s ON s.id = c.system_id ORDER BY r.captioner, s.label, c.key"""
    ):
        yield key, system, ids.prompt_id(prompt), prompt, *rest, bool(imported)


def measure_rows(study: Study) -> Iterator[dict[str, Any]]:
    """The text metrics' rows of the `measures` export."""
    metrics = text_measures.measured(study)
    if not metrics:
        return
    labels = {system.id: system.label for system in systems.every(study)}
    captioners = list(recaptions.captioners(study))
    for part in comparisons.sample(study):
        found = [each for each in comparisons.of_families(study, part, captioners) if each.texts]
        for metric_id, name, version, model in metrics:
            values = text_measures.get(study, metric_id, (c.texts for c in found if c.texts))
            for each in found:
                if each.texts in values:
                    metric = {"metric": name, "version": version, "model": model}
                    yield metric | _described(each, labels) | {"value": values[each.texts]}


def _described(each: comparisons.Comparison, labels: dict[int, str]) -> dict[str, Any]:
    paired = each.clip_b if each.relation == comparisons.POSITIVE_NEGATIVE else None
    row = {
        "relation": each.relation,
        "same_seed": paired and (paired.seed or 0) >= 0,  # a negative seed is an unknown one
        "system": labels[each.system_id] if each.system_id else each.clip_b and systems.ORIGINAL,
        "clip_a": each.clip_a and each.clip_a.clip_key,
        "clip_b": each.clip_b and each.clip_b.clip_key,
        "subject": each.candidate,
        "reference": each.reference,
        "captioner": each.captioner,
        "family": each.family.key,
        "family_a": each.family.key,
    }
    labelled = ("kind", "type", "scope", "writer") if each.prompt else ()
    return row | {name: getattr(each.prompt, name) for name in labelled}


EXPORTS = {
    "recaptions": Export.of(
        "clip_id system prompt_id prompt seed captioner recaption imported", _recaptions
    ),
    "training-pairs": Export(list(TrainingPair._fields), training_pairs),
}
