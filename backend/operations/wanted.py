"""What the user is about to hear goes first."""

import time
from collections.abc import Sequence
from pathlib import Path

from backend.generation.recipe import SCRATCH, Recipe, seeds_for
from backend.operations.free_prompts import free_family
from backend.operations.job import Job, Outcome, Progress, counted
from backend.operations.spending import Spend
from workbench.errors import EarmarkError
from workbench.store import clips, leases, rejections, systems, wishes
from workbench.store.study import Study
from workbench.tables.cells import clean_text

_POLL_SECONDS = 0.1


def want(study: Study, family_id: int, system_id: int | None = None) -> int:
    """Move a family's waiting clips to the front of any run, now or later, in any process."""
    waiting = [clip.key for clip in _unmade(study, family_id, system_id) if clip.error is None]
    if waiting:
        wishes.add(study, waiting)
    return len(waiting)


def add_scratch(study: Study, text: str) -> int:
    """Add a typed prompt as a family of its own, and return the family's id."""
    if not (text := clean_text(text)):
        raise EarmarkError("The prompt is empty. Type what should be heard.")
    return free_family(study, text, SCRATCH)


def generate_family(
    path: Path,
    family_id: int,
    system: str,
    *,
    seeds: Sequence[int] | None = None,
    spend: Spend | None = None,
) -> Job:
    """Make one family now. `system` is a label in the study, or else a name in the catalogue."""
    from backend.generation.place import Place
    from backend.operations import generate, planning

    with Study(path) as study:
        yield Progress(f"Preparing {system}")
        stored = next((each for each in systems.every(study) if each.label == system), None)
        recipe = Recipe.of(stored) if stored else Recipe.chosen(system)
        stored = stored or systems.find(study, recipe.key)
        if stored and seeds is None:
            seeds = systems.seeds(study, stored.id) or None
        seeds = seeds_for(recipe.entry, seeds)
        work = generate.work_of(recipe.key)
        # A run has the model loaded, and a second copy might not fit beside it.
        if stored and leases.holder(study, work) and not recipe.entry.paid:
            planning.plan(study, stored, [family_id], seeds)
            unmade = [clip for clip in _unmade(study, family_id, stored.id) if clip.seed in seeds]
            keys = [clip.key for clip in unmade]
            with study.writing():
                wishes.retry(study, keys)
                wishes.add(study, keys)
            while True:
                running = leases.holder(study, work)
                left = [clip for clip in _unmade(study, family_id, stored.id) if clip.key in keys]
                errors = [clip.error for clip in left if clip.error]
                made = len(keys) - len(left)
                if len(errors) == len(left):
                    summary = f"Made {counted(made, 'clip')} with {stored.title}."
                    return Outcome(summary, list(dict.fromkeys(errors)), len(errors))
                if not running:
                    break
                yield Progress(f"Next in the run of {stored.label}", made, len(keys), "clips")
                time.sleep(_POLL_SECONDS)
        return (
            yield from generate.make(study, recipe, [family_id], seeds, Place(), spend, alone=False)
        )


def _unmade(study: Study, family_id: int, system_id: int | None) -> list[clips.Clip]:
    """Seed by seed, since the listener compares the clips of one seed."""
    rejected = rejections.of_families(study, [family_id])
    unmade = {
        placed.clip.key: placed.clip
        for placed in clips.of_family(study, family_id)
        if placed.clip.audio_id is None
        and system_id in (None, placed.system_id)
        and placed.prompt_id not in rejected
    }
    return sorted(unmade.values(), key=lambda clip: clip.seed or 0)
