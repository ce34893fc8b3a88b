"""Audio question items: which description fits this clip?"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.campaigns.sampling import draw
from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.store import clips, families, prompts
from workbench.store.campaigns import Item
from workbench.store.prompts import StoredPrompt
from workbench.store.study import Study
from workbench.store.systems import CONTROL, RECORDING, System

KIND = "aqa"
DISTRACTORS = ("Too ambiguous", "None of the above")


class _Candidate(NamedTuple):
    family: families.Family
    prompt: StoredPrompt
    system: System
    clip: clips.Clip

    @property
    def key(self) -> str:
        return content_id("item", KIND, self.family.key, self.clip.key)


def _candidates(study: Study, chosen: Sequence[System]) -> Iterator[_Candidate]:
    by_id = {system.id: system for system in chosen}
    recordings = next((system for system in chosen if system.nature == RECORDING), None)
    for family_id in clips.families_with_audio(study):
        own = {prompt.id: prompt for prompt in prompts.of_family(study, family_id)}
        if not any(prompt.kind == "negation" for prompt in own.values()):
            continue
        family, seen = families.get(study, family_id), set()
        for prompt_id, system_id, clip in clips.of_family(study, family_id):
            system, prompt = by_id.get(system_id), own[prompt_id]
            if not system or clip.audio_id is None or prompt.kind == "omission" or clip.id in seen:
                continue
            # Nobody could name a control's stand-in texture, so it has no right answer.
            if clip.known or system.nature != CONTROL:
                seen.add(clip.id)
                yield _Candidate(family, prompt, system, clip)
        if recordings and (original := clips.original(study, family_id)):
            positive = next(prompt for prompt in own.values() if prompt.kind == "positive")
            yield _Candidate(family, positive, recordings, original)


def _negated_options(asked: StoredPrompt, family: Sequence[StoredPrompt]) -> list[str]:
    """The family's negations of one type, in one wording per truth."""
    negations = [prompt for prompt in family if prompt.kind == "negation"]
    types = [prompt.type for prompt in negations]
    if asked.kind == "negation":
        type_ = asked.type
    else:
        type_ = "lexical" if "lexical" in types else types[0]
    by_truth: dict[object, str] = {}
    likest = sorted(
        negations,
        key=lambda p: (p.id != asked.id, p.writer != asked.writer, p.variant != asked.variant),
    )
    for prompt in likest:
        if prompt.type == type_:
            by_truth.setdefault(prompt.truth or prompt.scope, prompt.text)
    return list(by_truth.values())


def draw_items(study: Study, count: int, seed: int, chosen: Sequence[System]) -> list[Item]:
    items = []
    for candidate in draw(_candidates(study, chosen), count, seed, lambda c: c.key):
        family, prompt, system, clip = candidate
        negated = _negated_options(prompt, prompts.of_family(study, family.id))
        descriptions = sorted({family.text, *negated})  # sorted, so the order holds no clue
        question = {
            "ask": "Which description fits the sound best?",
            "options": [*descriptions, *DISTRACTORS],
            "shuffled": len(descriptions),
        }
        facts = {
            "caption": family.text,
            "expected": prompt.text,
            "clip": "original" if system.nature == RECORDING else prompt.kind,
            "system": system.label,
            "system_title": system.title,
            "type": prompt.type,
            "scope": prompt.scope,
            "truth": prompt.truth,
            "writer": prompt.writer,
            "events": family.phrases,
            "options": len(descriptions) + len(DISTRACTORS),
        }
        items.append(Item(candidate.key, prompt.id, clip.id, question, facts))
    if not items:
        raise EarmarkError(
            "There is no clip to ask about. Generate audio for negated prompts first. "
            "A control's clip counts only if the control knows all of its sounds."
        )
    return items
