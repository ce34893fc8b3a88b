"""Importing re-captions that were made elsewhere."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from backend.audio.matching import match_files
from backend.operations.captions import skip_notices
from backend.operations.job import Job, Outcome, Progress, batches, counted
from workbench import ids
from workbench.errors import EarmarkError
from workbench.store import families, recaptions, systems
from workbench.store.study import Study
from workbench.tables.model import Skipped
from workbench.tables.recaptions import Recaption, read_recaptions

DEFAULT_NAME = "imported"

_ROWS_PER_WRITE = 2000

Key = tuple[str, ...]


def import_recaptions(
    path: Path, file: Path, *, captioner: str | None = None, text_column: str | None = None
) -> Job:
    yield Progress(f"Reading {file.name}")
    rows, table = read_recaptions(file, text_column)
    given = " ".join((captioner or "").split())
    refused: list[Skipped] = []
    said: dict[tuple[str, int], Recaption] = {}
    with Study(path) as study:
        yield Progress("Matching the clips")
        rows = _with_recording_names(study, rows)
        clips = _clips_by_key(study, rows)
        for row in rows:
            matches = next((clips[key] for key in _keys(row) if key in clips), {})
            places = [(given or row.captioner or DEFAULT_NAME, clip_id) for clip_id in matches]
            if not matches:
                refused.append(Skipped(row.line, "names no clip of this study"))
            elif len(set(matches.values())) > 1:
                refused.append(Skipped(row.line, "fits several clips, and needs a clip_id or seed"))
            elif any(said.get(place, row).text != row.text for place in places):
                refused.append(Skipped(row.line, "gives a clip a second, different re-caption"))
            else:
                said |= dict.fromkeys(places, row)
        if not said:
            raise EarmarkError(
                f"No row of {file.name} was imported. Line {refused[0].line} {refused[0].reason}. "
                "See the study's clips with: earmark export STUDY clips"
            )
        added = 0
        for number, batch in enumerate(batches(list(said), _ROWS_PER_WRITE)):
            yield Progress("Importing", number * _ROWS_PER_WRITE, len(said), "re-captions")
            added += recaptions.add(
                study, [(*at, said[at].text, None) for at in batch], imported=True
            )
            refused += [
                Skipped(said[at].line, "differs from what that captioner said in this study")
                for at in batch
                if recaptions.text_of(study, *at) != said[at].text
            ]
    return Outcome(
        f"Read {counted(len(rows), 're-caption')}, and added or changed {added:,}.",
        table.notices + skip_notices(sorted({*table.skipped, *refused})),
        len(refused),
    )


def _with_recording_names(study: Study, rows: Sequence[Recaption]) -> list[Recaption]:
    """Files such as Y<id>.wav. Only of `original`, since generated clips are named so too."""
    files = [row.file for row in rows if row.file and row.system == systems.ORIGINAL]
    matched = match_files(families.recording_names(study), files) if files else {}
    names = {(systems.ORIGINAL, file): name for name, file in matched.items()}
    return [row._replace(file=names.get((row.system, row.file), row.file)) for row in rows]


def _file_keys(file: str) -> list[Key]:
    path = PurePosixPath(file.replace("\\", "/"))
    return [("file", str(path)), ("name", path.name), ("name", path.stem)]


def _keys(row: Recaption) -> list[Key]:
    """The ways that a row names its clip, the surest first. A wrong id never falls back."""
    if row.clip_id:
        return [("clip", row.clip_id.lower())]
    if row.sha256:
        return [("sha256", row.sha256.lower())]
    keys: list[Key] = []
    if row.system and (row.prompt or row.prompt_id):
        prompt_id = row.prompt_id.lower() or ids.prompt_id(row.prompt)
        keys.append(("prompt", row.system, prompt_id, row.seed))
    if row.file:
        whole, name, stem = _file_keys(row.file)
        keys = [(*whole, row.system), *keys, ("clip", stem[1])]
        # In another folder, the same name may be another system's clip.
        if row.system or whole[1] == name[1]:
            keys += [(*name, row.system), (*stem, row.system)]
    return keys


def _clips_by_key(study: Study, rows: Sequence[Recaption]) -> dict[Key, dict[int, str]]:
    """Each match's clip id and the hash of its sound. Clips that sound the same share a text."""
    wanted = {key for row in rows for key in _keys(row)}
    found: dict[Key, dict[int, str]] = defaultdict(dict)
    for clip_id, key, system, text, seed, sha256, file in recaptions.made_clips(study):
        keys: list[Key] = [("clip", key), ("sha256", sha256)]
        keys += [("prompt", system, ids.prompt_id(text), which) for which in ("", str(seed))]
        if file:
            keys += [(*named, which) for named in _file_keys(file) for which in ("", system)]
        for each in wanted.intersection(keys):
            found[each][clip_id] = sha256
    return dict(found)
