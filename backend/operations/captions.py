"""Importing captions and their original recordings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from backend.operations.job import Job, Outcome, Progress, batches, counted, listed
from backend.operations.reading import reading
from backend.operations.splits import settle_events
from workbench.errors import EarmarkError
from workbench.store import clips, families
from workbench.store.study import Study
from workbench.tables.captions import read_captions
from workbench.tables.model import Skipped

_ROWS_PER_WRITE = 2000
_MOST_FAILURES = 50


def skip_notices(skipped: Iterable[Skipped]) -> list[str]:
    lines = defaultdict(list)
    for skip in skipped:
        lines[skip.reason].append(skip.line)
    notices = [
        f"Skipped line {at[0]}: it {reason}."
        if len(at) == 1
        else f"Skipped {len(at):,} lines ({listed(at)}): each {reason}."
        for reason, at in lines.items()
    ]
    more = sum(map(len, list(lines.values())[20:]))
    return notices[:20] + ([f"Skipped {counted(more, 'more line')}."] if more else [])


def failure_notices(failures: Sequence[str]) -> list[str]:
    more = len(failures) - _MOST_FAILURES
    rest = [f"And {counted(more, 'more file')} could not be read."] if more > 0 else []
    return [*failures[:_MOST_FAILURES], *rest]


def import_captions(
    path: Path, file: Path, *, text_column: str | None = None, audio_dir: Path | None = None
) -> Job:
    # Before the study is made, so that a refusal changes nothing.
    table = yield from reading(file, lambda: read_captions(file, text_column))
    if audio_dir:
        _require_folder(audio_dir)
    rows, added, done = table.rows, 0, 0
    with Study(path, create=True) as study:
        for batch in batches(rows, _ROWS_PER_WRITE):
            yield Progress("Importing captions", done, len(rows), "rows")
            with study.writing():
                added += families.add_captions(study, [row[:3] for row in batch])
                for row in (row for row in batch if row.events):
                    settle_events(study, row.text, row.events)
            done += len(batch)
    outcome = Outcome(
        f"Read {counted(len(rows), 'caption')} ({table.distinct:,} distinct) and added {added:,}.",
        [*table.notices, *skip_notices(table.skipped)],
    )
    if audio_dir:
        attached = yield from import_recordings(path, audio_dir)
        outcome.summary += f" {attached.summary}"
        outcome.notices += attached.notices
        outcome.failed = attached.failed
    return outcome


def _require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise EarmarkError(f"{folder} is not a folder. Name the folder that holds the recordings.")


def import_recordings(path: Path, folder: Path) -> Job:
    from backend.audio.matching import match_recordings
    from backend.audio.packing import pack_path

    _require_folder(folder)
    yield Progress("Matching recordings")
    added, failures = 0, []
    with Study(path) as study:
        names = families.recording_names(study)
        if not names:
            return Outcome(
                "Added no recordings.",
                ["No caption names a recording. Import them with a youtube_id or file column."],
            )
        matches = match_recordings(names, folder)
        for done, (name, file) in enumerate(matches.found.items()):
            yield Progress("Importing recordings", done, len(matches.found), "files")
            try:
                packed = pack_path(file, file.name)
            except EarmarkError as error:
                failures.append(str(error))
                continue
            added += clips.add_original(study, name, families.of_recording(study, name), packed)
    notices = failure_notices(failures)
    if lacking := [name for name in matches.without_file if name not in matches.ambiguous]:
        notices.append(f"No file for {counted(len(lacking), 'recording')}: {listed(lacking)}.")
    if unclear := list(matches.ambiguous):
        notices.append(
            f"No file belongs clearly to {listed(unclear)}. Name each file by its id and start."
        )
    if matches.unused_files:
        spare = [file.name for file in matches.unused_files]
        notices.append(f"No caption for {counted(len(spare), 'file')}: {listed(spare)}.")
    return Outcome(f"Added {counted(added, 'recording')}.", notices, len(failures))
