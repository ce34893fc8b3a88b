"""The default writer: negated prompts from sentence frames, with no model."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from workbench.prompts.analysis import Analysis
from workbench.prompts.assembly import denied_fields
from workbench.prompts.forms import Denial, Forms, Statement
from workbench.prompts.frames import DENIED, KEPT, frames_for, quiet_scenes
from workbench.prompts.kept import Kept, kept_clause, kept_nouns
from workbench.prompts.model import ABSENT, FAINT, PRESENT, Prompt
from workbench.prompts.slots import Slot, caption_seed, plan_slots
from workbench.prompts.typerule import marker_words

WRITER = "rules"

_new = tuple.__new__  # half the cost of Prompt(...), a million times over
_AS_OBJECT = {"he": "him", "she": "her", "they": "them", "it": "it"}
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
    for walk in _walks(tuple(slots), held, _openings(analysis.forms)):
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
                text = fields[truth, first_style]["alone"]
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


@lru_cache(maxsize=4096)
def _walks(slots: tuple[Slot, ...], held: frozenset[str], openings: tuple[str, ...]) -> list[_Walk]:
    walks = []
    for kind, scope, truth in slots:
        full = scope == "full"
        first = "" if full else openings[truth.index(ABSENT)]
        frames = frames_for(kind, full, len(truth) > (1 if full else 2), held, first)
        walks.append(_Walk(kind, scope, truth, frames, len(frames), _stride(len(frames))))
    return walks


def _stride(size: int) -> int:
    """A step that visits each of `size` frames once, with neighbouring variants far apart."""
    return next(step for step in range(size * 3 // 8 + 1, size + 2) if gcd(step, size) == 1)


def _fields(forms: Sequence[Forms], truth: tuple[str, ...], style: int) -> dict[str, str]:
    staying = [pair for pair in zip(forms, truth, strict=True) if pair[1] != ABSENT]
    if not staying:
        return denied_fields([_among_all(one) for one in forms], style)
    denied = forms[truth.index(ABSENT)]
    fields = denied_fields([denied.absent_otherwise or denied.absent], style)
    fields = fields | _kept_fields(_kept(staying, None), style)
    if FAINT in truth:
        # In "the faint sound of rain instead of wind", loud wind would do.
        fields["some"] = fields["the"]
    if denied.absent_otherwise:
        return fields
    if denied.pronoun and len(staying) == 1:
        _refer_back(fields, denied, staying[0][0])
    for one, _ in staying:
        if denied.number in one.takes_in:
            apart = _kept_fields(_kept(staying, denied.number), style)
            return fields | apart | {"alone": fields["alone"]}
    return fields


@lru_cache(maxsize=1 << 14)
def _kept_fields(kept: Kept, style: int) -> dict[str, str]:
    heard = kept_nouns(kept)
    clause = kept_clause(kept, style, heard)
    return {"kept": clause, "alone": clause, "heard": heard}


def _refer_back(fields: dict[str, str], denied: Forms, kept: Forms) -> None:
    """Changes "a dog barks, but the dog does not growl" to "but it does not growl"."""
    same = kept.pronoun == denied.pronoun and kept.absent.subject == denied.absent.subject
    if same and denied.absent.definite:
        subject = denied.absent.never.partition(" never ")[0]
        for field in ("doesnt", "never"):
            fields[field] = denied.pronoun + fields[field].removeprefix(subject)


def _of_one_source(staying: list[tuple[Forms, str]]) -> Kept:
    """For a present and a faint sound of one source: "a girl talks and she laughs faintly"."""
    (faint, state), (present, _) = sorted(staying, key=lambda pair: pair[1] != FAINT)
    name = faint.absent.subject
    if state != FAINT or not name or name != present.absent.subject or faint.takes_in:
        return ()
    if faint.pronoun != present.pronoun:
        return ()
    weak = faint.faint[0]
    referring = weak._replace(
        noun=weak.noun.replace(f" of {name} ", f" of {_AS_OBJECT[faint.pronoun]} "),
        clauses=tuple(clause.replace(name, faint.pronoun, 1) for clause in weak.clauses),
    )
    return (present.present, False), (referring, False)


def _kept(staying: list[tuple[Forms, str]], denied: int | None) -> Kept:
    """The statements of what stays, set apart from the event numbered `denied`."""
    if len(staying) == 2 and staying[0][0].pronoun and (pair := _of_one_source(staying)):
        return pair
    kept: list[tuple[Statement, bool]] = []
    faint = None
    for one, state in staying:
        statement = one.present
        if state == FAINT:
            statement = one.faint[0]
            faint = (len(kept), one.faint[1]) if len(one.faint) > 1 else None
        if one.otherwise and denied in one.takes_in:
            statement = one.otherwise[state == FAINT]
        kept.append((statement, one.follows))
    if faint:
        at, after = faint
        for beside, (statement, _) in enumerate(kept):
            if statement.subject == after.subject and " and " not in statement.noun:
                kept.insert(beside + 1, (after, False))
                del kept[at + (at > beside)]
                break
    return tuple(kept)


def _among_all(forms: Forms) -> Denial:
    """Beside other sounds, a bare "noise" is "any other noise"."""
    vague = forms.absent.no in ("no noise", "no noises", "no sound", "no sounds")
    return forms.absent_otherwise if vague and forms.absent_otherwise else forms.absent
