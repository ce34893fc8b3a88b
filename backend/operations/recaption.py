"""Having a model describe each clip of the captions' families."""

from collections import Counter
from collections.abc import Generator, Sequence
from pathlib import Path

from backend.models import catalogue, choosing
from backend.models.entries import Model
from backend.models.model_host import ModelHost
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from backend.operations.model_listener import Listener
from workbench.errors import EarmarkError
from workbench.store import campaigns, clips, recaptions, systems
from workbench.store.leases import lease
from workbench.store.study import Study

DEFAULT_CAPTIONER = "whisper-small-captioner"
ROLES = ("captioner", "judge")

_REQUEST = "Describe the sounds in this audio in one short sentence."
_FAMILIES_AT_ONCE = 200


def captioners() -> list[Model]:
    return [model for role in ROLES for model in catalogue.models(role)]


def _captioner(name: str) -> Model:
    listed = name.partition("=")[0]
    if catalogue.named(listed, captioners()) is None:
        names = ", ".join(model.name for model in captioners())
        raise EarmarkError(f"There is no captioner called '{listed}'. Choose one of: {names}.")
    return choosing.find(name)


def recaption(
    path: Path,
    model: str | None = None,
    *,
    labels: Sequence[str] = (),
    limit: int | None = None,
    device: str = "auto",
) -> Job:
    if limit is not None and limit < 1:
        raise EarmarkError("The limit must be 1 or more.")
    chosen = _captioner(model or DEFAULT_CAPTIONER)
    yield Progress("Finding the clips")
    with (
        Study(path) as study,
        ModelHost(chosen, device) as host,
        lease(study, f"re-captioning with {chosen.name}") as renew,
    ):
        name, listener = chosen.identity(), Listener(study, host)
        todo = yield from _undescribed(study, name, labels, limit)
        errors: Counter[str] = Counter()
        described = 0
        for number, batch in enumerate(batches(list(todo), chosen.batch_size)):
            progress = Progress("Re-captioning", number * chosen.batch_size, len(todo), "clips")
            yield progress
            texts = recaptions.of_audio(study, name, batch)
            new = [audio_id for audio_id in batch if audio_id not in texts]
            said: dict[int, tuple[str | None, str | None]] = {a: (texts[a], None) for a in texts}
            if new:
                replies = yield from waiting(listener.replies([_REQUEST] * len(new), new), progress)
                for audio_id, (text, error) in zip(new, replies, strict=True):
                    words = " ".join((text or "").split())
                    said[audio_id] = (words, None) if words else (None, error or "It said nothing.")
            rows = [(name, clip_id, *said[a]) for a in batch for clip_id in todo[a]]
            recaptions.add(study, rows)
            errors.update(error for *_, error in rows if error)
            described += sum(not error for *_, error in rows)
            renew()
    notices = [f"{counted(n, 'clip')} got no re-caption. {e}" for e, n in errors.most_common(5)]
    return Outcome(
        f"Re-captioned {counted(described, 'clip')} with {name}.",
        notices + listener.notices(),
        errors.total(),
    )


def _undescribed(
    study: Study, name: str, labels: Sequence[str], limit: int | None
) -> Generator[Progress, None, dict[int, list[int]]]:
    """Clip ids by audio id, family by family. The original recordings are always among them."""
    wanted = {None, *(systems.named(study, label).id for label in labels)}
    todo: dict[int, list[int]] = {}
    dropped, any_clip = campaigns.dropped_audio(study), False
    for part in batches(clips.families_with_audio(study)[:limit], _FAMILIES_AT_ONCE):
        yield Progress("Finding the clips")
        rows = [
            r for r in recaptions.of_families(study, part) if not labels or r.system_id in wanted
        ]
        done = {row.clip_id for row in rows if row.captioner == name}
        any_clip = any_clip or bool(rows)
        for row in rows:
            if row.clip_id not in done and row.audio_id not in dropped:
                sharing = todo.setdefault(row.audio_id, [])
                if row.clip_id not in sharing:
                    sharing.append(row.clip_id)
    if not any_clip:
        raise EarmarkError("There is no clip to re-caption. Generate audio for captions first.")
    return todo
