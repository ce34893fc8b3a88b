"""The metrics of an audio encoder: each clip and text is embedded once, and cached by content."""

import hashlib
import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple, TypeVar

import numpy as np

from backend.metrics.choice import Choice
from backend.metrics.embedding import ROLE, Embedded, Encoder, RemoteEncoder, vector
from backend.metrics.workers import Tasks, Threads, Workers
from backend.models.install import identify
from backend.operations.job import Progress, batches
from backend.operations.measuring import fad
from backend.operations.measuring.encoders import Use, ask
from backend.operations.measuring.run import Meter, Run, content_key, portions
from workbench.errors import EarmarkError
from workbench.results.metric import CLIP_TEXT, PAIR, SET
from workbench.store import audio, clip_measures, families, features, floors, measures
from workbench.store.clip_measures import Row

_VERSION = 1  # raise it with any change to how clips are embedded
_TEXTS_AT_ONCE, _ROWS_AT_ONCE = 64, 2000
_USUAL_SECONDS = 10.5  # of a clip, which a model's batch size is meant for
_THREADS_PER_DEVICE = 3  # one feeds the model while the others decode


T = TypeVar("T", int, str)


class NotLoaded(EarmarkError):
    """The model is installed, but does not start."""


class _Missing(NamedTuple):
    pairs: list[tuple[int, int]]
    scores: list[tuple[int, int, str]]  # audio id, metric id, text
    clips: list[int]  # all the audio that those need, and that sets need


def stage(run: Run, use: Use, choice: Choice, cluster: Workers | None) -> Iterator[Progress]:
    with ExitStack() as stack:
        encoder: Encoder | RemoteEncoder
        if cluster:
            encoder, workers = RemoteEncoder(use.name, use.identity, choice.device), cluster
        else:
            encoder = stack.enter_context(closing(Encoder(use.name, choice.device)))
            workers = Threads(_THREADS_PER_DEVICE * encoder.devices)
        work = _Work(run, use, encoder, workers)
        meter = Meter(run, f"Measuring with {use.model.title}")
        yield from meter.survey(work.left)
        for some in meter.rounds():
            yield from work.round(some, meter)
    for metric_id in run.ids(use.metrics, SET, use.identity).values():
        yield from fad.stage(run, metric_id, use.identity, work.kind)


