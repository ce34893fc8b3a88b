"""Writing negated prompts with the default writer."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from pathlib import Path

from backend.operations.drafting import Draft, Drafters, Order, analyse_as_stored, draft
from backend.operations.job import Job, Outcome, Progress, counted
from workbench.errors import EarmarkError
from workbench.prompts import rules
from workbench.prompts.analysis import Analysis
from workbench.prompts.model import Prompt
from workbench.store import families, prompts
from workbench.store.families import Family
from workbench.store.leases import lease
from workbench.store.study import Study

_CAPTIONS_PER_WRITE = 400


def analysis_of(family: Family) -> Analysis:
    if family.taken_out:
        return Analysis(family.text, set_aside=family.set_aside)
    return analyse_as_stored(family.text, family.phrases)


def not_yet_in(
    existing: Sequence[Prompt | prompts.StoredPrompt], written: list[Prompt]
) -> list[Prompt]:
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


def store_drafts(
    study: Study, orders: Mapping[int, Order], drafts: Sequence[Draft]
) -> Counter[str]:
    """Save drafts by family id, and count what was added and set aside."""
    tally: Counter[str] = Counter()
    splits, written = [], []
    with study.writing():
        existing = prompts.of_families(study, list(orders))
        for family, made in zip(families.get_many(study, list(orders)), drafts, strict=True):
            order = orders[family.id]
            if family.phrases != tuple(order.phrases):  # corrected while it was being drafted
                made = draft(order._replace(phrases=family.phrases))
            if not family.events and not family.taken_out:
                splits.append((family.id, made.events, made.set_aside, rules.WRITER))
            if made.set_aside or family.taken_out:
                tally["set aside"] += 1
                continue
            known = existing[family.id]
            written.append((family.id, not_yet_in(known, made.prompts) if known else made.prompts))
        families.set_events(study, splits)
        prompts.add(study, written, rules.WRITER)
        variants = max(order.variants for order in orders.values())
        prompts.note_written(study, (family_id for family_id, _ in written), rules.WRITER, variants)
    tally.update(prompt.kind for _, new in written for prompt in new)
    tally["captions"] = len(written)
    return tally


def negate(path: Path, *, variants: int = 1, limit: int | None = None) -> Job:
    """`limit` counts captions that get prompts, so one that is set aside is replaced."""
    if variants < 1 or (limit is not None and limit < 1):
        raise EarmarkError("The number of variants and the limit must be 1 or more.")
    with Study(path) as study, lease(study, "writing prompts") as renew:
        order = families.shuffled_captions(study)
        if not order:
            raise EarmarkError("This study has no captions. Import some first.")
        study.enlarge_cache()
        have = prompts.variants_written(study, rules.WRITER)
        wanted = min(limit or len(order), len(order))
        tally: Counter[str] = Counter()
        complete = seen = 0
        sent: deque[tuple[dict[int, Order], Future[list[Draft]]]] = deque()
        with closing(Drafters(wanted)) as drafters:
            while sent or (complete < wanted and seen < len(order)):
                yield Progress("Writing negations", complete, wanted, "captions")
                room = wanted - complete - sum(len(orders) for orders, _ in sent)
                if room and seen < len(order) and len(sent) < 2 * drafters.size:
                    batch = order[seen : seen + min(_CAPTIONS_PER_WRITE, room)]
                    due = families.get_many(study, [i for i in batch if have.get(i, 0) < variants])
                    seen, complete = seen + len(batch), complete + len(batch) - len(due)
                    if orders := {
                        f.id: Order(f.text, f.phrases, have.get(f.id, 0), variants) for f in due
                    }:
                        sent.append((orders, drafters.submit(list(orders.values()))))
                elif wait([sent[0][1]], timeout=0.2).done:
                    orders, drafted = sent.popleft()
                    new = store_drafts(study, orders, drafted.result())
                    complete += new["captions"]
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
            "captions export give the reason for each. To keep one, use Correct the events."
        )
    return Outcome(summary, notices)
