"""Pairing clips and computing the missing measures."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from backend.audio.decode import decode_file
from backend.cluster.pool import TICK, Cluster
from backend.metrics import cutting, spectral
from backend.metrics.choice import Choice
from backend.metrics.workers import Threads, Workers
from backend.operations import text_measures
from backend.operations.job import Job, Outcome, Progress, counted
from backend.operations.measuring import embeddings, encoders, plan, readiness, spectra
from backend.operations.measuring.run import Run, amount
from workbench.errors import EarmarkError
from workbench.results.metric import TEXTS, Metric
from workbench.results.metrics import choose
from workbench.store import clips, freshness
from workbench.store.leases import lease
from workbench.store.study import Study


def compare(a: Path, b: Path, tell: Callable[[str], object] = lambda _: None) -> dict[str, float]:
    first, second = decode_file(a), decode_file(b)
    values = spectral.distances(first, second)
    if cutting.leaves_little(first.seconds, second.seconds):
        tell(f"The files last {first.seconds:.4g} s and {second.seconds:.4g} s: {cutting.CAUTION}")
    return values


def measure(
    path: Path,
    *,
    names: Sequence[str] = (),
    models: Sequence[str] = (),
    device: str = "auto",
    scheduler: str | None = None,
) -> Job:
    """The named metrics, or all whose models are installed. A model is NAME or NAME=PATH."""
    chosen, choice = choose(names), Choice(tuple(models), device, scheduler)
    readiness.check(chosen, choice)
    with Study(path) as study, lease(study, "measuring") as renew, ExitStack() as stack:
        cluster = None
        if scheduler:
            yield Progress("Connecting to the cluster")
            cluster = stack.enter_context(Cluster(scheduler))
            while not cluster.has_room():
                yield Progress("Waiting for a worker")
                time.sleep(TICK)
                renew()
        uses, lacks = yield from readiness.find(study, cluster, chosen, choice)
        if names and lacks:
            raise EarmarkError(" ".join(dict.fromkeys(lacks.values())))
        ready = [metric for metric in chosen if metric.name not in lacks]
        texts = [metric for metric in ready if metric.takes == TEXTS]
        run = Run(study, freshness.changes(study), clips.families_with_audio(study), renew)
        if not (run.families or (names and texts == ready)):
            raise EarmarkError("This study has no clips to compare. Generate some audio first.")
        paired = yield from plan.pair(run)
        freshness.note_paired(study, run.changes)
        said = yield from _audio(run, ready, uses, choice, cluster)
        outcome = Outcome("", run.report(), run.errors.total())
        if texts:
            scored = yield from text_measures.stage(study, texts, choice, cluster, renew)
            said.append(scored.summary)
            outcome.notices += scored.notices
            outcome.failed += scored.failed
    outcome.summary = " ".join([*said, f"The study has {counted(paired, 'pair')} of clips."])
    outcome.notices += readiness.left_out(lacks)
    return outcome


def _audio(
    run: Run,
    ready: Sequence[Metric],
    uses: Sequence[encoders.Use],
    choice: Choice,
    cluster: Workers | None,
) -> Generator[Progress, None, list[str]]:
    """Returns a sentence on each stage."""
    said = []
    if plain := [metric for metric in ready if not metric.needs]:
        said.append((yield from _told(run, spectra.stage(run, cluster or Threads(), plain), plain)))
    if any(metric.name == "clap_presence" for metric in ready):
        yield from plan.find_floors(run)
    for use in uses:
        try:
            steps = embeddings.stage(run, use, choice, cluster)
            said.append((yield from _told(run, steps, use.metrics, f" with {use.identity}")))
        except embeddings.NotLoaded as error:  # one broken model does not hold back the others
            run.errors["model", str(error)] += 1
    return said


def _told(
    run: Run, stage: Iterator[Progress], metrics: Sequence[Metric], model: str = ""
) -> Generator[Progress, None, str]:
    run.done = Counter()
    yield from stage
    parts = [f"{counted(run.done['pair'], 'new pair')} of audio"]
    parts += [amount(run.done[unit], unit) for unit in ("clip", "set") if run.done[unit]]
    done = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return f"Measured {done} under {counted(len(metrics), 'metric')}{model}."