class _Work:
    def __init__(
        self, run: Run, use: Use, encoder: Encoder | RemoteEncoder, workers: Workers
    ) -> None:
        self.kind = f"embedding/{_VERSION}/{use.identity}"
        self._run, self._study, self._use = run, run.study, use
        self._encoder, self._workers, self._loaded = encoder, workers, False
        self._of_pairs = run.ids(use.metrics, PAIR, use.identity)
        self._of_texts = run.ids(use.metrics, CLIP_TEXT, use.identity)
        self._for_sets = any(metric.takes == SET for metric in use.metrics)
        self._facts = cache(partial(audio.facts, run.study))
        self._errors: dict[str, str] = {}  # by key, in this round

    def _key(self, item: int | str) -> str:
        """Of an audio id or a text."""
        if isinstance(item, str):
            return "text/" + hashlib.sha256(item.encode()).hexdigest()
        return content_key(self._facts(item))

    def _unknown(self, items: Iterable[T]) -> list[T]:
        by_key = {self._key(item): item for item in items}
        known = features.known(self._study, self.kind, by_key)
        return [item for key, item in by_key.items() if key not in known]

    def _scores(self, family_id: int) -> Iterator[tuple[int, int, str]]:
        own = clip_measures.prompts_of_family(self._study, family_id)
        if metric_id := self._of_texts.get("clap_score"):
            yield from ((audio_id, metric_id, text) for audio_id, text in own)
        if metric_id := self._of_texts.get("clap_presence"):
            phrases = families.get(self._study, family_id).phrases
            yield from ((audio_id, metric_id, phrase) for audio_id, _ in own for phrase in phrases)
            lacking = floors.audio_of_family(self._study, family_id)
            yield from ((audio_id, metric_id, phrase) for audio_id, phrase in lacking)

    def _missing(self, some: Sequence[int]) -> _Missing:
        study = self._study
        self._facts.cache_clear()
        pairs = measures.unmeasured(study, some, list(self._of_pairs.values()))
        scores = dict.fromkeys(row for f in some if self._of_texts for row in self._scores(f))
        lacking = clip_measures.lacking(study, scores)
        clips = [i for pair in pairs for i in pair] + [row[0] for row in lacking]
        if self._for_sets:
            clips += self._unknown(i for f in some for i in clip_measures.audio_of_family(study, f))
        return _Missing(pairs, lacking, list(dict.fromkeys(clips)))

    def left(self, family_id: int) -> tuple[int, int]:
        return 0, len(self._missing([family_id]).clips)

    def round(self, some: Sequence[int], meter: Meter) -> Iterator[Progress]:
        missing, done = self._missing(some), 0
        clips = self._unknown(missing.clips)
        texts = self._unknown(text for _, _, text in missing.scores)
        self._errors.clear()
        for function, tasks in (
            (self._encoder.clips, self._clip_tasks(clips)),
            (self._encoder.texts, ((t, (t,)) for t in batches(texts, _TEXTS_AT_ONCE))),
        ):
            with closing(self._workers.map(function, (yield from self._started(tasks)))) as results:
                for result in results:
                    if result:
                        self._store(result.tag, result.value or [result.error] * len(result.tag))
                        done += len(result.tag)
                    yield meter.at(done / max(1, len(clips) + len(texts)))
        for pairs in batches(missing.pairs, _ROWS_AT_ONCE):
            self._store_pairs(pairs)
            yield meter.at(1)
        for scores in batches(missing.scores, _ROWS_AT_ONCE):
            self._store_scores(scores)
            yield meter.at(1)
        self._count_clips({row[0] for row in missing.scores} | {*clips})

    def _started(self, tasks: Tasks) -> Generator[Progress, None, Tasks]:
        """Load the model if there is a task for it. A failure to load is no clip's fault."""
        rest = iter(tasks)
        first = list(islice(rest, 1))
        if first and not self._loaded:
            yield from self._load()
            self._loaded = True
        return chain(first, rest)

    def _load(self) -> Iterator[Progress]:
        use, title = self._use, f"Loading {self._use.model.title}"
        if error := (yield from ask(self._workers, self._encoder.load, stage=title)).error:
            raise NotLoaded(error)
        # Earlier stages can take hours, in which a training may have saved over its checkpoint.
        found = yield from ask(self._workers, identify, use.name, ROLE, stage=title)
        if found.value != use.identity:
            raise NotLoaded(f"The weights of {use.name} changed during this run. Measure again.")

    def _clip_tasks(self, clips: Sequence[int]) -> Tasks:
        def seconds(audio_id: int) -> float:
            facts = self._facts(audio_id)
            return max(_USUAL_SECONDS / 2, facts.frames / facts.rate)

        for portion in portions(clips, seconds, self._use.model.batch_size * _USUAL_SECONDS):
            packed = {}
            for audio_id in portion:
                try:
                    packed[audio_id] = audio.get(self._study, audio_id)
                except audio.Dropped:
                    continue
                except EarmarkError as error:
                    self._store([audio_id], [str(error)])
            if packed:
                yield list(packed), (list(packed.values()),)

    def _store(self, items: Sequence[int | str], embedded: Sequence[Embedded]) -> None:
        found = dict(zip(map(self._key, items), embedded, strict=True))
        self._errors |= {key: text for key, text in found.items() if isinstance(text, str)}
        vectors = {key: data for key, data in found.items() if isinstance(data, bytes)}
        features.put(self._study, self.kind, vectors)

    def _cosines(
        self, pairs: Sequence[tuple[int, int | str]]
    ) -> Iterator[tuple[float | None, str | None]]:
        """(cosine, error) of each. Neither is there if audio was dropped before it was embedded."""
        keys = [(self._key(a), self._key(b)) for a, b in pairs]
        stored = features.get(self._study, self.kind, {key for both in keys for key in both})
        units = {key: vector(data).astype(float) for key, data in stored.items()}
        units = {key: row / np.sqrt(np.square(row).sum()) for key, row in units.items()}
        for a, b in keys:
            if a in units and b in units:  # this form gives exactly 1 for a clip and itself
                yield float(1 - np.square(units[a] - units[b]).sum() / 2), None
            else:
                yield None, self._errors.get(a) or self._errors.get(b)

    def _store_pairs(self, pairs: Sequence[tuple[int, int]]) -> None:
        rows = []
        for pair, (cosine, error) in zip(pairs, self._cosines(pairs), strict=True):
            self._run.count("pair", cosine is not None, error)
            if cosine is not None or error:
                apart = None if cosine is None else math.sqrt(2 - 2 * cosine)
                for name, metric_id in self._of_pairs.items():
                    rows.append((*pair, metric_id, apart if name == "clap_l2" else cosine, error))
        measures.add(self._study, rows)

    def _store_scores(self, scores: Sequence[tuple[int, int, str]]) -> None:
        rows = []
        cosines = self._cosines([(audio_id, text) for audio_id, _, text in scores])
        for score, (cosine, error) in zip(scores, cosines, strict=True):
            if cosine is not None or error:
                rows.append(Row(*score, cosine, error))
            if error:
                self._errors.setdefault(self._key(score[0]), error)
        clip_measures.add(self._study, rows)

    def _count_clips(self, clips: set[int]) -> None:
        unknown = set(self._unknown(clips))
        for audio_id in clips:
            error = self._errors.get(self._key(audio_id))
            self._run.count("clip", not error and audio_id not in unknown, error)
