"""The default writer: negated prompts from sentence frames, with no model."""

from functools import lru_cache
from math import gcd

from workbench.prompts.analysis import Analysis
from workbench.prompts.model import ABSENT, PRESENT, Prompt
from workbench.prompts.sentences import needs
from workbench.prompts.sentences.fields import frame_fields
from workbench.prompts.sentences.frames import Templates, frames_for, quiet_scenes
from workbench.prompts.slots import caption_seed, plan_slots
from workbench.prompts.typerule import marker_words

WRITER = "rules"

_new = tuple.__new__  # half the cost of Prompt(...), a million times over
_STYLES = 2  # simple and progressive tense, each with its own way to say "faint"


def write_family(analysis: Analysis, variants: range) -> list[Prompt]:
    """A negation for each slot and variant; with variant 0, also the positive and omissions.

    A slot's variants walk through its frames without repeating one, so a variant's text does not
    depend on the range asked for. A caption that was set aside has no family.
    """
    slots = plan_slots(analysis)
    if not slots:
        return []
    seed = caption_seed(analysis.caption) >> 16
    held = marker_words(analysis.caption)
    forms = analysis.forms
    seed, first_style = divmod(seed, _STYLES)
    denying = needs.of_denials(forms) if len(forms) > 1 else []
    # For each truth, what it asks of a frame, its scope and its fields in each style used so far.
    plans: dict[tuple[str, ...], tuple[int, str, list[dict[str, str]]]] = {}
    walks = []
    for kind, scope, truth in slots:
        if not (plan := plans.get(truth)):
            fields = frame_fields(forms, truth, first_style)
            if scope == "full":
                asked = needs.of_full_scope(fields, forms)
            else:
                asked = denying[truth.index(ABSENT)] | needs.of_kept(fields)
            plan = plans[truth] = asked, scope, [fields]
        frames, spare, stride = _walk(kind, scope == "full", held, plan[0])
        seed, start = divmod(seed, len(frames))
        if spare:
            frames, start, stride = frames[start:] + frames[:start] + spare, 0, 1
        walks.append((kind, scope, truth, frames, len(frames), start, stride, plan[2]))

    family = []
    if 0 in variants:
        family.append(Prompt(analysis.caption, "positive", truth=(PRESENT,) * len(forms)))
    for variant in variants:
        for kind, scope, truth, frames, size, start, stride, styled in walks:
            if variant >= size and len(styled) < _STYLES:
                styled.append(frame_fields(forms, truth, 1 - first_style))
            frame, pick = frames[(start + variant * stride) % size]
            text = frame % pick(styled[variant // size % _STYLES])
            if frame[0] == "%":
                text = text[0].upper() + text[1:]
            family.append(_new(Prompt, (text, "negation", kind, scope, truth, variant)))
    if 0 in variants:
        scenes = quiet_scenes()
        for truth, (_, scope, styled) in plans.items():
            text = scenes[seed % len(scenes)] if scope == "full" else styled[0]["alone"]
            text = text[0].upper() + text[1:]
            family.append(_new(Prompt, (text, "omission", None, scope, truth, 0)))
    return family


@lru_cache(maxsize=1 << 14)
def _walk(
    kind: str, full: bool, held: frozenset[str], asked: int
) -> tuple[Templates, Templates, int]:
    """Its frames, and a stride that visits each sure one once, with neighbours far apart."""
    sure, spare = frames_for(kind, full, held, asked)
    size = len(sure)
    return sure, spare, next(n for n in range(size * 3 // 8 + 1, size + 2) if gcd(n, size) == 1)
