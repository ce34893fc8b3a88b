"""The coordinator: feeds a crew from the plan, and alone writes what comes back."""

import json
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice

from backend.generation import estimate
from backend.generation.backlog import Backlog
from backend.generation.crew import Crew, Report, Result
from backend.generation.estimate import Estimate
from backend.generation.place import Place
from backend.generation.recipe import Recipe
from backend.generation.twins import Twins
from backend.operations.job import Job, Outcome, Progress, batches, counted
from workbench.errors import EarmarkError
from workbench.store import clips, disk, systems, wishes
from workbench.store.clips import Clip
from workbench.store.study import Study

_BATCHES_PER_LANE = 4  # one each: waiting, with the model, being packed, and being stored
_CLIPS_PER_READ, _CLIPS_PER_WRITE = 64, 24
_MOST_FAILED_IN_A_ROW = 200  # more than one bad caption can explain
_QUICK_TRIAL_SECONDS = 5


class Run:
    def __init__(
        self,
        study: Study,
        system: systems.System,
        recipe: Recipe,
        missing: Sequence[int],
        requests: int | None = None,
    ) -> None:
        """`requests` is how many of the missing clips the model must make, if it is not all."""
        self._study, self._system, self._recipe = study, system, recipe
        self._missing, self._requests = missing, len(missing) if requests is None else requests
        self._twins = Twins(study, recipe)
        self._backlog = Backlog(self._planned(), self._wished, self._twins.sift)
        self._unstored: deque[Report] = deque()
        self._run_ids: dict[str, int] = {}
        self._last_wish = self._made = self._failed_in_a_row = 0
        self._errors: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def make(
        self,
        place: Place,
        renew: Callable[[], None],
        tell: Callable[[Estimate], object] | None = None,
        pay_again: bool = False,
    ) -> Job:
        """The first batch is the trial, whose estimate goes to `tell`."""
        if not self._missing:
            return self._outcome([])
        study = self._study
        guess = estimate.guessed(study.path, self._recipe, max(1, self._requests))
        clip_bytes, warm, tried = guess.size / guess.clips, False, False
        disk.require_room(study.path)
        yield from _connecting(place)
        crew = place.crew(self._backlog, self._recipe, study, pay_again)
        try:
            while not self._backlog.finished:
                done = self._made + self._errors.total()
                stage = crew.held_up or f"Generating with {self._system.label}"
                yield Progress(stage, done, max(done, len(self._missing)), "clips")
                self._backlog.refill(self._affordable(crew, clip_bytes))
                reports = crew.collect()
                self._unstored += self._twins.completed(reports)
                for report in reports:
                    if not tried and (found := estimate.from_trial(guess, report, crew.lanes)):
                        # A quick first batch is mostly warming up, so the second is timed.
                        slow = report.seconds > _QUICK_TRIAL_SECONDS
                        tried = warm or slow or done + len(report.results) >= guess.clips
                        clip_bytes, warm = found.size / found.clips, True
                        if tried and tell:
                            tell(found)
                self._store()
                self._stop_if_hopeless()
                renew()
        finally:
            self._unstored += self._twins.completed(crew.close())
            with suppress(EarmarkError):  # on a full disk, the first error is the one to show
                self._store()
        return self._outcome(crew.notices)

    def _planned(self) -> Iterator[Clip]:
        for batch in batches(self._missing, _CLIPS_PER_READ):
            yield from clips.still_missing(self._study, self._system.id, batch)

    def _wished(self) -> list[Clip]:
        new = wishes.since(self._study, self._system.id, self._last_wish)
        if not new:
            return []
        self._last_wish = new[0][0]
        wanted = [clip_id for _, clip_id in new]
        if self._recipe.entry.paid:  # nobody has agreed to pay for the others
            wanted = [clip_id for clip_id in wanted if clip_id in self._missing]
        return clips.still_missing(self._study, self._system.id, wanted)

    def _affordable(self, crew: Crew, clip_bytes: float) -> int:
        """How many clips may be under way. All of them must fit on the disk."""
        most = _BATCHES_PER_LANE * crew.lanes * crew.batch_size
        least = min(len(self._missing), max(self._backlog.unsettled, crew.batch_size))
        disk.require_room(self._study.path, int(least * clip_bytes))
        return min(most, max(crew.batch_size, int(disk.room(self._study.path) / clip_bytes / 2)))

    def _store(self) -> None:
        """Batches that are waiting share a flush to the disk, but a rater must not wait long."""
        while self._unstored:
            sizes = accumulate(len(report.results) for report in self._unstored)
            count = max(1, sum(size <= _CLIPS_PER_WRITE for size in sizes))
            reports = list(islice(self._unstored, count))
            run_ids = [self._run_id(report.details) for report in reports]
            with self._study.writing():
                for report, run_id in zip(reports, run_ids, strict=True):
                    for result in report.results:
                        self._write(result, run_id)
            for _ in reports:
                for result in self._unstored.popleft().results:
                    self._count(result)

    def _write(self, result: Result, run_id: int) -> None:
        if result.audio:
            known = result.known and not self._recipe.remedied  # it need not match the truth
            clips.fill(self._study, result.clip, result.audio, known, run_id)
        else:
            clips.fail(self._study, result.clip, str(result.error))

    def _run_id(self, details: dict[str, str]) -> int:
        key = json.dumps(details, sort_keys=True)
        if key not in self._run_ids:
            self._run_ids[key] = systems.start_run(self._study, self._system.id, details)
        return self._run_ids[key]

    def _count(self, result: Result) -> None:
        self._backlog.settle(result.clip)
        if result.audio:
            self._made, self._failed_in_a_row = self._made + 1, 0
            return
        self._failed_in_a_row += result.clip.error is None
        self._errors[str(result.error)] += 1
        self._examples.setdefault(str(result.error), result.clip.text)

    def _stop_if_hopeless(self) -> None:
        if self._failed_in_a_row >= _MOST_FAILED_IN_A_ROW:
            raise EarmarkError(
                f"{self._failed_in_a_row:,} clips in a row failed, so Earmark stopped. Finished "
                f"work is saved. The commonest reason: {self._errors.most_common(1)[0][0]}"
            )

    def _outcome(self, notices: list[str]) -> Outcome:
        notices = notices + [
            f"{counted(n, 'clip')} failed, such as “{self._examples[reason]}”: {reason}"
            for reason, n in self._errors.most_common(5)
        ]
        summary = f"Made {counted(self._made, 'clip')} with {self._system.title}."
        return Outcome(summary, notices, self._errors.total())


def _connecting(place: Place) -> list[Progress]:
    return [Progress("Connecting to the cluster")] * (place.scheduler is not None)


def trial(
    study: Study, recipe: Recipe, place: Place, some: Sequence[Clip], guess: Estimate
) -> Generator[Progress, None, Estimate]:
    """Time a batch of `some` clips, and keep none. A quick one is done twice, to warm up."""
    backlog = Backlog(iter(some))
    yield from _connecting(place)
    crew = place.crew(backlog, recipe, study)
    found: list[Estimate] = []
    error = None
    try:
        while not backlog.finished and len(found) < 2:
            yield Progress(crew.held_up or f"Timing {recipe.name}")
            backlog.refill(2 * crew.batch_size)
            for report in crew.collect():
                for result in report.results:
                    backlog.settle(result.clip)
                    error = result.error or error
                if timed := estimate.from_trial(guess, report, crew.lanes):
                    if report.seconds > _QUICK_TRIAL_SECONDS:
                        return timed
                    found.append(timed)
    finally:
        crew.close()
    if not found:
        raise EarmarkError(f"The trial made no clip, so there is no estimate. {error}")
    return max(reversed(found), key=lambda timed: timed.trial)
