"""Planning clips and making the missing ones."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from backend.audio.packing import pack_generated
from backend.models.client import GeneratorHost, Request
from backend.models.systems import SystemSpec, resolve
from backend.operations import planning
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from workbench.errors import EarmarkError
from workbench.store import clips, families, systems
from workbench.store.leases import lease
from workbench.store.study import Study

DEFAULT_SEEDS = (0, 1)  # the baselines need two
LARGEST_SEED = 2**32 - 1

_FAMILIES_PER_WRITE = 100


def parse_seeds(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if not words or not all(w.isascii() and w.isdigit() and int(w) <= LARGEST_SEED for w in words):
        raise EarmarkError(
            f"Seeds must be whole numbers from 0 to {LARGEST_SEED} with commas between, "
            f"such as 0,1, not {text!r}."
        )
    return tuple(dict.fromkeys(map(int, words)))


def generate(
    path: Path,
    system: str,
    *,
    seeds: Sequence[int] = DEFAULT_SEEDS,
    seconds: float | None = None,
    limit: int | None = None,
    checkpoint: str | None = None,
    settings: Mapping[str, str] | None = None,
    bank: Path | None = None,
    only: str | None = None,
) -> Job:
    seeds = parse_seeds(",".join(map(str, seeds)))
    if limit is not None and limit < 1:
        raise EarmarkError("The limit must be 1 or more.")
    with Study(path) as study:
        yield Progress(f"Preparing {system}")
        spec = resolve(system, seconds=seconds, checkpoint=checkpoint, settings=settings, bank=bank)
        sample = families.sample(study, limit, only)
        if only and not sample:
            raise EarmarkError(
                f"No prompts match {only!r}. Use captions, groups, or an id from the export's "
                "family column, and write the prompts first."
            )
        if not sample:
            raise EarmarkError(
                "This study has no prompts yet. Negate its captions, or add perturbation groups."
            )
        with lease(study, _work(planning.system_key(spec))) as renew:
            stored = planning.add_system(study, spec)
            planned: dict[int, bool] = {}
            for number, batch in enumerate(batches(sample, _FAMILIES_PER_WRITE)):
                yield Progress("Planning", number * _FAMILIES_PER_WRITE, len(sample), "families")
                planned.update(planning.plan(study, stored, batch, seeds))
            missing = [clip_id for clip_id, made in planned.items() if not made]
            outcome = yield from _make(study, stored, missing, renew)
    if stored.label != spec.name:
        outcome.notices.append(
            f"In this study, {spec.name} names the configuration that was generated first. "
            f"This one is called {stored.label}."
        )
    if len(planned) > len(missing):
        outcome.summary += f" Clips that were there already: {len(planned) - len(missing):,}."
    return outcome


def resume(path: Path, label: str) -> Job:
    """Make all of a system's planned and failed clips."""
    with Study(path) as study:
        system = systems.named(study, label)
        with lease(study, _work(system.key)) as renew:
            return (yield from _make(study, system, clips.missing(study, system.id), renew))


def discard_unfinished(path: Path, label: str) -> Job:
    yield Progress("Discarding the plan")
    with Study(path) as study:
        system = systems.named(study, label)
        with lease(study, _work(system.key)):
            dropped = clips.discard_unfinished(study, system.id)
    return Outcome(f"Took {counted(dropped, 'unfinished clip')} of {label} out of the plan.")


def _work(system_key: str) -> str:
    return f"generating with this system ({system_key[:6]})"


def _make(
    study: Study, system: systems.System, missing: Sequence[int], renew: Callable[[], None]
) -> Job:
    made = 0
    errors: Counter[str] = Counter()
    example: dict[str, str] = {}
    if missing:
        spec = SystemSpec.from_json(system.spec or "")
        with GeneratorHost(spec) as host:
            run_id = yield from _start(study, system, host)
            for number, batch in enumerate(batches(missing, spec.batch_size)):
                done = number * spec.batch_size
                progress = Progress(f"Generating with {system.label}", done, len(missing), "clips")
                yield progress
                todo = clips.still_missing(study, system.id, batch)
                requests = [Request(clip.text, clip.seed or 0, clip.scene) for clip in todo]
                results = yield from waiting(host.generate(requests), progress)
                packed = [pack_generated(r.sound) if r.sound else None for r in results]
                with study.writing():
                    for clip, result, audio in zip(todo, results, packed, strict=True):
                        if audio:
                            clips.fill(study, clip, audio, result.known, run_id)
                            made += 1
                        else:
                            clips.fail(study, clip, str(result.error))
                            errors[str(result.error)] += 1
                            example.setdefault(str(result.error), clip.text)
                renew()
    notices = [
        f"{counted(n, 'clip')} failed, such as “{example[reason]}”: {reason}"
        for reason, n in errors.most_common(5)
    ]
    return Outcome(f"Made {counted(made, 'clip')} with {system.title}.", notices, errors.total())


def _start(
    study: Study, system: systems.System, host: GeneratorHost
) -> Generator[Progress, None, int]:
    try:
        details = yield from waiting(host.start(), Progress(f"Loading {system.label}"))
    except EarmarkError:
        if not systems.runs(study, system.id):  # a model that never loaded leaves no trace
            with suppress(EarmarkError):
                clips.discard_unfinished(study, system.id)
        raise
    return systems.start_run(study, system.id, details)
