"""The default writer: negated prompts from sentence frames, with no model."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from workbench.prompts.analysis import Analysis
from workbench.prompts.fields import frame_fields
from workbench.prompts.forms import Forms
from workbench.prompts.frames import DENIED, KEPT, Needs, frames_for, quiet_scenes
from workbench.prompts.model import ABSENT, PRESENT, Prompt
from workbench.prompts.slots import Slot, caption_seed, plan_slots
from workbench.prompts.typerule import marker_words

WRITER = "rules"

_new = tuple.__new__  # half the cost of Prompt(...), a million times over
_UNINTRODUCED = re.compile(r"the (?:music|people|children|kids|men|women|adults)\b")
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
    openings = _openings(analysis.forms)
    needs = {
        truth: _needs(fields[truth, first_style], truth, openings, analysis.forms)
        for truth in {slot.truth for slot in slots}
    }
    for slot in slots:
        walk, spare = _walk(slot, held, needs[slot.truth])
        seed, start = divmod(seed, walk.size)
        if spare:
            frames = (*walk.frames[start:], *walk.frames[:start], *spare)
            start, walk = 0, _Walk(*slot, frames, len(frames), 1)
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
                text = fields[truth, first_style]["alone"]
            family.append(Prompt(text[0].upper() + text[1:], "omission", None, scope, truth))
    return family


class _Fields(dict[tuple[tuple[str, ...], int], dict[str, str]]):
    """A frame's fields for each truth and style, worked out when first asked for."""

    def __init__(self, forms: Sequence[Forms]) -> None:
        self._forms = forms

    def __missing__(self, key: tuple[tuple[str, ...], int]) -> dict[str, str]:
        fields = self[key] = frame_fields(self._forms, *key)
        return fields


class _Walk(NamedTuple):
    type: str
    scope: str
    truth: tuple[str, ...]
    frames: tuple[str, ...]
    size: int
    stride: int


def _openings(forms: Sequence[Forms]) -> tuple[str, ...]:
    """For each event, which half must open a prompt that denies it; empty if either may."""
    sources = [one.source for one in forms]
    renamed = {number for one in forms if one.otherwise for number in one.takes_in}
    return tuple(
        KEPT  # "no other people talk"
        if one.absent_otherwise
        else DENIED  # "someone else talks"
        if one.number in renamed
        else KEPT  # "a dog barks, but the dog does not growl"
        if one.source and sources.count(one.source) > 1
        else ""
        for one in forms
    )


def _needs(
    fields: dict[str, str],
    truth: tuple[str, ...],
    openings: tuple[str, ...],
    forms: Sequence[Forms],
) -> Needs:
    full = truth.count(ABSENT) == len(truth)
    denied = [one.absent for one, state in zip(forms, truth, strict=True) if state == ABSENT]
    kept, heard = fields.get("kept", ""), fields.get("heard", "")
    staying = (one for one, state in zip(forms, truth, strict=True) if state != ABSENT)
    names = {one.subject or one.no for one in denied}
    return Needs(
        several=len(truth) > (1 if full else 2),
        first="" if full else openings[truth.index(ABSENT)],
        unfit=_unfit(fields, forms if full else ()),
        kept_is_heard=kept.startswith("there ") or " hear" in kept,
        denied_is_heard=not all(one.subject for one in denied),
        heard_is_wrapped="sound of " in heard,
        heard_is_added_to=" as well as " in heard or " along with " in heard,
        is_tangled=len(names) > 1 and (len(names) < len(denied) or fields["any"].count(" or ") > 1),
        is_terse=" " not in fields["the"],
        refers_back=not full and any(one.absent.subject in names for one in staying),
    )


def _unfit(fields: dict[str, str], all_denied: Sequence[Forms]) -> tuple[str, ...]:
    # "The people never clap" asks which people.
    definite = fields["doesnt"] and not _UNINTRODUCED.match(fields["doesnt"])
    unfit: tuple[str, ...] = () if definite else ("doesnt", "never")
    plain = {f.source or f.number for f in all_denied if " or " not in f.absent.any}
    if not len(all_denied) == len(plain) == 2 or any(f.after is not None for f in all_denied):
        unfit += ("neither",)
    if fields["no"] == fields["nosound"]:
        unfit += ("no",)
    if "heard" not in fields["unheard"]:
        unfit += ("unheard",)
    return unfit


@lru_cache(maxsize=1 << 14)
def _walk(slot: Slot, held: frozenset[str], needs: Needs) -> tuple[_Walk, tuple[str, ...]]:
    """Through the frames that are sure to read well; and the spare ones."""
    frames, spare = frames_for(slot.type, slot.scope == "full", held, needs)
    return _Walk(*slot, frames, len(frames), _stride(len(frames))), spare


def _stride(size: int) -> int:
    """A step that visits each of `size` frames once, with neighbouring variants far apart."""
    return next(step for step in range(size * 3 // 8 + 1, size + 2) if gcd(step, size) == 1)
