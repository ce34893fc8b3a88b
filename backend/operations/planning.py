"""Putting a system and its clips into the plan."""

from array import array
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from backend.generation.recipe import Recipe, system_key
from backend.generation.twins import Twins
from backend.operations.job import Progress, batches, counted
from workbench.errors import EarmarkError
from workbench.store import clips, families, payments, prompts, rejections, systems
from workbench.store.study import Study

_FAMILIES_PER_WRITE = 100
_TRIAL_CLIPS = 256
_CLIPS_PER_READ = 1000


class Survey(NamedTuple):
    """What planning would find. Clips that prompts share are counted once."""

    made: int
    missing: int
    requests: int  # what the model must make: fewer, if some are the same to it
    sent: int  # of those, the ones that a paid request went out for
    first: list[clips.Clip]  # a clip of each of the first few


def sample(study: Study, limit: int | None, only: str | None) -> list[int]:
    if limit is not None and limit < 1:
        raise EarmarkError("The limit must be 1 or more.")
    found = families.sample(study, limit, only)
    if only and not found:
        raise EarmarkError(
            f"No prompts match {only!r}. Use captions, groups, or an id from the export's "
            "family column, and write the prompts first."
        )
    if not found:
        raise EarmarkError(
            "This study has no prompts yet. Negate its captions, or add perturbation groups."
        )
    return found


def drift_notices(study: Study, family_ids: Sequence[int], only: str | None) -> list[str]:
    """New prompts take their places in the shuffled order, and push others out of a sample."""
    taken, notices = set(family_ids), []
    for system in systems.generators(study):
        own = families.planned_for(study, system.id, only, len(taken) + 1)
        if len(own) <= len(taken) and (left := len(set(own) - taken)):
            notices.append(
                f"This sample lacks {counted(left, 'family', 'families')} that {system.label} has. "
                "Prompts that are added change which families come first. To compare systems on "
                "the same prompts, give each the same sample again."
            )
    return notices


def add_system(study: Study, recipe: Recipe) -> systems.System:
    """A model's first configuration has its bare name; later ones say how they differ."""
    spec, plain = recipe.spec, system_key(recipe.spec)
    parts = [f"{key}={value}" for key, value in sorted(spec.changed.items())]
    if spec.folder:
        parts.append(Path(spec.folder).name)
    stems = [spec.name, f"{spec.name}[{','.join(parts) or 'defaults'}]", f"{spec.name}@{plain[:6]}"]
    nature = systems.CUSTOM if spec.custom_checkpoint else systems.MODEL
    nature = systems.CONTROL if spec.is_control else nature
    with study.writing():
        # A system and its remedied twin share a stem, whichever comes first.
        held = {
            s.label.removesuffix(systems.REMEDY): s.remedy_of or s.key for s in systems.every(study)
        }
        stems = [stem for stem, key in held.items() if key == plain] or [
            stem for stem in stems if stem not in held
        ]
        labels = [stem + systems.REMEDY * recipe.remedied for stem in stems] or [recipe.name]
        wrapped = plain if recipe.remedied else None
        return systems.ensure(study, recipe.key, labels, nature, spec.to_json(), wrapped)


def members_of(study: Study, family_ids: Sequence[int]) -> dict[int, list[prompts.StoredPrompt]]:
    """Each family's prompts, less those that raters rejected if the user keeps them out."""
    rejected = rejections.of_families(study, family_ids)
    return {
        family_id: [prompt for prompt in members if prompt.id not in rejected]
        for family_id, members in prompts.of_families(study, family_ids).items()
    }


def _wanted(
    study: Study, recipe: Recipe, family_ids: Sequence[int], seeds: Sequence[int]
) -> list[clips.Wanted]:
    members = members_of(study, family_ids)
    wanted = []
    for family in families.get_many(study, family_ids):
        own = [(prompt, recipe.scene(prompt, family.phrases)) for prompt in members[family.id]]
        wanted += [clips.Wanted(p.id, p.text, scene, seed) for seed in seeds for p, scene in own]
    return wanted


