"""Writing negated prompts with a language model, here or behind an address."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from backend.models import servers, text_models
from backend.models.text_client import ChatHost
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from backend.operations.negate import analysis_of, not_yet_in
from workbench.errors import EarmarkError
from workbench.prompts import llm_checks, llm_request, rules
from workbench.prompts.analysis import Analysis
from workbench.prompts.model import Prompt
from workbench.prompts.slots import Slot, plan_slots
from workbench.store import families, prompts
from workbench.store.leases import lease
from workbench.store.study import Study

DEFAULT_TRIES = 3

_CAPTIONS_PER_READ = 200
_CAPTIONS_AT_ONCE = 8
_REQUESTS_AT_ONCE = 16

Steps = Generator[Progress, None, None]


class _Caption(NamedTuple):
    family: families.Family
    analysis: Analysis


@dataclass
class _Gap:
    """One wording of one slot, yet to be written."""

    caption: _Caption
    slot: Slot
    variant: int
    request: llm_request.Chat
    attempts: int = 0
    refusal: tuple[str, str] | None = None  # the last reply, and the advice about it

    @property
    def chat(self) -> llm_request.Chat:
        return llm_request.retry(self.request, *self.refusal) if self.refusal else self.request


def negate_with_model(
    path: Path,
    writer: str,
    *,
    address: str | None = None,
    variants: int = 1,
    limit: int | None = None,
    seed: int = 0,
    tries: int = DEFAULT_TRIES,
) -> Job:
    """Fill the default writer's slots, for the same sample, in a model's words."""
    if variants < 1 or tries < 1 or (limit is not None and limit < 1):
        raise EarmarkError("The numbers of variants and tries, and the limit, must be 1 or more.")
    with Study(path) as study:
        yield Progress(f"Preparing {writer}")
        host, name = _open(writer.strip(), address)
        with host, lease(study, "writing prompts") as renew:
            sample, set_aside = yield from _sample(study, limit)
            # A caption is noted once it has been tried, with how many wordings are complete.
            noted = prompts.variants_written(study, name)
            todo = sorted((i for i in sample if noted.get(i, 0) < variants), key=noted.__contains__)
            total = sum(sample[i] * (variants - noted.get(i, 0)) for i in todo)
            run = _Run(study, host, name, seed, tries, total, renew)
            for batch in batches(todo, _CAPTIONS_AT_ONCE):
                yield from run.write(batch, variants, noted)
    outcome = run.outcome(len(todo))
    if len(sample) > len(todo):
        outcome.summary += f" Captions that had theirs already: {len(sample) - len(todo):,}."
    if set_aside:
        outcome.notices.append(
            f"Set aside {counted(set_aside, 'caption')}. The Prompts page and the "
            "captions export give the reason for each."
        )
    return outcome


def _open(writer: str, address: str | None) -> tuple[ChatHost, str]:
    """The model's host, not yet started, and the name that its prompts are stored under."""
    if address is None:
        model = text_models.find(writer, text_models.WRITER)
        return ChatHost.local(model), model.identity()
    if writer.casefold() in ("", rules.WRITER):
        raise EarmarkError("An address needs a writer too: the name that the server's model has.")
    return ChatHost.server(writer, servers.endpoint(address)), f"server:{writer}"


def _sample(
    study: Study, limit: int | None
) -> Generator[Progress, None, tuple[dict[int, int], int]]:
    """The first captions that can be negated, with their numbers of slots; and how many cannot."""
    order = families.shuffled_captions(study)
    if not order:
        raise EarmarkError("This study has no captions. Import some first.")
    wanted = min(limit or len(order), len(order))
    sample: dict[int, int] = {}
    seen = set_aside = 0
    while len(sample) < wanted and seen < len(order):
        yield Progress("Splitting captions", len(sample), wanted, "captions")
        batch = order[seen : seen + min(_CAPTIONS_PER_READ, wanted - len(sample))]
        seen += len(batch)
        unusable = []
        for family in families.get_many(study, batch):
            analysis = analysis_of(family)
            if not (reason := analysis.set_aside):
                sample[family.id] = len(plan_slots(analysis))
            elif not family.events and not family.taken_out:
                unusable.append((family.id, (), reason, rules.WRITER))
            set_aside += bool(reason)
        families.set_events(study, unusable)
    return sample, set_aside


