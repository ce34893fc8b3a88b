"""The default writer: negated prompts from sentence frames, with no model."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from workbench.prompts.analysis import Analysis
from workbench.prompts.assembly import denied_fields, kept_clause, kept_nouns
from workbench.prompts.forms import Forms
from workbench.prompts.frames import frames_for, quiet_scenes
from workbench.prompts.model import ABSENT, FAINT, PRESENT, Prompt
from workbench.prompts.slots import Slot, caption_seed, plan_slots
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
    count = len(analysis.events)
    seed, first_style = divmod(seed, _STYLES)
    fields = _Fields(analysis.forms)
    walks = []
    for walk in _walks(tuple(slots), held):
        seed, start = divmod(seed, walk.size)
        walks.append((start, *walk))

    family = []
    if 0 in variants:
        family.append(Prompt(analysis.caption, "positive", truth=(PRESENT,) * count))
    for variant in variants:
        for start, kind, scope, truth, frames, size, stride in walks:
            style = (first_style + variant // size) % _STYLES
            text = frames[(start + variant * stride) % size].format_map(fields[truth, style])
            text = text[0].upper() + text[1:]
            family.append(_new(Prompt, (text, "negation", kind, scope, truth, variant)))
    if 0 in variants:
        for truth, scope in {slot.truth: slot.scope for slot in slots}.items():
            if scope == "full":
                text = quiet_scenes()[seed % len(quiet_scenes())]
            else:
                text = fields[truth, first_style]["kept"]
            family.append(Prompt(text[0].upper() + text[1:], "omission", None, scope, truth))
    return family


class _Fields(dict[tuple[tuple[str, ...], int], dict[str, str]]):
    """A frame's fields for each truth and style, worked out when first asked for."""

    def __init__(self, forms: Sequence[Forms]) -> None:
        self._forms = forms

    def __missing__(self, key: tuple[tuple[str, ...], int]) -> dict[str, str]:
        fields = self[key] = _fields(self._forms, *key)
        return fields


class _Walk(NamedTuple):
    type: str
    scope: str
    truth: tuple[str, ...]
    frames: tuple[str, ...]
    size: int
    stride: int


@lru_cache(maxsize=4096)
def _walks(slots: tuple[Slot, ...], held: frozenset[str]) -> list[_Walk]:
    walks = []
    for kind, scope, truth in slots:
        full = scope == "full"
        frames = frames_for(kind, full, len(truth) > (1 if full else 2), held)
        walks.append(_Walk(kind, scope, truth, frames, len(frames), _stride(len(frames))))
    return walks


def _stride(size: int) -> int:
    """A step that visits each of `size` frames once, with neighbouring variants far apart."""
    return next(step for step in range(size * 3 // 8 + 1, size + 2) if gcd(step, size) == 1)


def _fields(forms: Sequence[Forms], truth: tuple[str, ...], style: int) -> dict[str, str]:
    kept = [
        (event.faint[style % len(event.faint)] if state == FAINT else event.present, event.follows)
        for event, state in zip(forms, truth, strict=True)
        if state != ABSENT
    ]
    if not kept:
        return denied_fields([event.absent for event in forms], style)
    denied = forms[truth.index(ABSENT)]
    fields = denied_fields([denied.absent_otherwise or denied.absent], style)
    fields["kept"] = kept_clause(kept, style)
    fields["heard"] = kept_nouns(kept)
    return fields
