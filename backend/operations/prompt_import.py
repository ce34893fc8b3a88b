"""Importing negations and perturbation groups written elsewhere."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import count, groupby
from pathlib import Path
from typing import TypeVar

from backend.operations import groups
from backend.operations.captions import skip_notices
from backend.operations.job import Job, Outcome, Progress, batches, counted, listed
from backend.operations.negate import not_yet_in
from backend.operations.reading import reading
from backend.operations.splits import settle_events
from workbench.errors import EarmarkError
from workbench.prompts.model import ABSENT, PRESENT, Prompt
from workbench.store import families, prompts
from workbench.store.scratch import Groups
from workbench.store.study import Study
from workbench.tables.paged import Paged
from workbench.tables.prompts import ImportedPrompt, read_prompts

IMPORTED = "imported"

_FAMILIES_PER_WRITE = 50

T = TypeVar("T")
_Own = tuple[str, list[ImportedPrompt]]  # a caption and its rows


def import_prompts(path: Path, file: Path, *, columns: Mapping[str, str] | None = None) -> Job:
    table = yield from reading(file, lambda: read_prompts(file, columns))
    by_caption, orphans = yield from reading(file, lambda: _by_caption(path, table.negations))
    if not (by_caption or table.groups or table.free):
        raise EarmarkError(
            f"{file.name} names its captions only by ids that this study does not have. "
            "Import the captions first, or add a caption column."
        )
    tally: Counter[str] = Counter()
    untrue: list[int] = []
    diversity = _Diversity(table.repeats)
    with Study(path, create=True) as study:
        for done, batch in _portions(by_caption):
            yield Progress("Importing prompts", done, len(by_caption), "captions")
            with study.writing():
                tally["captions"] += families.add_captions(study, [(c, (), ()) for c, _ in batch])
                tally["negations"] += _add(study, batch, untrue)
            for _, rows in batch:
                diversity.add(rows)
        for done, some in _portions(table.groups):
            yield Progress("Importing groups", done, len(table.groups), "groups")
            with study.writing():
                added = (groups.add_group(study, g, g.writer or IMPORTED) for g in some)
                tally["groups"] += sum(map(bool, added))
        for done, texts in _portions(table.free):
            yield Progress("Importing free prompts", done, len(table.free), "prompts")
            with study.writing():
                tally["free"] += sum(groups.add_free_prompt(study, t, IMPORTED) for t in texts)
    notices = [*table.notices, *skip_notices(table.skipped)]
    if diversity.mean < 1:
        notices.append(
            f"Repeats were added once. With them, the file's diversity is {diversity.mean:.3f}."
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


def _portions(values: Sequence[T]) -> Iterator[tuple[int, Sequence[T]]]:
    """Each with how many came before it."""
    return zip(count(0, _FAMILIES_PER_WRITE), batches(values, _FAMILIES_PER_WRITE), strict=False)


class _Diversity:
    """The mean share of a caption's negations that are distinct."""

    def __init__(self, repeats: Counter[int]) -> None:
        self._repeats, self._total, self._captions = repeats, 0.0, 0

    def add(self, rows: Sequence[ImportedPrompt]) -> None:
        if negations := [row for row in rows if row.prompt.kind == "negation"]:
            repeats = sum(self._repeats[line] for line in {row.line for row in negations})
            self._total += len({row.prompt.text for row in negations}) / (len(negations) + repeats)
            self._captions += 1

    @property
    def mean(self) -> float:
        return self._total / self._captions if self._captions else 1.0


def _by_caption(path: Path, rows: Sequence[ImportedPrompt]) -> tuple[Paged[_Own], list[int]]:
    """Rows by their caption's text, and the lines of those whose caption cannot be found."""
    found: Groups[tuple[str, list[ImportedPrompt]]] = Groups()
    orphans: list[int] = []
    with ExitStack() as stack:
        study = stack.enter_context(Study(path)) if path.exists() else None
        for (caption, name), own in groupby(rows, key=lambda row: row[:2]):
            caption = caption or (study and name and families.caption_called(study, name))
            if caption:
                found.add(caption, (caption, list(own)))
            else:
                orphans += (row.line for row in own)
    joined = (
        (parts[0][0], sorted((row for _, own in parts for row in own), key=lambda row: row.line))
        for parts in found
    )
    return Paged(joined, _FAMILIES_PER_WRITE), sorted(orphans)


def _add(study: Study, batch: Sequence[_Own], untrue: list[int]) -> int:
    """Prompts keep their order in a family, and each run of one writer's is stored at once."""
    runs: list[tuple[str, list[tuple[int, list[Prompt]]]]] = []
    added = 0
    for caption, rows in batch:
        family_id, incoming = _labelled(study, caption, rows, untrue)
        held: list[Prompt | prompts.StoredPrompt] = [*prompts.of_family(study, family_id)]
        for writer, same in groupby(incoming, key=lambda pair: pair[1] or IMPORTED):
            new = not_yet_in(held, [prompt for prompt, _ in same])
            held += new
            if not runs or runs[-1][0] != writer:
                runs.append((writer, []))
            runs[-1][1].append((family_id, new))
            added += sum(prompt.kind == "negation" for prompt in new)
    for writer, written in runs:
        prompts.add(study, written, writer)
    return added


def _labelled(
    study: Study, caption: str, rows: Sequence[ImportedPrompt], untrue: list[int]
) -> tuple[int, list[tuple[Prompt, str | None]]]:
    """The family's id, and its prompts with their writers and with truths that fit its events."""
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
    return family.id, incoming
