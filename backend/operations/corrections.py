"""Correcting a caption's split or a prompt's wording. Finished clips and answers are kept."""

from collections.abc import Sequence

from backend.operations import planning
from backend.operations.drafting import Order, draft
from backend.operations.negate import not_yet_in, store_drafts
from workbench import ids
from workbench.errors import EarmarkError
from workbench.prompts import rules
from workbench.prompts.analysis import analyse_split
from workbench.prompts.model import ABSENT, FAINT, PRESENT, Prompt
from workbench.store import families, prompts
from workbench.store.study import Study
from workbench.tables.cells import clean_text

USER = "user"


def add_caption(study: Study, text: str) -> int:
    """Add one typed caption with its family, and return the family's id."""
    text = clean_text(text)
    if not text:
        raise EarmarkError("The caption is empty. Type what can be heard.")
    with study.writing():
        families.add_captions(study, [(text, (), ())])
        family = families.find(study, ids.caption_id(text))
        assert family
        if not prompts.variants_of(study, family.id, rules.WRITER):
            order = Order(family.text, family.phrases, 0, 1)
            store_drafts(study, {family.id: order}, [draft(order)])
    return family.id


def correct_split(study: Study, family_id: int, phrases: Sequence[str]) -> None:
    """Give a caption other events, and write its prompts again."""
    phrases = list(dict.fromkeys(filter(None, map(clean_text, phrases))))
    if not phrases:
        raise EarmarkError("Name at least one sound event, one to a line.")
    with study.writing():
        family = families.get(study, family_id)
        analysis = analyse_split(family.text, phrases)
        if analysis.set_aside:
            raise EarmarkError(f"These events cannot be negated: {analysis.set_aside}")
        old = prompts.of_family(study, family_id)
        if old and family.phrases == tuple(event.phrase for event in analysis.events):
            return
        variants = prompts.variants_of(study, family_id, rules.WRITER) or 1
        planned = planning.seeds_by_system(study, family_id)
        prompts.retire(study, [prompt.id for prompt in old])
        prompts.forget_writers(study, family_id)
        families.set_events(study, [(family_id, analysis.events, None, USER)])
        rejected = prompts.rejected_texts(study, family_id)
        written = [
            p for p in rules.write_family(analysis, range(variants)) if p.text not in rejected
        ]
        prompts.add(study, [(family_id, written)], rules.WRITER)
        prompts.note_written(study, [family_id], rules.WRITER, variants)
        for kept in (p for p in old if p.kind == "negation" and p.writer != rules.WRITER):
            carried = _carried(kept.prompt, family.phrases, [e.phrase for e in analysis.events])
            again = not_yet_in(prompts.of_family(study, family_id), [carried])
            prompts.add(study, [(family_id, again)], kept.writer)
        planning.plan_like(study, family_id, planned)


def _carried(prompt: Prompt, old: Sequence[str], new: Sequence[str]) -> Prompt:
    """Another writer's prompt under a new split, with its truth only where that still follows."""
    if prompt.scope == "full":
        return prompt._replace(truth=(ABSENT,) * len(new))
    states = dict(zip(old, prompt.truth, strict=False))
    gone, come = [p for p in old if p not in new], [p for p in new if p not in old]
    if states and len(gone) == len(come) == 1 and old.index(gone[0]) == new.index(come[0]):
        states[come[0]] = states[gone[0]]  # one event was reworded in its place
    truth = tuple(states.get(phrase, "") for phrase in new)
    if all(truth) and ABSENT in truth:
        return prompt._replace(truth=truth, scope=_scope_of(truth))
    return prompt._replace(truth=())


def set_aside(study: Study, family_id: int) -> None:
    """Take a caption out of the work, until its events are corrected."""
    with study.writing():
        prompts.retire(study, [prompt.id for prompt in prompts.of_family(study, family_id)])
        prompts.forget_writers(study, family_id)
        families.set_events(study, [(family_id, (), "It was taken out by hand.", USER)])


def _scope_of(truth: Sequence[str]) -> str:
    if ABSENT not in truth:
        raise EarmarkError("A negation denies something. Mark at least one event as absent.")
    if FAINT in truth:
        return "mixed"
    return "partial" if PRESENT in truth else "full"


def correct_prompt(study: Study, prompt_id: int, corrected: Prompt) -> None:
    """Replace a prompt with a new one, to which no rating of the old one carries."""
    corrected = corrected._replace(text=clean_text(corrected.text))
    if not corrected.text:
        raise EarmarkError("The prompt is empty. Type its wording.")
    with study.writing():
        (old,) = prompts.get_many(study, [prompt_id])
        if corrected == old.prompt:
            return
        if corrected.truth != old.truth:
            corrected = corrected._replace(scope=_scope_of(corrected.truth))
        others = [p for p in prompts.of_family(study, old.family_id) if p.id != old.id]
        if any(p.text == corrected.text for p in others):
            raise EarmarkError("This caption has a prompt with that wording. Word it differently.")
        planned = planning.seeds_by_system(study, old.family_id)
        prompts.retire(study, [old.id], rejected=True)
        prompts.add(study, [(old.family_id, [corrected])], USER)
        planning.plan_like(study, old.family_id, planned)


def remove_prompt(study: Study, prompt_id: int) -> None:
    prompts.retire(study, [prompt_id], rejected=True)
