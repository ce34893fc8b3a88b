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
from workbench.prompts.sameness.identity import Identity, covers, is_implied_by
from workbench.prompts.sameness.kinship import is_kind_of
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, POWERED, PRONOUNS, VAGUE

_RUNNING = LISTS["running"] | {""}
# The kinds of source that a general name stands for, where they are more than its own.
_NAMED = {"something": ("thing", *POWERED), "machine": ("machine", "engine")}
_WIDE_NAMES = frozenset({"vehicle", "machine", "machinery", "instrument", "traffic", "voice"})
_NO_TRAFFIC = frozenset({"door", "alarm", "siren"})
_ANY_SOUND = frozenset({"", "emit", "change"})
_ANY_CREATURE = frozenset({"animal", "creature", "wildlife"})
_SORTS = {"animal": {"domestic", "farm"}, "bird": {"wild"}, "insect": {"wild"}}
# A woman who speaks is "a speaker", and a timer that beeps is "a device".
_ANY_DOER = {"speaker": ("human",), "singer": ("human",), "device": ("thing", "machine", "")}
_OF_ANIMALS = {group for group, maker in tables.GROUP_MAKER.items() if maker == "animal"}
_ALSO_CRIES = {"honk", "squeak", "whistle", "shout", "roar", "hiss", "buzz"}
_CRIES = (_OF_ANIMALS - {"flap", "hooves"}) | _ALSO_CRIES
_LOOSE_CRIES = frozenset({"call", "cry", "vocalize", "chatter", "talk", "speak", "sound", "yell"})
# These say how a voice sounds, though their group is a general one.
_PARTICULAR = frozenset({"wail", "blare", "blast", "blow", "count", "read"})


def needs_other(group: Group, groups: list[Group]) -> bool:
    """Whether a plain denial of it would deny another event too."""
    own = group.identities[0]
    cases = [one.identities[0] for one in groups if one is not group]
    if own.group == "traffic":
        return any(map(_is_traffic, cases))
    loose = own.source == "instrument" or not (own.stated or own.source)
    if loose and any(_is_a_sort_of(group, other) for other in groups if other is not group):
        return True
    if own.source in tables.GENERAL and any(_may_be_one_of(own, case, group) for case in cases):
        return True
    if own.source and any(_is_wider(own, case) for case in cases):
        return True
    said = own.verb in ("", "play") and "other" in group.mentions[0].subject.determiner.split()
    if said and any(case.source and case.kind == own.kind != "human" for case in cases):
        return True  # "bugles and other horns"
    is_stuff = own.group == "wind" or own.source == "steam"  # there is no "other wind"
    return group.covers_another and not is_stuff and _has_other_doer(group, groups)


def _is_wider(own: Identity, case: Identity) -> bool:
    """Whether its source's name fits the case's too, and its sound does not tell them apart."""
    if case.source in ("", "crowd") or own.details - _SORTS.get(case.kind, set()):
        return False
    fits = is_kind_of(case.source, own.source)
    if own.kind in CREATURES:  # "geese call" and "a goose honks", in either order
        if own.source in _ANY_CREATURE and own.source != case.source:
            return case.kind in CREATURES  # it may lose its verb, and be denied as a whole
        fits |= own.plural != case.plural if own.source == case.source else own.source == case.kind
        loose = [one.group in _ANY_SOUND or one.verb in _LOOSE_CRIES for one in (own, case)]
        cries = all(
            vague or one.group in _CRIES for one, vague in zip((own, case), loose, strict=True)
        )
        return fits and any(loose) and cries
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


def _is_named_by(general: Identity, case: Identity) -> bool:
    """Whether the case's source goes by the general name too, as a tram does by "vehicle"."""
    if general.source not in tables.GENERAL or general.kind in ("water", "human"):
        return False
    alike = case.kind in _NAMED.get(general.source, (general.kind,))
    return alike and case.source not in ("", general.source) and not general.details


def _may_be_one_of(own: Identity, case: Identity, group: Group) -> bool:
    """Whether "no vehicle moves" or "nothing moves" could be heard to deny the case."""
    if own.source == "vehicle" and case.group == "traffic":
        return own.group in _RUNNING and not own.details
    wild = own.source == "animal" and case.kind in ("bird", "insect")
    if not (wild or _is_named_by(own, case)):
        return False
    if "other" in group.mentions[0].subject.determiner:  # the caption itself sets them apart
        return True
    if own.kind == "thing":
        if case.kind != "thing" and group.mentions[0].subject.head.text != "something":
            return False  # nobody calls an engine an item
        return own.group == case.group or (own.group == "move" and case.group in _RUNNING)
    return own.kind in POWERED and own.group in _RUNNING and case.group in _RUNNING


def _is_traffic(case: Identity) -> bool:
    names = {case.source} if case.kind == "vehicle" else case.details
    moving = _NO_TRAFFIC.isdisjoint((case.group, case.source))
    return moving and bool(names) and names <= LISTS["road_vehicles"]


def _has_other_doer(group: Group, groups: list[Group]) -> bool:
    """Whether "other" or "else" would have another doer to point at, of the same sort."""
    own = group.identities[0]
    doer = (own.source, own.plural, own.details, group.is_another)
    # A van that "comes and passes" is denied as passing, which leaves its horn alone.
    named = [one for one in group.identities if one.group not in _ANY_SOUND] or group.identities
    for other in groups:
        for case in other.identities if other is not group else ():
            same_doer = (case.source, case.plural, case.details, other.is_another) == doer
            same_sound = case.verb == own.verb or case.group == own.group not in VAGUE
            unlike = own.source == "something" and own.group in VAGUE and case.kind != "thing"
            unlike |= own.source == "water" and own.stated and case.verb not in (own.verb, "flush")
            unlike |= own.verb in _PARTICULAR and own.kind == "human" and own.verb != case.verb
            if (own.source and same_doer and not same_sound) or unlike:
                continue
            if any(covers(one, case) for one in group.identities):
                return True
            if any(is_implied_by(one, case) for one in named):
                return True
    return False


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
    if a.source in ("vehicle", "machine") and a.kind == b.kind and _is_named_by(a, b):
        return a.group in _RUNNING and b.group in _RUNNING and b.source not in tables.GENERAL
    if a.source and (a.plural or a.source != b.source) and _is_wider(a, b):
        return True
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
    before_head = rf"(?!(?:\w+ )?\w+ of )(?=(?:[\w-]+ ){{0,2}}{head.text}\b)"
    is_source = head.kind in ANIMATE or head.noun in _WIDE_NAMES
    if head.text in PRONOUNS:
        pattern, new = head.text, f"{head.text} else"
    elif head.noun == "traffic" and not subject.portion:
        pattern, new = rf"(?:the |some |(?:lots|a lot) of |(?!the )){before_head}", "other "
    elif is_source and is_countable(subject):  # a car is no first "large vehicle"
        pattern = rf"(?:an?|the) {before_head}.*?\b{head.text}\b"
        new = f"another {bare_noun(subject)}"
    elif is_source:  # in place of "various" or "a flock of"
        names = f"{re.escape(full_noun(subject, True))}|{re.escape(bare_noun(subject))}"
        pattern, new = f"(?:{names})", f"other {bare_noun(subject)}"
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
