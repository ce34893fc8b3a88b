"""The default writer: negated prompts from sentence frames, with no model."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from workbench.prompts.analysis import Analysis
from workbench.prompts.model import ABSENT, PRESENT, Prompt
from workbench.prompts.phrasing.forms import Forms
from workbench.prompts.sentences import needs
from workbench.prompts.sentences.fields import frame_fields
from workbench.prompts.sentences.frames import frames_for, quiet_scenes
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
    count = len(analysis.events)
    seed, first_style = divmod(seed, _STYLES)
    fields = _Fields(analysis.forms)
    scopes = {truth: scope for _, scope, truth in slots}
    asked = _needs(fields, scopes, first_style, analysis.forms)
    walks = []
    for kind, scope, truth in slots:
        frames, spare, stride = _walk(kind, scope == "full", held, asked[truth])
        seed, start = divmod(seed, len(frames))
        if spare:
            frames, start, stride = frames[start:] + frames[:start] + spare, 0, 1
        walks.append((kind, scope, truth, frames, start, stride, fields[truth, first_style]))

    family = []
    if 0 in variants:
        family.append(Prompt(analysis.caption, "positive", truth=(PRESENT,) * count))
    for variant in variants:
        for kind, scope, truth, frames, start, stride, filling in walks:
            size = len(frames)
            if variant >= size:
                filling = fields[truth, (first_style + variant // size) % _STYLES]
            frame = frames[(start + variant * stride) % size]
            text = frame % filling
            if frame[0] == "%":
                text = text[0].upper() + text[1:]
            family.append(_new(Prompt, (text, "negation", kind, scope, truth, variant)))
    if 0 in variants:
        for truth, scope in scopes.items():
            if scope == "full":
                text = quiet_scenes()[seed % len(quiet_scenes())]
            else:
                text = fields[truth, first_style]["alone"]
            text = text[0].upper() + text[1:]
            family.append(_new(Prompt, (text, "omission", None, scope, truth, 0)))
    return family


class _Fields(dict[tuple[tuple[str, ...], int], dict[str, str]]):
    """A frame's fields for each truth and style, worked out when first asked for."""

    def __init__(self, forms: Sequence[Forms]) -> None:
        self._forms = forms

    def __missing__(self, key: tuple[tuple[str, ...], int]) -> dict[str, str]:
        fields = self[key] = frame_fields(self._forms, *key)
        return fields


def _needs(
    fields: _Fields, scopes: dict[tuple[str, ...], str], style: int, forms: Sequence[Forms]
) -> dict[tuple[str, ...], int]:
    """What each truth asks of its frame."""
    denying = needs.of_denials(forms) if len(forms) > 1 else []
    return {
        truth: needs.of_full_scope(fields[truth, style], forms)
        if scope == "full"
        else denying[truth.index(ABSENT)] | needs.of_kept(fields[truth, style])
        for truth, scope in scopes.items()
    }


@lru_cache(maxsize=1 << 14)
def _walk(
    kind: str, full: bool, held: frozenset[str], asked: int
) -> tuple[tuple[str, ...], tuple[str, ...], int]:
    """Its frames, and a stride that visits each sure one once, with neighbours far apart."""
    sure, spare = frames_for(kind, full, held, asked)
    size = len(sure)
    return sure, spare, next(n for n in range(size * 3 // 8 + 1, size + 2) if gcd(n, size) == 1)
