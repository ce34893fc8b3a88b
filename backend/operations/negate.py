"""Writing negated prompts with the default writer."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from backend.operations.job import Job, Outcome, Progress, counted
from workbench.errors import EarmarkError
from workbench.prompts import rules
from workbench.prompts.analysis import Analysis, analyse, analyse_split
from workbench.prompts.model import Prompt
from workbench.store import families, prompts
from workbench.store.families import Family
from workbench.store.leases import lease
from workbench.store.study import Study

_CAPTIONS_PER_WRITE = 500


def analysis_of(family: Family) -> Analysis:
    """The caption's analysis. A stored split stands, since stored truths refer to it."""
    if family.set_aside and family.split_by == "user":
        return Analysis(family.text, set_aside=family.set_aside)
    analysis = analyse(family.text)
    if family.events and family.phrases != tuple(event.phrase for event in analysis.events):
        return analyse_split(family.text, family.phrases)
    return analysis


def not_yet_in(existing: Sequence[prompts.StoredPrompt], written: list[Prompt]) -> list[Prompt]:
    """A family holds each wording once, and one omission for each truth."""

    def place(prompt: Prompt | prompts.StoredPrompt) -> object:
        if prompt.kind == "negation":
            return prompt.text
        return prompt.kind, (prompt.truth or prompt.text) if prompt.kind == "omission" else None

    taken, new = set(map(place, existing)), []
    for prompt in written:
        if (key := place(prompt)) not in taken:
            taken.add(key)
            new.append(prompt)
    return new


def write_families(study: Study, batch: Sequence[int], variants: int) -> Counter[str]:
    """Bring captions up to `variants` wordings, and count what was added and set aside."""
    tally: Counter[str] = Counter()
    splits, written = [], []
    existing = prompts.of_families(study, batch)
    for family in families.get_many(study, batch):
        analysis = analysis_of(family)
        if not family.events and family.split_by != "user":
            events = () if analysis.set_aside else analysis.events
            splits.append((family.id, events, analysis.set_aside, rules.WRITER))
        if analysis.set_aside:
            tally["set aside"] += 1
            continue
        first = prompts.variants_of(study, family.id, rules.WRITER) if existing[family.id] else 0
        new = not_yet_in(existing[family.id], rules.write_family(analysis, range(first, variants)))
        written.append((family.id, new))
    tally.update(prompt.kind for _, new in written for prompt in new)
    tally["captions"] = len(written)
    with study.writing():
        families.set_events(study, splits)
        prompts.add(study, written, rules.WRITER)
        prompts.note_written(study, (family_id for family_id, _ in written), rules.WRITER, variants)
    return tally


def negate(path: Path, *, variants: int = 1, limit: int | None = None) -> Job:
    """`limit` counts captions that get prompts, so one that is set aside is replaced."""
    if variants < 1 or (limit is not None and limit < 1):
        raise EarmarkError("The number of variants and the limit must be 1 or more.")
    with Study(path) as study, lease(study, "writing prompts") as renew:
        order = families.shuffled_captions(study)
        if not order:
            raise EarmarkError("This study has no captions. Import some first.")
        have = prompts.variants_written(study, rules.WRITER)
        wanted = min(limit or len(order), len(order))
        tally: Counter[str] = Counter()
        complete = seen = 0
        while complete < wanted and seen < len(order):
            yield Progress("Writing negations", complete, wanted, "captions")
            batch = order[seen : seen + min(_CAPTIONS_PER_WRITE, wanted - complete)]
            new = write_families(study, [i for i in batch if have.get(i, 0) < variants], variants)
            seen += len(batch)
            complete += len(batch) - new["set aside"]
            tally += new
            renew()
    summary = (
        f"Wrote {counted(tally['negation'], 'negated prompt')} and "
        f"{counted(tally['omission'], 'omission prompt')} "
        f"for {counted(tally['captions'], 'caption')}."
    )
    if complete > tally["captions"]:
        summary += f" Captions that had theirs already: {complete - tally['captions']:,}."
    notices = []
    if tally["set aside"]:
        notices.append(
            f"Set aside {counted(tally['set aside'], 'caption')}. The Prompts page and the "
            "captions export give the reason for each."
        )
    return Outcome(summary, notices)
