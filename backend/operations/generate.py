"""Planning clips and making the missing ones."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from backend.generation import estimate
from backend.generation.estimate import Estimate
from backend.generation.place import Place
from backend.generation.recipe import Recipe, seeds_for
from backend.generation.run import Run, trial
from backend.generation.twins import Twins
from backend.operations import planning, spending
from backend.operations.job import Job, Outcome, Progress, counted
from workbench.errors import EarmarkError
from workbench.store import audio, clips, systems, thinning
from workbench.store.leases import holder, lease
from workbench.store.study import Study

Tell = Callable[[Estimate], object]


def work_of(system_key: str) -> str:
    return f"generating with this system ({system_key[:6]})"


def generate(
    path: Path,
    system: str,
    *,
    seeds: Sequence[int] | None = None,
    seconds: float | None = None,
    limit: int | None = None,
    checkpoint: str | None = None,
    settings: Mapping[str, str] | None = None,
    bank: Path | None = None,
    only: str | None = None,
    remedy: bool = False,
    devices: Sequence[str] = (),
    batch_size: int | None = None,
    scheduler: str | None = None,
    spend: spending.Spend | None = None,
    pay_again: bool = False,
    tell: Tell | None = None,
    estimate_only: bool = False,
    sample: Sequence[int] | None = None,
) -> Job:
    """`tell` is given the estimate once the trial has ended; `estimate_only` changes nothing.

    `sample` holds the families that `limit` and `only` gave when a queued run was asked for.
    """
    with Study(path) as study:
        yield Progress(f"Preparing {system}")
        recipe = Recipe.chosen(
            system,
            remedied=remedy,
            seconds=seconds,
            checkpoint=checkpoint,
            settings=settings,
            bank=bank,
        )
        seeds = seeds_for(recipe.entry, seeds)
        place = Place([devices] if isinstance(devices, str) else devices, batch_size, scheduler)
        place.check(recipe)
        sample = sample or planning.sample(study, limit, only)
        if not systems.find(study, recipe.key):
            place.require_installed(recipe)
        if estimate_only:
            return (yield from _estimate(study, recipe, place, sample, seeds, tell))
        drift = planning.drift_notices(study, sample, only) if limit else []
        outcome = yield from make(study, recipe, sample, seeds, place, spend, pay_again, tell)
    outcome.notices += drift
    return outcome


def make(
    study: Study,
    recipe: Recipe,
    sample: Sequence[int],
    seeds: Sequence[int],
    place: Place,
    spend: spending.Spend | None,
    pay_again: bool = False,
    tell: Tell | None = None,
    *,
    alone: bool = True,
) -> Job:
    """Plan the families of `sample`, and make what they lack. `alone` keeps other runs out."""
    with lease(study, work_of(recipe.key)) if alone else nullcontext(lambda: None) as renew:
        most = requests = None
        if Twins(study, recipe).expected:
            found = yield from planning.survey(study, recipe, sample, seeds)
            requests = found.requests
            if recipe.entry.paid:
                yield from spending.ask(recipe, requests, found.sent, spend, pay_again)
                most = found.missing  # prompts may have been added while the question stood
        system = planning.add_system(study, recipe)
        missing, made = yield from planning.plan_all(study, system, sample, seeds)
        try:
            run = Run(study, system, recipe, missing[:most], requests)
            outcome = yield from run.make(place, renew, tell, pay_again)
        except EarmarkError:
            # A model that never loaded leaves no trace, unless the plan is another run's too.
            shared = not alone and holder(study, work_of(recipe.key))
            if not (shared or systems.runs(study, system.id)):
                with suppress(EarmarkError):
                    clips.discard_unfinished(study, system.id)
            raise
        if made and (dropped := thinning.dropped_clips(study, system.id)):
            outcome.notices.append(
                f"The audio of {counted(dropped, 'clip')} of this system was dropped. "
                + audio.TO_GET_BACK
            )
    if system.label != recipe.name:
        outcome.notices.append(
            f"In this study, {recipe.spec.name} names the configuration that was generated first. "
            f"This one is called {system.label}."
        )
    if made:
        outcome.summary += f" Clips that were there already: {made:,}."
    return outcome


def resume(
    path: Path,
    label: str,
    *,
    devices: Sequence[str] = (),
    batch_size: int | None = None,
    scheduler: str | None = None,
    spend: spending.Spend | None = None,
    pay_again: bool = False,
    tell: Tell | None = None,
) -> Job:
    """Make all of a system's planned and failed clips."""
    with Study(path) as study:
        yield Progress(f"Preparing {label}")
        system = systems.named(study, label)
        recipe, place = Recipe.of(system), Place(devices, batch_size, scheduler)
        place.check(recipe)
        with lease(study, work_of(system.key)) as renew:
            missing, requests = clips.missing(study, system.id), None
            if Twins(study, recipe).expected:
                found = yield from planning.survey_planned(study, system, missing)
                requests = found.requests
                if recipe.entry.paid:
                    yield from spending.ask(recipe, requests, found.sent, spend, pay_again)
            run = Run(study, system, recipe, missing, requests)
            return (yield from run.make(place, renew, tell, pay_again))


def discard_unfinished(path: Path, label: str) -> Job:
    yield Progress("Discarding the plan")
    with Study(path) as study:
        system = systems.named(study, label)
        with lease(study, work_of(system.key)):
            dropped = clips.discard_unfinished(study, system.id)
    return Outcome(f"Took {counted(dropped, 'unfinished clip')} of {label} out of the plan.")


def _estimate(
    study: Study,
    recipe: Recipe,
    place: Place,
    sample: Sequence[int],
    seeds: Sequence[int],
    tell: Tell | None,
) -> Job:
    found = yield from planning.survey(study, recipe, sample, seeds)
    expected = estimate.guessed(study.path, recipe, found.requests - found.sent)
    if found.requests and not recipe.entry.paid:  # there a trial would cost money
        expected = yield from trial(study, recipe, place, found.first, expected)
    if tell:
        tell(expected)
    said = str(expected) if expected.clips or not found.missing else "There is nothing to ask for."
    for what, count in (
        ("are there already", found.made),
        ("will share the audio of the same request", found.missing - found.requests),
        ("may have been charged, and wait for --pay-again", found.sent),
    ):
        said += f" Clips that {what}: {count:,}." if count else ""
    return Outcome(said)
