"""Importing negations and perturbation groups written elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from statistics import fmean

from backend.operations import groups
from backend.operations.captions import skip_notices
from backend.operations.job import Job, Outcome, Progress, batches, counted, listed
from backend.operations.negate import not_yet_in
from backend.operations.splits import settle_events
from workbench.errors import EarmarkError
from workbench.prompts.model import ABSENT, PRESENT, Prompt
from workbench.store import families, prompts
from workbench.store.study import Study
from workbench.tables.prompts import ImportedPrompt, read_prompts

IMPORTED = "imported"

_CAPTIONS_PER_WRITE = 50


def import_prompts(path: Path, file: Path, *, columns: Mapping[str, str] | None = None) -> Job:
    yield Progress(f"Reading {file.name}")
    table = read_prompts(file, columns)
    by_caption, orphans = _by_caption(path, table.negations)
    if not (by_caption or table.groups or table.free):
        raise EarmarkError(
            f"{file.name} names its captions only by ids that this study does not have. "
            "Import the captions first, or add a caption column."
        )
    tally: Counter[str] = Counter()
    untrue: list[int] = []
    with Study(path, create=True) as study:
        for number, batch in enumerate(batches(list(by_caption), _CAPTIONS_PER_WRITE)):
            done = number * _CAPTIONS_PER_WRITE
            yield Progress("Importing prompts", done, len(by_caption), "captions")
            with study.writing():
                tally["captions"] += families.add_captions(study, [(c, (), ()) for c in batch])
                for caption in batch:
                    tally["negations"] += _add(study, caption, by_caption[caption], untrue)
        with study.writing():
            tally["groups"] = sum(
                bool(groups.add_group(study, g, g.writer or IMPORTED)) for g in table.groups
            )
            tally["free"] = sum(groups.add_free_prompt(study, t, IMPORTED) for t in table.free)
    notices = [*table.notices, *skip_notices(table.skipped)]
    if (diversity := _diversity(by_caption, table.repeats)) < 1:
        notices.append(
            f"Repeats were added once. With them, the file's diversity is {diversity:.3f}."
        )
    if orphans:
        notices.append(f"Skipped prompts whose caption id is unknown, on lines {listed(orphans)}.")
    if untrue:
        notices.append(
            f"The truths on lines {listed(sorted(untrue))} do not fit their captions' events, so "
            "those prompts were added without one. Correct the splits, or the prompts."
        )
    return Outcome(
        f"Added {counted(tally['negations'], 'negated prompt')}, "
        f"{counted(tally['captions'], 'caption')}, {counted(tally['groups'], 'group')} "
        f"and {counted(tally['free'], 'free prompt')}.",
        notices,
        len(orphans),
    )


def _diversity(by_caption: Mapping[str, Sequence[ImportedPrompt]], repeats: Counter[int]) -> float:
    shares = []
    for rows in by_caption.values():
        if negations := [row for row in rows if row.prompt.kind == "negation"]:
            written = len(negations) + sum(repeats[line] for line in {r.line for r in negations})
            shares.append(len({row.prompt.text for row in negations}) / written)
    return fmean(shares) if shares else 1.0


def _by_caption(
    path: Path, rows: Sequence[ImportedPrompt]
) -> tuple[dict[str, list[ImportedPrompt]], list[int]]:
    """Rows by their caption's text, and the lines of those whose caption cannot be found."""
    texts = {row.caption_id: row.caption for row in rows if row.caption}
    unknown = {row.caption_id for row in rows if not row.caption} - texts.keys()
    if unknown and path.exists():
        with Study(path) as study:
            for name in filter(None, unknown):
                if text := families.caption_called(study, name):
                    texts[name] = text
    found, orphans = defaultdict(list), []
    for row in rows:
        if caption := row.caption or (row.caption_id and texts.get(row.caption_id)):
            found[caption].append(row)
        else:
            orphans.append(row.line)
    return found, orphans


def _add(study: Study, caption: str, rows: Sequence[ImportedPrompt], untrue: list[int]) -> int:
    family = settle_events(study, caption, next((row.events for row in rows if row.events), ()))
    events = family.phrases
    writer = next((row.writer for row in rows if row.prompt.kind == "positive"), None)
    incoming = [(Prompt(caption, "positive", truth=(PRESENT,) * len(events)), writer)]
    for row in (row for row in rows if row.prompt.kind != "positive"):
        truth = row.prompt.truth
        if row.prompt.scope == "full" and set(truth) <= {ABSENT}:
            truth = (ABSENT,) * len(events)
        elif truth and (len(truth) != len(events) or row.events not in ((), events)):
            untrue.append(row.line)
            truth = ()
        incoming.append((row.prompt._replace(truth=truth), row.writer))
    added = 0
    for writer, same in groupby(incoming, key=lambda pair: pair[1] or IMPORTED):
        new = not_yet_in(prompts.of_family(study, family.id), [prompt for prompt, _ in same])
        prompts.add(study, [(family.id, new)], writer)
        added += sum(prompt.kind == "negation" for prompt in new)
    return added
