"""Validity items: does a negated prompt contradict its caption?"""

from workbench.campaigns.sampling import draw
from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.store import families, prompts, screenings
from workbench.store.campaigns import Item
from workbench.store.study import Study

KIND = "validity"
CONTRADICTION, CANNOT_TELL = "contradiction", "cannot tell"
OPTIONS = {
    CONTRADICTION: "Contradiction: the prompt denies a sound that the caption has",
    "entailment": "Entailment: the prompt agrees with the caption",
    "unrelated": "Unrelated: the prompt is about something else",
    CANNOT_TELL: "Cannot tell",
}


def draw_items(study: Study, count: int, seed: int, *, doubtful: bool) -> list[Item]:
    if doubtful:
        chosen = screenings.doubtful(study)[:count]
        if not chosen:
            raise EarmarkError("No prompt is doubted. Run the entailment screen first.")
    else:
        drawn = draw(prompts.negations(study), count, seed, lambda row: row[1] + row[2])
        chosen = [prompt_id for prompt_id, _, _ in drawn]
        if not chosen:
            raise EarmarkError("This study has no negated prompts to rate. Negate captions first.")
    items = {}
    for prompt in prompts.get_many(study, chosen):
        family = families.get(study, prompt.family_id)
        key = content_id("item", KIND, family.key, prompt.text)
        question = {
            "ask": "How does the prompt relate to the caption?",
            "texts": [["Caption", family.text], ["Prompt", prompt.text]],
            "options": list(OPTIONS),
            "labels": OPTIONS,
        }
        facts = {
            "caption": family.text,
            "expected": CONTRADICTION,
            "type": prompt.type,
            "scope": prompt.scope,
            "truth": prompt.truth,
            "writer": prompt.writer,
            "events": family.phrases,
        }
        items[key] = Item(key, prompt.id, None, question, facts)
    return list(items.values())
