"""Audio question items: which description fits this clip?"""

from collections.abc import Iterator, Sequence, Set

from workbench.campaigns import checks, takes
from workbench.campaigns.design import AQA, Design
from workbench.campaigns.sampling import draw, shuffled, stratified
from workbench.campaigns.takes import Take
from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.prompts.model import PRESENT
from workbench.prompts.overlap import lacks
from workbench.store import families, prompts
from workbench.store.campaigns import CONTROL, Item
from workbench.store.prompts import StoredPrompt
from workbench.store.study import Study

DISTRACTORS = ("Too ambiguous", "None of the above")

_CAPTIONS_FOR_DISTRACTORS = 200


def _key(take: Take) -> str:
    return content_id("item", AQA, take.family.key, take.clip.key)


def _candidates(study: Study, design: Design, avoid: Set[int]) -> Iterator[Take]:
    for found in takes.by_family(study, takes.chosen_systems(study, design), avoid):
        if any(p.kind == "negation" for p in prompts.of_family(study, found[0].family.id)):
            yield from {t.clip.id: t for t in reversed(found) if t.kind != "omission"}.values()


def _negated_options(asked: StoredPrompt, family: Sequence[StoredPrompt]) -> list[StoredPrompt]:
    """The family's negations of one type, in one wording per truth."""
    negations = [prompt for prompt in family if prompt.kind == "negation"]
    types = [prompt.type for prompt in negations]
    if asked.kind == "negation":
        type_ = asked.type
    else:
        type_ = "lexical" if "lexical" in types or not types else types[0]
    by_truth: dict[object, StoredPrompt] = {}
    likest = sorted(
        negations,
        key=lambda p: (p.id != asked.id, p.writer != asked.writer, p.variant != asked.variant),
    )
    for prompt in likest:
        if prompt.type == type_:
            by_truth.setdefault(prompt.truth or prompt.scope, prompt)
    return list(by_truth.values())


def _unrelated(take: Take, captions: Sequence[str]) -> list[str]:
    phrases = take.family.phrases or (take.family.text,)
    found = []
    for text in shuffled(captions, _key(take), str):
        if all(lacks(text, phrase) for phrase in phrases):
            found.append(text)
        if len(found) == len(DISTRACTORS):
            return found
    raise EarmarkError(
        f"Too few captions are unrelated to “{take.family.text}” to be its distractors. "
        "Import more captions, or keep the usual distractors."
    )


def _item(study: Study, take: Take, captions: Sequence[str]) -> Item:
    family = take.family
    negated = _negated_options(take.prompt, prompts.of_family(study, family.id))
    truths = {p.text: p.truth for p in negated} | {family.text: (PRESENT,) * len(family.events)}
    # Sorted, so that the stored order holds no clue.
    described = sorted([*truths, *(_unrelated(take, captions) if captions else ())])
    options = described if captions else [*described, *DISTRACTORS]
    question = {
        "ask": "Which description fits the sound best?",
        "options": options,
        "shuffled": len(described),
    }
    facts = take.facts() | {"expected": take.prompt.text, "options": len(options), "truths": truths}
    return Item(_key(take), take.prompt.id, take.clip.id, question, facts)


def draw_items(study: Study, design: Design, avoid: Set[int]) -> list[Item]:
    captions = []
    if design.unrelated_distractors:
        pool = families.sample(study, _CAPTIONS_FOR_DISTRACTORS, "captions")
        captions = [family.text for family in families.get_many(study, pool)]
    sure = {_key(take): take for take in takes.known(study, design, avoid)}.values()
    piles = [
        [
            checks.known(
                _item(study, take, captions), [take.prompt.text], "The sound was made from it."
            )
            for take in draw(pile, design.practice + design.checks, f"known {design.seed}", _key)
        ]
        for pile in ([t for t in sure if t.kind == kind] for kind in ("negation", "positive"))
    ]
    extra = checks.cast(design, checks.alternating(design, *piles), CONTROL)
    used = {item.key for item in extra}
    fresh = (take for take in _candidates(study, design, avoid) if _key(take) not in used)
    drawn = stratified(fresh, design, _key, lambda take: take.stratum)
    return extra + [_item(study, take, captions) for take in drawn]
