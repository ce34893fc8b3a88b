"""Sets a general event apart from a particular one, with "other" or "else"."""

import re
from functools import partial

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.phrasing.antecedents import is_a_narrowed_name
from workbench.prompts.phrasing.denials import OTHER_ALREADY
from workbench.prompts.phrasing.forms import Forms, Statement
from workbench.prompts.phrasing.noun_wording import bare_noun, full_noun, is_countable
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.sameness.identity import Identity, covers
from workbench.prompts.sameness.kinship import is_kind_of, voiced_alike
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, POWERED, PRONOUNS, VAGUE

_RUNNING = LISTS["running"] | {""}
# The kinds of source that a general name stands for, where they are more than its own.
_NAMED = {"something": ("thing", *POWERED), "machine": ("machine", "engine")}
_WIDE_NAMES = frozenset({"vehicle", "machine", "machinery", "instrument", "traffic", "voice"})
_NO_TRAFFIC = frozenset({"door", "alarm", "siren"})
_ANY_SOUND = frozenset({"", "emit", "change", "call"})
_ANY_CREATURE = frozenset({"animal", "creature", "wildlife"})
_SORTS = {"animal": {"domestic", "farm"}, "bird": {"wild"}, "insect": {"wild"}}
# A woman who speaks is "a speaker", and a timer that beeps is "a device".
_ANY_DOER = {"speaker": ("human",), "singer": ("human",), "device": ("thing", "machine", "")}


def needs_other(group: Group, groups: list[Group]) -> bool:
    """Whether a plain denial of it would deny another event too."""
    own = group.identities[0]
    cases = [one.identities[0] for one in groups if one is not group]
    if own.group == "traffic":
        return any(map(_is_traffic, cases))
    loose = own.source == "instrument" or not (own.stated or own.source)
    if loose and any(_is_a_sort_of(group, other) for other in groups if other is not group):
        return True
    if own.source and any(_may_be_one_of(own, case) or _is_wider(own, case) for case in cases):
        return True
    if "other" in group.mentions[0].subject.determiner and own.kind != "human" and cases:
        return True  # "bugles and other horns"
    is_stuff = own.group == "wind" or own.source == "steam"  # there is no "other wind"
    return group.covers_another and not is_stuff


def _is_wider(own: Identity, case: Identity) -> bool:
    """Whether its source's name fits the case's too, and its sound does not tell them apart."""
    if case.source in ("", "crowd") or own.details - _SORTS.get(case.kind, set()):
        return False
    fits = is_kind_of(case.source, own.source)
    if own.source in _ANY_CREATURE and own.source != case.source:
        return case.kind in CREATURES
    if own.kind in CREATURES:  # whatever they do, since it may lose its verb in a denial
        same = own.source == case.source
        return own.plural > case.plural if same else fits or own.source == case.kind
    if own.kind == "human" and own.source == case.source and own.plural > case.plural:
        return voiced_alike(own, case) or {own.group, case.group} == {"shout", "squeal"}
    if case.kind in _ANY_DOER.get(own.source, ()) and own.source != case.source:
        return own.plural == case.plural and own.group == case.group not in VAGUE
    return fits and own.kind != "human" and not own.stated


def _is_a_sort_of(group: Group, other: Group) -> bool:
    """Whether a loose name takes it in, as "electric sounds" does an electric organ."""
    own, case, name = group.identities[0], other.identities[0], group.mentions[0].subject
    if own.source == "instrument":
        musical = case.group in ("music", "play") or (case.group == "ring" and not own.stated)
        return musical and own.details <= {"musical"} and case.source not in ("", "instrument")
    if name.head.noun == "voice" and len(name.words) == 1:
        return case.kind == "human" and case.group in ("speech", "sing", "shout")
    described = name.head.sound == "noise" and len(name.words) > 1
    return described and name.words[-2] in other.mentions[0].subject.words


