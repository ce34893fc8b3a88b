"""FAD between a system's sets of clips, from their cached embeddings."""

import hashlib
from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from backend.metrics import frechet
from backend.metrics.embedding import Vector, vector
from backend.operations.job import Progress, batches
from backend.operations.measuring.run import Run, content_key
from workbench.results import pairing
from workbench.results.fad_table import small_sets
from workbench.store import features, measures, set_measures, systems
from workbench.store.set_measures import ORIGINAL, SetMeasure
from workbench.store.study import Study

_SETS = {
    pairing.ORIGINAL_POSITIVE: (ORIGINAL, "positive"),
    pairing.ORIGINAL_NEGATIVE: (ORIGINAL, "negation"),
    pairing.POSITIVE_NEGATIVE: ("positive", "negation"),
    pairing.POSITIVE_OMISSION: ("positive", "omission"),
}
_BLOCK = 2000  # clips read at once
_MOST_SAMPLED = 10_000  # of a set, for its floor
_WORKING = Progress("Computing FAD")


class _Set(NamedTuple):
    """Those of its clips that have an embedding."""

    audio_ids: Sequence[int]
    size: int
    digest: str


def stage(run: Run, metric_id: int, model: str, kind: str) -> Iterator[Progress]:
    """`kind` is what the embeddings are cached under. A set that is unchanged is left alone."""
    study = run.study
    stored = {(m.system_id, m.relation): m for m in set_measures.of_metric(study, metric_id)}
    for system in systems.generators(study):
        sets = {}
        for name in dict.fromkeys(name for both in _SETS.values() for name in both):
            sets[name] = yield from _survey(run, kind, set_measures.members(study, system.id, name))
        for relation, names in _SETS.items():
            reference, other = (sets[name] for name in names)
            inputs = reference.digest + other.digest
            if not (reference.size and other.size):
                set_measures.drop(study, metric_id, system.id, relation)
                continue
            found = stored.get((system.id, relation))
            if found is None or found.inputs != inputs:
                figures = yield from _compare(run, kind, reference, other)
                found = SetMeasure(metric_id, system.id, relation, inputs, *figures)
                run.done["set"] += 1
            with study.writing():
                set_measures.put(study, found._replace(changes=run.changes))
                measures.note_valued(study, [metric_id])
    run.notices += small_sets(model, set_measures.of_metric(study, metric_id))


def _keys(study: Study, audio_ids: Sequence[int]) -> Iterator[list[str]]:
    for some in batches(audio_ids, _BLOCK):
        yield list(map(content_key, set_measures.facts(study, some)))


def _survey(run: Run, kind: str, audio_ids: Sequence[int]) -> Generator[Progress, None, _Set]:
    digest, size = hashlib.sha256(), 0
    for keys in _keys(run.study, audio_ids):
        known = features.known(run.study, kind, keys)
        keys = [key for key in keys if key in known]
        digest.update("".join(keys).encode())
        size += len(keys)
        run.renew()
        yield _WORKING
    return _Set(audio_ids, size, digest.hexdigest()[:16])


def _compare(
    run: Run, kind: str, reference: _Set, other: _Set
) -> Generator[Progress, None, tuple[Any, ...]]:
    """The fields of a `SetMeasure` from `reference_clips` on."""
    fits, samples = [], []
    for members in (reference, other):
        fit, sample = frechet.Gaussian(), list[Vector]()
        for keys in _keys(run.study, members.audio_ids):
            stored = features.get(run.study, kind, keys)
            if rows := [vector(stored[key]) for key in keys if key in stored]:
                fit.add(np.array(rows))
                sample += rows[: _MOST_SAMPLED - len(sample)]
            run.renew()
            yield _WORKING
        fits.append(fit)
        samples.append(np.array(sample))
    size, draws = min(len(samples[0]) // 2, len(samples[1])), []
    for draw in (
        frechet.at_same_size(samples[0], samples[1], size) if size >= frechet.FEWEST else ()
    ):
        draws.append(draw)
        yield _WORKING
    matched, floor = np.mean(draws, axis=0).tolist() if draws else (None, None)
    value = frechet.distance(*fits) if min(reference.size, other.size) >= frechet.FEWEST else None
    return reference.size, other.size, samples[0].shape[1], value, size, matched, floor
