"""The metrics that need no model: each clip is analysed once, then its pairs are compared."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache, partial

from backend.metrics import cutting, features, tasks
from backend.metrics.filters import RATE
from backend.metrics.workers import Tasks, Workers
from backend.operations.job import Progress
from backend.operations.measuring.run import Meter, Run, content_key, portions
from workbench.errors import EarmarkError
from workbench.results.metric import CLIP, PAIR, Metric
from workbench.store import audio, clip_measures, measures
from workbench.store import features as cached
from workbench.store.clip_measures import Row
from workbench.store.study import Study

_CLIP_SECONDS_PER_TASK, _PAIR_SECONDS_PER_TASK = 64, 330
_LEAST_SECONDS = 1  # that a shorter clip counts as
_ANALYSIS_SHARE = 0.8  # of a round's time

Pair = tuple[int, int]


def stage(run: Run, workers: Workers, metrics: Sequence[Metric]) -> Iterator[Progress]:
    of_pairs, of_clips = run.ids(metrics, PAIR), run.ids(metrics, CLIP)

    def left(family_id: int) -> tuple[int, int]:
        pairs = measures.unmeasured(run.study, [family_id], list(of_pairs.values()))
        return len(pairs), len(_missing_clips(run.study, [family_id], of_clips))

    meter = Meter(run, "Measuring")
    yield from meter.survey(left)
    for families in meter.rounds():
        with closing(_Round(run, families, of_pairs, of_clips).work(workers)) as shares:
            yield from map(meter.at, shares)


def _missing_clips(
    study: Study, families: Sequence[int], ids: Mapping[str, int]
) -> dict[int, list[str]]:
    """The names of the metrics that each audio lacks."""
    every = (i for family in families if ids for i in clip_measures.audio_of_family(study, family))
    names = {metric_id: name for name, metric_id in ids.items()}
    wanted = [(i, metric_id, "") for i in dict.fromkeys(every) for metric_id in names]
    found: dict[int, list[str]] = {}
    for audio_id, metric_id, _ in clip_measures.lacking(study, wanted):
        found.setdefault(audio_id, []).append(names[metric_id])
    return found


class _Round:
    def __init__(
        self,
        run: Run,
        families: Sequence[int],
        of_pairs: Mapping[str, int],
        of_clips: Mapping[str, int],
    ) -> None:
        self._run, self._study = run, run.study
        self._of_pairs, self._of_clips = of_pairs, of_clips
        self._facts = cache(partial(audio.facts, run.study))
        self._names = _missing_clips(run.study, families, of_clips)
        self._cuts = {  # each pair is cut to its shorter clip
            pair: min(map(self._length, pair))
            for pair in measures.unmeasured(run.study, families, list(of_pairs.values()))
        }
        needed = {self._key(i, cut): (i, cut) for pair, cut in self._cuts.items() for i in pair}
        self._known = cached.known(run.study, cached.SPECTRAL, needed)
        self._lengths: dict[int, list[int]] = defaultdict(list)
        for key, (audio_id, cut) in needed.items():
            if key not in self._known:
                self._lengths[audio_id].append(cut)
        self._errors: dict[int, str] = {}

    def _length(self, audio_id: int) -> int:
        facts = self._facts(audio_id)
        return features.resampled_length(facts.frames, facts.rate)

    def _key(self, audio_id: int, length: int) -> str:
        return f"{content_key(self._facts(audio_id))}/{length}"

    def work(self, workers: Workers) -> Generator[float, None, None]:
        """Yields the share that is done."""
        clips, done = list(self._lengths | self._names), 0
        with closing(workers.map(tasks.analyse, self._clip_tasks(clips))) as results:
            for result in results:
                if result:
                    failed = tasks.Analysis({}, {}, result.error)
                    self._store_clips(result.tag, result.value or [failed] * len(result.tag))
                    done += len(result.tag)
                yield _ANALYSIS_SHARE * done / len(clips)
        pairs, done = self._ready_pairs(), 0
        with closing(workers.map(tasks.compare, self._pair_tasks(pairs))) as results:
            for result in results:
                if result:
                    values = result.value or [{}] * len(result.tag)
                    self._store_pairs(result.tag, values, result.error)
                    done += len(result.tag)
                yield _ANALYSIS_SHARE + (1 - _ANALYSIS_SHARE) * done / len(pairs)

    def _clip_tasks(self, clips: Sequence[int]) -> Tasks:
        def seconds(audio_id: int) -> float:
            cuts = len(self._lengths.get(audio_id, [0]))
            return max(_LEAST_SECONDS, self._length(audio_id) / RATE) * cuts

        for portion in portions(clips, seconds, _CLIP_SECONDS_PER_TASK):
            requests = {}
            for audio_id in portion:
                wanted = self._lengths.get(audio_id, []), self._names.get(audio_id, [])
                try:
                    requests[audio_id] = tasks.Request(audio.get(self._study, audio_id), *wanted)
                except audio.Dropped:
                    self._run.dropped.update(["clip"] if audio_id in self._names else [])
                except EarmarkError as error:
                    self._store_clips([audio_id], [tasks.Analysis({}, {}, str(error))])
            if requests:
                yield list(requests), (list(requests.values()),)

    def _store_clips(self, audio_ids: Sequence[int], analyses: Sequence[tasks.Analysis]) -> None:
        made: dict[str, bytes] = {}
        rows = []
        for audio_id, (by_length, values, error) in zip(audio_ids, analyses, strict=True):
            made |= {self._key(audio_id, length): data for length, data in by_length.items()}
            names = self._names.get(audio_id, [])
            rows += [
                Row(audio_id, self._of_clips[n], "", values.get(n), None if n in values else error)
                for n in names
            ]
            if error:
                self._errors[audio_id] = error
            if names:
                self._run.count("clip", True, error if names - values.keys() else None)
        with self._study.writing():
            cached.put(self._study, cached.SPECTRAL, made)
            clip_measures.add(self._study, rows)
        self._known.update(made)

    def _ready_pairs(self) -> list[Pair]:
        """Those with features on both sides. The others are recorded as failed, or as dropped."""
        ready, failed = [], defaultdict(list)
        for pair, cut in self._cuts.items():
            lacking = [i for i in pair if self._key(i, cut) not in self._known]
            if not lacking:
                ready.append(pair)
            elif errors := [self._errors[i] for i in lacking if i in self._errors]:
                failed[errors[0]].append(pair)
            else:
                self._run.dropped["pair"] += 1
        for error, pairs in failed.items():
            self._store_pairs(pairs, [{}] * len(pairs), error)
        return ready

    def _pair_tasks(self, pairs: Sequence[Pair]) -> Tasks:
        def seconds(pair: Pair) -> float:
            return max(_LEAST_SECONDS, self._cuts[pair] / RATE)

        for portion in portions(pairs, seconds, _PAIR_SECONDS_PER_TASK):
            keys = [tuple(self._key(i, self._cuts[pair]) for i in pair) for pair in portion]
            known = cached.get(self._study, cached.SPECTRAL, {key for both in keys for key in both})
            yield portion, (keys, known, list(self._of_pairs))

    def _store_pairs(
        self, pairs: Sequence[Pair], values: Sequence[Mapping[str, float]], error: str | None
    ) -> None:
        measures.add(
            self._study,
            [
                (*pair, metric_id, found.get(name), error)
                for pair, found in zip(pairs, values, strict=True)
                for name, metric_id in self._of_pairs.items()
            ],
        )
        for pair in pairs:
            self._run.count("pair", True, error)
            if not error and cutting.leaves_little(*(self._length(i) / RATE for i in pair)):
                self._run.much_cut += 1
