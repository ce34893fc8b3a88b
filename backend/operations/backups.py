"""Backing a study up, and restoring it."""

from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from pathlib import Path

from backend import log
from backend.operations.job import Job, Outcome, Progress, batches, counted, explain, finish
from workbench.campaigns.ledger import refresh_rejections
from workbench.errors import EarmarkError
from workbench.store import (
    audio,
    backups,
    copies,
    disk,
    erasure,
    files,
    irreplaceable,
    raters,
    restoring,
)
from workbench.store.leases import lease
from workbench.store.study import SUFFIX, Study

_CLIPS_PER_WRITE = 50
_TABLES_ONLY = " tables only"  # ends a backup's label until its audio is saved too
_SINCE = (
    "The new study holds only the clips, measures and answers that the backup had. Run again "
    "whatever was generated, measured, imported or merged since."
)


def is_due(study: Study) -> bool:
    """Whether there is work that cannot be recomputed, and that the newest backup lacks."""
    newest = map(backups.label, backups.every(study.path)[:1])
    return files.writable(study.path) and irreplaceable.signature(study) not in newest


def back_up(path: Path, *, only_if_due: bool = False) -> Job:
    with Study(path) as study:
        if only_if_due and not is_due(study):
            return Outcome("The newest backup is up to date.")
        with ExitStack() as held:
            try:
                renew = held.enter_context(lease(study, backups.WORK))
            except EarmarkError:
                if only_if_due:
                    return Outcome("Another process is backing this study up.")
                raise
            yield Progress("Backing up")
            backups.discard_drafts(path)
            disk.require_room(path)
            work, backup = irreplaceable.signature(study), next(iter(backups.every(path)), None)
            if not (only_if_due and backup and backups.label(backup) == work + _TABLES_ONLY):
                backup = backups.take(path, work + _TABLES_ONLY)
                backups.thin(path)
            if problem := (yield from _save_audio(study, renew)):
                summary = f"Backed up the tables of {path.name}, but not all of its rated audio."
                return Outcome(summary, [problem], failed=1)
            backup = backups.relabel(backup, work)
    return Outcome(f"Backed up {path.name} as {backup}.")


def keep_safe(path: Path, watch: Callable[[Progress], object] = lambda _: None) -> str | None:
    """Back up if that is due. Returns why it failed, since it must not undo the work before it."""
    try:
        outcome = finish(back_up(path, only_if_due=True), watch)
    except Exception as error:
        log.record(error)
        return f"No backup was made. {explain(error)}"
    return " ".join([outcome.summary, *outcome.notices]) if outcome.failed else None


def _save_audio(study: Study, renew: Callable[[], None]) -> Generator[Progress, None, str | None]:
    """Saves all that it can, and returns what was wrong with the rest."""
    wanted, problem = irreplaceable.audio_ids(study), None
    with closing(restoring.BackedUpAudio(backups.folder(study.path))) as saved:
        for number, batch in enumerate(batches(wanted, _CLIPS_PER_WRITE)):
            yield Progress(
                "Backing up rated audio", number * _CLIPS_PER_WRITE, len(wanted), "clips"
            )
            for audio_id in batch:
                try:
                    if not saved.has(audio.facts(study, audio_id)):
                        disk.require_room(study.path)
                        saved.add(audio.get(study, audio_id))
                except EarmarkError as error:
                    problem = str(error)
            saved.volumes.commit()
            renew()
    return problem


def restore(path: Path, *, backup: Path | None = None, target: Path | None = None) -> Job:
    """Make a new study from a backup of `path`, by default its newest. Nothing is replaced."""
    if path.suffix == backups.SUFFIX:
        backup, path = path, study_of(path)
    backup = backup or next(iter(backups.every(path)), None)
    if backup is None or not backup.is_file():
        raise EarmarkError(
            f"There is no backup at {backup or backups.folder(path)}. Check the name, and keep "
            "the folder of backups beside the study when you move it."
        )
    target = target or restored_name(path)
    with copies.new_study(target) as draft:
        yield Progress("Reading the backup")
        restoring.unpack_tables(backup, draft)
        with Study(draft) as study, closing(restoring.Salvage(path, backup)) as salvage:
            salvage.carry_refusals(study)
            _erase_withdrawn(study)
            lost = yield from _recover_audio(study, salvage)
    outcome = Outcome(f"Restored {backup.name} as {target}.", [_SINCE])
    if lost:
        outcome.notices.append(
            f"The audio of {counted(lost, 'clip')} could not be found, and counts as dropped. "
            + audio.TO_GET_BACK
        )
    return outcome


def study_of(path: Path) -> Path:
    """The study that a backup was taken of. Any other path stands for itself."""
    if path.suffix != backups.SUFFIX:
        return path
    folder = path.resolve().parent
    return folder.with_name(folder.name.removesuffix("-backups"))


def describe(backup: Path) -> str:
    if not backups.is_dated(backup):
        return backup.name
    when = backups.taken_at(backup).astimezone().strftime("%Y-%m-%d %H:%M:%S")
    why = f", {backups.label(backup)}" if backups.precedes_upgrade(backup) else ""
    held = map(counted, backups.answers_and_sounds(backup) or (), ("answer", "sound"))
    return f"{when}{why} ({', '.join([*held, disk.spelled(backup.stat().st_size)])})"


def restored_name(path: Path) -> Path:
    names = (f"{path.stem} restored{f' {n}' * (n > 1)}{SUFFIX}" for n in range(1, 1000))
    return next(name for name in map(path.with_name, names) if not name.exists())


def _erase_withdrawn(study: Study) -> None:
    """A backup that was kept elsewhere still has raters who withdrew since."""
    for rater in raters.names(study):
        if raters.has_withdrawn(study, rater):
            erasure.erase(study.path, rater, raters.refusal(study, rater))
            refresh_rejections(study)
            erasure.scrub(study.path)


def _recover_audio(study: Study, salvage: restoring.Salvage) -> Generator[Progress, None, int]:
    from backend.audio.packing import is_intact

    def is_whole(packed: audio.PackedAudio) -> bool:
        try:
            return is_intact(packed)
        except EarmarkError:
            return False

    wanted = [i for i in restoring.wanting_audio(study) if not salvage.was_dropped(i)]
    lost = []
    for number, batch in enumerate(batches(wanted, _CLIPS_PER_WRITE)):
        yield Progress("Recovering audio", number * _CLIPS_PER_WRITE, len(wanted), "sounds")
        with study.writing():
            for audio_id in batch:
                facts = audio.facts(study, audio_id)
                found = (audio.PackedAudio(facts, data) for data in salvage.candidates(facts))
                if whole := next(filter(is_whole, found), None):
                    audio.put(study, whole)
                else:
                    lost.append(audio_id)
    return audio.clip_count(study, lost)