class _Run:
    def __init__(
        self,
        study: Study,
        host: ChatHost,
        name: str,
        seed: int,
        tries: int,
        total: int,
        renew: Callable[[], None],
    ) -> None:
        self._study, self._host, self._name = study, host, name
        self._seed, self._tries, self._renew = seed, tries, renew
        self._total = total
        self._written = self._empty = self._found = 0
        self._faults: Counter[str] = Counter()

    def _progress(self) -> Progress:
        done = self._written + self._empty + self._found
        return Progress(f"Writing with {self._host.name}", done, self._total, "prompts")

    def write(self, batch: Sequence[int], variants: int, noted: dict[int, int]) -> Steps:
        captions = [_Caption(f, analysis_of(f)) for f in families.get_many(self._study, batch)]
        complete = dict.fromkeys(batch, variants)
        # One wording after another, so that each can be told to differ from those before.
        for variant in range(variants):
            due = [c for c in captions if noted.get(c.family.id, 0) <= variant]
            gaps = [gap for caption in due for gap in self._gaps(caption, variant)]
            self._found += sum(len(plan_slots(c.analysis)) for c in due) - len(gaps)
            for family_id in (yield from self._fill(gaps)):
                complete[family_id] = min(complete[family_id], variant)
        with self._study.writing():
            for family, _ in filter(self._is_current, captions):
                prompts.note_written(self._study, [family.id], self._name, complete[family.id])

    def _fill(self, gaps: list[_Gap]) -> Generator[Progress, None, set[int]]:
        """Try each gap until it is filled or out of tries. Returns the families left short."""
        short = set()
        while gaps:
            left = yield from self._ask(gaps[:_REQUESTS_AT_ONCE])
            gaps = [gap for gap in left if gap.attempts < self._tries] + gaps[_REQUESTS_AT_ONCE:]
            failed = [gap.caption.family.id for gap in left if gap.attempts == self._tries]
            self._empty += len(failed)
            short.update(failed)
        yield self._progress()
        return short

    def _gaps(self, caption: _Caption, variant: int) -> list[_Gap]:
        own = [
            p for p in prompts.of_family(self._study, caption.family.id) if p.writer == self._name
        ]
        gaps = []
        for slot in plan_slots(caption.analysis):
            same = [p for p in own if (p.type, p.truth) == (slot.type, slot.truth)]
            if all(p.variant != variant for p in same):
                request = llm_request.first_request(caption.analysis, slot, [p.text for p in same])
                gaps.append(_Gap(caption, slot, variant, request))
        return gaps

    def _ask(self, gaps: Sequence[_Gap]) -> Generator[Progress, None, list[_Gap]]:
        """Store the replies that pass, and return the gaps that are left."""
        yield (progress := self._progress())
        if not self._host.started:
            yield from waiting(self._host.start(), Progress(f"Loading {self._host.name}"))
        seeds = [
            llm_request.seed_for(self._seed, g.caption.family.text, g.slot, g.variant, g.attempts)
            for g in gaps
        ]
        replies = yield from waiting(self._host.reply([g.chat for g in gaps], seeds), progress)
        answered = [(g, r) for g, r in zip(gaps, replies.texts, strict=True) if r is not None]
        with self._study.writing():
            left = [gap for gap, reply in answered if not self._settle(gap, reply)]
        self._renew()
        if replies.stopped:
            raise EarmarkError(replies.stopped)
        return left

    def _settle(self, gap: _Gap, reply: str) -> bool:
        study, (family, analysis) = self._study, gap.caption
        gap.attempts += 1
        if not self._is_current(gap.caption):
            return False
        existing = prompts.of_family(study, family.id)
        shared = [p for p in rules.write_family(analysis, range(1)) if p.kind != "negation"]
        taken = {llm_checks.fingerprint(p.text) for p in (*shared, *(p.prompt for p in existing))}
        text = llm_checks.tidy(reply)
        if fault := llm_checks.check(text, analysis, gap.slot, taken):
            self._faults[fault.kind] += 1
            gap.refusal = text.replace(llm_request.CUT_OFF, ""), fault.advice
            return False
        if not families.get(study, family.id).events:
            families.set_events(study, [(family.id, analysis.events, None, rules.WRITER)])
        prompts.add(study, [(family.id, not_yet_in(existing, shared))], rules.WRITER)
        prompt = Prompt(text, "negation", *gap.slot, gap.variant)
        prompts.add(study, [(family.id, [prompt])], self._name)
        self._written += 1
        return True

    def _is_current(self, caption: _Caption) -> bool:
        """False if the split was corrected meanwhile, so that the truths name other events."""
        stored = families.get(self._study, caption.family.id).phrases
        return stored in ((), tuple(event.phrase for event in caption.analysis.events))

    def outcome(self, captions: int) -> Outcome:
        summary = (
            f"Wrote {counted(self._written, 'negated prompt')} for "
            f"{counted(captions, 'caption')} with {self._name}."
        )
        notices = []
        if self._faults:
            replies = counted(self._written + self._faults.total(), "reply", "replies")
            reasons = ", ".join(f"{kind} {n:,}" for kind, n in self._faults.most_common())
            notices.append(f"Refused {self._faults.total():,} of {replies}: {reasons}.")
        if self._empty:
            summary += f" Failed, and left empty: {self._empty:,}."
            notices.append(
                "Running again tries only the empty ones. For new draws, give another seed "
                f"(--seed {self._seed + 1}) or more tries."
            )
        return Outcome(summary, notices, self._empty)
