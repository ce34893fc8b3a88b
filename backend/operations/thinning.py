"""Keeping a study's measures, and only a sample of its audio."""

from pathlib import Path

from backend.operations.job import Job, Outcome, Progress, batches, counted
from workbench.errors import EarmarkError
from workbench.store import clips, disk, freshness, spill, thinning
from workbench.store.files import beside
from workbench.store.leases import lease
from workbench.store.study import Study

_CLIPS_PER_WRITE = 200


def droppable(study: Study, keep: int) -> list[int]:
    if keep < 1:
        raise EarmarkError("Keep the audio of at least one family.")
    if freshness.pairs_are_stale(study):
        raise EarmarkError("Some clips are not measured yet. Measure first, then drop audio.")
    return thinning.droppable(study, clips.families_with_audio(study)[:keep])


def thin(path: Path, *, keep: int) -> Job:
    """Drop measured audio, except that of the first `keep` families of the shuffled order."""
    yield Progress("Finding measured audio")
    before = _bytes_on_disk(path)
    with Study(path) as study, lease(study, "measuring") as renew:
        listed, earlier = droppable(study, keep), thinning.dropped_clips(study)
        for number, batch in enumerate(batches(listed, _CLIPS_PER_WRITE)):
            yield Progress("Dropping audio", number * _CLIPS_PER_WRITE, len(listed), "sounds")
            thinning.drop(study, batch)
            renew()
        dropped = thinning.dropped_clips(study) - earlier
        volumes = study.volumes.numbers()
        for done, volume in enumerate(volumes):
            yield Progress("Freeing space", done, len(volumes), "files")
            spill.sweep(study, volume)
            renew()
        needed = thinning.shrink(study)
    freed = disk.spelled(max(0, before - _bytes_on_disk(path)))
    outcome = Outcome(
        f"Dropped the audio of {counted(dropped, 'clip')}, and freed {freed}. Their measures stay."
    )
    if not dropped:
        outcome.notices.append(
            "Audio also stays while its family is unfinished, or a pair of it lacks a metric that "
            "other pairs have. Generate and measure what is missing."
        )
    if needed:
        outcome.notices.append(
            f"The study's file can shrink only with {disk.spelled(needed)} free on its disk. "
            "Free that much, and run `earmark thin` again."
        )
    return outcome


def plan_again(path: Path) -> Job:
    yield Progress("Planning")
    with Study(path) as study, lease(study, "measuring"):
        planned = thinning.plan_again(study)
    return Outcome(f"Put {counted(planned, 'clip')} back into the plan. Generate makes them again.")


def _bytes_on_disk(path: Path) -> int:
    parts = path, beside(path, "-wal"), *beside(path, "-audio").glob("*.sqlite")
    return sum(part.stat().st_size for part in parts if part.is_file())
