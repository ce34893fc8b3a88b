"""Pairing clips and computing the missing measures."""

import importlib
import math
import os
import threading
from collections import Counter, deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from backend.audio.decode import decode_file
from backend.audio.packing import unpack
from backend.operations.job import Job, Outcome, Progress, batches, counted
from workbench.errors import EarmarkError
from workbench.results import metrics
from workbench.results.pairing import Pairer
from workbench.store import audio, clips, families, freshness, measures, prompts
from workbench.store.leases import lease
from workbench.store.study import Study

_PAIRS_PER_TASK = 256
_MOST_THREADS = 8


class _Measured(NamedTuple):
    pair: tuple[int, int]
    values: dict[str, float]
    error: str | None


def compare(a: Path, b: Path) -> dict[str, float]:
    first, second = decode_file(a), decode_file(b)
    from backend.metrics import spectral

    values = spectral.evaluate(
        spectral.Prepared(first), spectral.Prepared(second), [m.name for m in metrics.SPECTRAL]
    )
    _require_finite(values)
    return values


def _require_finite(values: Mapping[str, float]) -> None:
    if not all(map(math.isfinite, values.values())):
        raise EarmarkError("The samples are too large to measure. Scale the audio to about ±1.")


def measure(path: Path, *, names: Sequence[str] = ()) -> Job:
    chosen = [m for m in metrics.choose(names) if m in metrics.SPECTRAL]
    with Study(path) as study, lease(study, "measuring") as renew:
        changes, order = freshness.changes(study), clips.families_with_audio(study)
        paired = yield from _pair(study, order)
        if not paired:
            raise EarmarkError("This study has no clips to compare. Generate some audio first.")
        freshness.note_paired(study, changes)
        ids = {m.name: measures.metric_id(study, m.name, m.version) for m in chosen}
        tasks: list[Sequence[tuple[int, int]]] = []
        seen: set[tuple[int, int]] = set()
        for family_id in order:
            pairs = measures.unmeasured(study, family_id, list(ids.values()))
            tasks += batches([pair for pair in pairs if pair not in seen], _PAIRS_PER_TASK)
            seen.update(pairs)
        errors = (yield from _compute(study, tasks, ids, renew)) if tasks else Counter()
    summary = (
        f"Measured {counted(len(seen) - errors.total(), 'new pair')} of audio under "
        f"{counted(len(chosen), 'metric')}. The study has {counted(paired, 'pair')} of clips."
    )
    notices = [f"{counted(n, 'pair')} failed: {reason}" for reason, n in errors.most_common(5)]
    return Outcome(summary, notices, errors.total())


def _pair(study: Study, order: Sequence[int]) -> Generator[Progress, None, int]:
    pairer, paired = Pairer(families.clusters(study)), 0
    for done, family_id in enumerate(order):
        yield Progress("Pairing clips", done, len(order), "families")
        with study.snapshot():
            pairs = pairer.pairs(
                families.get(study, family_id),
                prompts.of_family(study, family_id),
                clips.of_family(study, family_id),
                clips.original(study, family_id),
            )
        measures.set_pairs(study, family_id, pairs)
        paired += len(pairs)
    return paired


def _compute(
    study: Study,
    tasks: Sequence[Sequence[tuple[int, int]]],
    ids: Mapping[str, int],
    renew: Callable[[], None],
) -> Generator[Progress, None, Counter[str]]:
    yield Progress("Loading librosa, which takes up to a minute the first time")
    importlib.import_module("librosa.core.spectrum")

    errors: Counter[str] = Counter()
    total, done = sum(map(len, tasks)), 0
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    queued, stop = deque(tasks), threading.Event()
    running: deque[Future[list[_Measured]]] = deque()
    # On one BLAS thread each, this is twice as fast and rounds alike on any number of cores.
    with threadpool_limits(1), ThreadPoolExecutor(threads, "measure") as pool:
        try:
            while queued or running:
                while queued and len(running) <= threads:
                    pairs = queued.popleft()
                    packed = {i: audio.get(study, i) for i in {i for pair in pairs for i in pair}}
                    running.append(pool.submit(_measure_pairs, pairs, packed, list(ids), stop))
                yield Progress("Measuring", done, total, "pairs")
                if wait([running[0]], timeout=0.2).done:
                    results = running.popleft().result()
                    measures.add(
                        study,
                        [
                            (*pair, metric_id, values.get(name), error)
                            for pair, values, error in results
                            for name, metric_id in ids.items()
                        ],
                    )
                    errors.update(result.error for result in results if result.error)
                    done += len(results)
                renew()
        finally:
            stop.set()
    return errors


def _measure_pairs(
    pairs: Sequence[tuple[int, int]],
    packed: Mapping[int, audio.PackedAudio],
    names: Sequence[str],
    stop: threading.Event,
) -> list[_Measured]:
    from backend.metrics import spectral

    @cache
    def prepared(audio_id: int) -> spectral.Prepared:
        return spectral.Prepared(unpack(packed[audio_id]))

    results = []
    for a, b in pairs:
        if stop.is_set():
            break
        try:
            values = spectral.evaluate(prepared(a), prepared(b), names)
            _require_finite(values)
            results.append(_Measured((a, b), values, None))
        except Exception as error:  # one bad clip fails alone, with its reason stored
            results.append(_Measured((a, b), {}, str(error) or type(error).__name__))
    return results