def plan(
    study: Study, system: systems.System, family_ids: Sequence[int], seeds: Sequence[int]
) -> list[tuple[int, bool]]:
    """Plan whole families, and return each clip's id and whether it is made already."""
    return clips.plan(study, system, _wanted(study, Recipe.of(system), family_ids, seeds))


def plan_all(
    study: Study, system: systems.System, family_ids: Sequence[int], seeds: Sequence[int]
) -> Generator[Progress, None, tuple[Sequence[int], int]]:
    """The ids of the missing clips, family after family, and how many are made already."""
    missing, made, seen = array("q"), 0, bytearray()
    for number, batch in enumerate(batches(family_ids, _FAMILIES_PER_WRITE)):
        yield Progress("Planning", number * _FAMILIES_PER_WRITE, len(family_ids), "families")
        for clip_id, is_made in plan(study, system, batch, seeds):
            if clip_id >= len(seen):
                seen += bytes(clip_id + 1 - len(seen))
            if not seen[clip_id]:
                seen[clip_id], made = 1, made + is_made
                if not is_made:
                    missing.append(clip_id)
    return missing, made


def survey(
    study: Study, recipe: Recipe, family_ids: Sequence[int], seeds: Sequence[int]
) -> Generator[Progress, None, Survey]:
    found = (
        (
            Progress("Counting clips", number * _FAMILIES_PER_WRITE, len(family_ids), "families"),
            clips.would_plan(study, recipe.key, _wanted(study, recipe, batch, seeds)),
        )
        for number, batch in enumerate(batches(family_ids, _FAMILIES_PER_WRITE))
    )
    return (yield from _tally(study, recipe, found))


def survey_planned(
    study: Study, system: systems.System, clip_ids: Sequence[int]
) -> Generator[Progress, None, Survey]:
    found = (
        (
            Progress("Counting clips", number * _CLIPS_PER_READ, len(clip_ids), "clips"),
            clips.still_missing(study, system.id, batch),
        )
        for number, batch in enumerate(batches(clip_ids, _CLIPS_PER_READ))
    )
    return (yield from _tally(study, Recipe.of(system), found))


def _tally(
    study: Study, recipe: Recipe, found: Iterable[tuple[Progress, list[clips.Clip]]]
) -> Generator[Progress, None, Survey]:
    import numpy as np

    twins = Twins(study, recipe)
    # Keys as numbers: a million take eight megabytes.
    made, missing, requests = array("Q"), array("Q"), array("Q")
    first: dict[str, clips.Clip] = {}
    sent: set[str] = set()
    for progress, batch in found:
        yield progress
        owed = {}
        for clip in batch:
            (missing if clip.audio_id is None else made).append(int(clip.key, 16))
            if clip.audio_id is None and not twins.made(clip):
                owed[recipe.request_key(clip)] = clip
        requests.extend(int(key, 16) for key in owed)
        first.update(list(owed.items())[: _TRIAL_CLIPS - len(first)])
        if recipe.entry.paid:
            sent.update(payments.sent_among(study, list(owed)))
    counts = [len(np.unique(keys)) for keys in (made, missing, requests)]
    return Survey(counts[0], counts[1], counts[2], len(sent), list(first.values()))


def seeds_by_system(study: Study, family_id: int) -> dict[systems.System, list[int]]:
    placed = clips.of_family(study, family_id)
    return {
        system: sorted({p.clip.seed or 0 for p in placed if p.system_id == system.id})
        for system in systems.generators(study)
        if system.spec
    }


def plan_like(study: Study, family_id: int, seeds: dict[systems.System, list[int]]) -> None:
    """Keep a corrected family in the sample: its new clips wait, and unchanged ones stay."""
    for system, used in seeds.items():
        if used:
            plan(study, system, [family_id], used)