def _may_be_one_of(own: Identity, case: Identity) -> bool:
    """Whether "no vehicle moves" or "nothing moves" could be heard to deny the case."""
    if own.source not in tables.GENERAL or own.kind in ("water", *ANIMATE) or own.details:
        return False
    alike = case.kind in _NAMED.get(own.source, (own.kind,)) and case.source not in ("", own.source)
    return alike and (own.group == case.group or {own.group, case.group} <= _RUNNING)


def _is_traffic(case: Identity) -> bool:
    names = {case.source} if case.kind == "vehicle" else case.details
    moving = _NO_TRAFFIC.isdisjoint((case.group, case.source))
    return moving and bool(names) and names <= LISTS["road_vehicles"]


def cases_of(group: Group, groups: list[Group]) -> frozenset[int]:
    """The events that make this one's sound under a narrower name, as a man does a person's."""
    return frozenset(
        number
        for number, other in enumerate(groups)
        if other is not group
        and any(_is_a_case(a, b) for a in group.identities for b in other.identities)
    )


def _is_a_case(a: Identity, b: Identity) -> bool:
    if a.group == "traffic":
        return _is_traffic(b) and b.group in _RUNNING
    if a.source in ("vehicle", "machine") and a.kind == b.kind and _may_be_one_of(a, b):
        return b.source not in tables.GENERAL
    if a.source and (a.plural or a.source != b.source) and _is_wider(a, b):
        return a.source not in _ANY_CREATURE or a.kind == b.kind or a.group in _ANY_SOUND
    if not a.source and a.verb == b.verb and b.source and a.group != b.group:
        return bool(a.verb)  # "beeping" and a horn that beeps
    return (
        covers(a, b)
        and (a.group == b.group or (a.kind in ANIMATE and a.group in ("", "emit")))
        and b.kind in (a.kind or b.kind, "bird")
        and (a.plural >= (b.plural or b.source in ("crowd", "audience")) or a.source == b.kind)
    )


def as_another(subject: NounPhrase, forms: Forms) -> tuple[Statement, ...]:
    """Its present and faint statements, as "someone else talks" or "other birds chirp"."""
    if subject.owner and subject.owner.head.kind in CREATURES:
        subject = subject.owner  # "the hum of other insects"
    head = subject.head
    if head.noun in ("crowd", "audience", "group") or subject.owner or is_a_narrowed_name(subject):
        return ()
    before_head = r"(?!(?:\w+ )?\w+ of )(?=(?:[\w-]+ ){0,2}traffic\b)"
    if head.text in PRONOUNS:
        pattern, new = head.text, f"{head.text} else"
    elif head.noun == "traffic" and not subject.portion:
        pattern, new = rf"(?:the |some |(?:lots|a lot) of |(?!the )){before_head}", "other "
    elif head.kind in ANIMATE or head.noun in _WIDE_NAMES:  # not "another large" or "other various"
        bare = bare_noun(subject)
        pattern = f"(?:{re.escape(full_noun(subject, True))}|(?:an? |the )?{re.escape(bare)})"
        new = f"another {bare}" if is_countable(subject) else f"other {bare}"
    elif _takes_other(subject):
        return tuple(one._replace(noun=_other(one.noun)) for one in (forms.present, forms.faint[0]))
    else:
        return ()

    changed = partial(re.compile(rf"(^|^the .+? of ){pattern}").sub, rf"\1{new}", count=1)
    return tuple(
        one.reworded(changed)._replace(subject="") for one in (forms.present, forms.faint[0])
    )


def _takes_other(noun: NounPhrase) -> bool:
    """As a bare human sound does, unless it is measured or is no plain speaker's."""
    head = noun.head
    if tables.GROUP_MAKER.get(head.sound) != "human" or noun.portion or noun.partners:
        return False
    plain = OTHER_ALREADY.isdisjoint((head.verb, head.noun)) and head.noun != "conversation"
    return plain and noun.determiner in ("", "a", "an", "some")


def _other(sound: str) -> str:
    """ "Another laugh" and "other distant speech"."""
    first, _, rest = sound.partition(" ")
    if first in ("a", "an"):
        return f"another {rest}"
    return sound if first == "the" else f"other {sound.removeprefix('some ')}"
