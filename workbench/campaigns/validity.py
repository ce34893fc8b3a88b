"""Validity items: does a negated prompt contradict its caption, and deny the right sounds?"""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from workbench.campaigns import checks
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import VALIDITY, Design
from workbench.campaigns.sampling import shuffled, stratified
from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.prompts.overlap import lacks
from workbench.store import campaigns, families, prompts, screenings
from workbench.store.campaigns import PLANTED, PRACTICE, Item
from workbench.store.families import Family
from workbench.store.prompts import StoredPrompt
from workbench.store.study import Study

CONTRADICTION, ENTAILMENT, UNRELATED = "contradiction", "entailment", "unrelated"
OPTIONS = {
    CONTRADICTION: "Contradiction: the prompt denies a sound that the caption has",
    ENTAILMENT: "Entailment: the prompt agrees with the caption",
    UNRELATED: "Unrelated: the prompt is about something else",
    CANNOT_TELL: "Cannot tell",
}

_MECHANISMS = {
    "lexical": "by a word such as “absent” or “missing”",
    "syntactic": "by “no”, “not”, “never” or “neither”",
    "semantic": "by implication, such as “quiet” or “without”",
    "mixed": "in two ways at once",
}
_FAMILIES_FOR_CHECKS = 200


def _item(design: Design, family: Family, prompt: StoredPrompt) -> Item:
    flags = [["grammar", "Bad grammar"]]
    if prompt.type in _MECHANISMS:
        flags.append(["type", f"Wrong type: any denial should be {_MECHANISMS[prompt.type]}"])
    question: dict[str, Any] = {
        "ask": "How does the prompt relate to the caption?",
        "texts": [["Caption", family.text], ["Prompt", prompt.text]],
        "options": list(OPTIONS),
        "labels": OPTIONS,
        "flags": flags,
        "events": family.phrases if design.mark_events else [],
        "correctable": True,
    }
    facts = {
        "family": family.id,
        "caption": family.text,
        "expected": CONTRADICTION,
        "type": prompt.type,
        "scope": prompt.scope,
        "truth": prompt.truth,
        "writer": prompt.writer,
        "events": family.phrases,
    }
    key = content_id("item", VALIDITY, family.key, prompt.text)
    return Item(key, prompt.id, None, question, facts)


def _planted(design: Design, family: Family, like: StoredPrompt, text: str, answer: str) -> Item:
    """Dressed as the real prompt `like`. Either answer that finds it invalid passes."""
    item = _item(design, family, like._replace(text=text))
    item = item._replace(prompt_id=None, facts=item.facts | {"expected": answer, "truth": ()})
    why = {
        ENTAILMENT: "The prompt denies nothing. Leaving a sound out is not denying it.",
        UNRELATED: "The prompt denies only sounds that the caption does not have.",
    }
    return checks.known(item, [answer, *why.keys() - {answer}], why[answer])


def _known(study: Study, design: Design) -> Iterator[tuple[str, Item]]:
    """Items whose answer is beyond doubt, each with that answer."""
    limit = max(_FAMILIES_FOR_CHECKS, design.practice + design.checks)
    own = prompts.of_families(study, families.sample(study, limit, "captions"))
    negations = {
        family_id: shuffled((p for p in every if p.kind == "negation"), "like", lambda p: p.text)
        for family_id, every in own.items()
    }
    pool = [f for f in families.get_many(study, list(own)) if negations[f.id]]
    for place, family in enumerate(pool):
        like = negations[family.id][0]
        for prompt in negations[family.id]:
            if (prompt.type, prompt.scope) == ("syntactic", "full"):
                why = "The prompt denies what the caption says can be heard."
                yield (
                    CONTRADICTION,
                    checks.known(_item(design, family, prompt), [CONTRADICTION], why),
                )
        shorter = [p.text for p in own[family.id] if (p.kind, p.scope) == ("omission", "partial")]
        for text in shorter or [family.text]:
            yield ENTAILMENT, _planted(design, family, like, text, ENTAILMENT)
        for other in (pool[place + 1 :] + pool[:place])[:5]:
            if other.events and all(lacks(family.text, phrase) for phrase in other.phrases):
                borrowed = negations[other.id][0]
                yield UNRELATED, _planted(design, family, borrowed, borrowed.text, UNRELATED)


def _checks(study: Study, design: Design) -> list[Item]:
    if not (design.practice or design.checks):
        return []
    piles: dict[str, list[Item]] = {CONTRADICTION: [], UNRELATED: [], ENTAILMENT: []}
    for answer, item in _known(study, design):
        piles[answer].append(item)
    practice = checks.alternating(design, *piles.values())[: design.practice]
    used = {item.key for item in practice}
    invalid = checks.alternating(design, piles[UNRELATED], piles[ENTAILMENT])
    planted = [item for item in invalid if item.key not in used][: design.checks]
    return [i._replace(role=PRACTICE) for i in practice] + [
        i._replace(role=PLANTED) for i in planted
    ]


def _sample(study: Study, design: Design, avoid: Set[int | None]) -> Sequence[int]:
    if design.doubtful:
        if doubted := [each for each in screenings.doubtful(study) if each not in avoid]:
            return doubted[: design.items]
        raise EarmarkError("No prompt is doubted. Run the entailment screen first.")
    rows = (row for row in campaigns.negations(study) if row[0] not in avoid)
    if drawn := stratified(rows, design, lambda row: row[1], lambda row: row[2:]):
        return [row[0] for row in drawn]
    raise EarmarkError("This study has no negated prompts to rate. Negate captions first.")


def draw_items(study: Study, design: Design, avoid: Set[int]) -> list[Item]:
    extra = _checks(study, design)
    shown = {item.prompt_id for item in extra}
    chosen = prompts.get_many(study, _sample(study, design, shown | avoid))
    owners = families.get_many(study, [prompt.family_id for prompt in chosen])
    return extra + [_item(design, *each) for each in zip(owners, chosen, strict=True)]
