"""Keeps "other" in a denial only where an event that stays gives it something to refer to."""

import re

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.phrasing.forms import Denial, Forms
from workbench.prompts.phrasing.lists import SOUND_OF, wrapped
from workbench.prompts.phrasing.noun_wording import bare_noun
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.sameness.identity import Identity, covers
from workbench.prompts.sameness.kinship import is_kind_of, is_umbrella_for
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_article
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, POWERED, VAGUE

_FITTINGS = frozenset({"brake", "tire", "siren"})
_PERFORMED = tables.INSTRUMENTS | {"drums", "bagpipes", "speech", "presentation", "lecture"}
_ANY_CRY = VAGUE | {"call", "chirp", "sing", "cry", "chatter", "caw", "buzz"}
_ANYONE = ("person", "voice", "")
_MUSICAL = ("music", "play")
# How a denial is set apart from an event: "no hum", "no separate hum", "no individual van" in
# traffic, "no other hum", and "no lone hen" among hens. The highest serves for all events.
_PLAIN, _SEPARATE, _INDIVIDUAL, _OTHER, _LONE = range(5)
_WORDS = {_SEPARATE: "separate", _INDIVIDUAL: "individual", _LONE: "lone"}


def fitted_denial(group: Group, groups: list[Group], forms: Forms) -> Denial | None:
    """The event's `absent_otherwise`, in words that suit the events beside it."""
    denial, others = forms.absent_otherwise, (one for one in groups if one is not group)
    if _plays_music(group):
        if not any(one.identities[0].group in _MUSICAL for one in others):
            return None
        return forms.absent.reworded(lambda text: re.sub(" music$", " other music", text))
    if forms.absent.no == "no sound of water":  # rain is water too, and a flush is running water
        wet = {one.identities[0].group for one in others} & {"water", "flush", "rain"}
        word = "running" if wet == {"rain"} else "other running"
        return _described(forms.absent, word) if wet else None
    if not denial or not denial.is_other:
        return denial
    need = max(_need(group, other, denial) for other in others)
    if need == _OTHER or (need == _SEPARATE and "noise" in denial.no):
        return denial
    return _described(forms.absent, _WORDS[need]) if need else None


def is_a_narrowed_name(name: NounPhrase) -> bool:
    """A saw is a machine but no "mill machine", and an organ is no "stringed instrument"."""
    wide = name.head.noun in ("machine", "vehicle", "instrument")
    return wide and bare_noun(name).split()[0] not in (name.head.text, "motor", "musical")


def _plays_music(group: Group) -> bool:
    """Beside a banjo, that is denied as "no one is playing other music"."""
    own = group.identities[0]
    if own.verb != "play" or not own.stated or own.source in tables.INSTRUMENTS:
        return False
    played = group.mentions[0].predicates[0].object
    return played is not None and bare_noun(played) == "music"


def _need(group: Group, other: Group, denial: Denial) -> int:
    own, case, name = group.identities[0], other.identities[0], group.mentions[0].subject
    if own.group == "traffic":
        return _other_if(case.kind == "vehicle" or bool(case.details))
    if not own.source and name.head.noun != "voice":
        return _of_a_sound(group, other, denial)
    if own.kind == "human" and (thing := denial.no.rpartition(" ")[2]) in _PERFORMED:
        # "No one else plays a flute" would say that someone does.
        done = (p.object.head.text for one in other.mentions for p in one.predicates if p.object)
        return _other_if(thing in (case.source, *done))
    if own.source and own.source == case.source and group.is_another == other.is_another:
        if (own.plural, own.details) == (case.plural, case.details):
            # A hatch that opens and then slams is one hatch.
            one_doer = denial.subject and own.verb != case.verb and "other" not in name.determiner
            return _other_if(not one_doer)
        if case.plural > own.plural and own.kind in ANIMATE and own.source != "person":
            return _LONE
    if own.kind == "human" or "voice" in (own.source, name.head.noun):
        voiced = tables.GROUP_MAKER.get(case.group) == "human" and own.source in _ANYONE
        return _other_if(case.kind == "human" or (voiced and own.group in (case.group, *VAGUE)))
    if own.kind == "animal" != case.kind and denial.subject and own.group not in _ANY_CRY:
        return _PLAIN  # nobody takes a growl for a bird's
    if own.source != case.source and is_a_narrowed_name(name):
        return _SEPARATE if "string" in denial.no else _PLAIN
    if own.kind in POWERED:
        return _of_a_machine(own, case, denial)
    return _other_if(_is_alike(own, case, denial))


def _other_if(has_referent: bool) -> int:
    return _OTHER if has_referent else _PLAIN


def _is_alike(own: Identity, case: Identity, denial: Denial) -> bool:
    """Whether the case goes by its name too. A siren is no first alarm, nor a gong a first bell."""
    if own.source == "something":
        deed = own.verb == case.verb or own.group == case.group not in VAGUE
        deed |= denial.no == "nothing else moving"
        return deed and case.kind not in ANIMATE and case.source not in ("air", "steam")
    if own.kind in ANIMATE:
        return case.kind in CREATURES or tables.GROUP_MAKER.get(case.group) == "animal"
    named = case.source.endswith(own.source) or is_kind_of(case.source, own.source)
    by_sound = own.group == case.group in ("honk", "music") or case.group == "flush"
    return named or by_sound or (own.source == "instrument" and case.group in _MUSICAL)


def _of_a_sound(group: Group, other: Group, denial: Denial) -> int:
    own, case, name = group.identities[0], other.identities[0], group.mentions[0].subject
    if name.head.noun in ("movement", "motion"):
        return _other_if(case.group == "walk")
    if own.group in ("noise", "music", "wind") and denial.no.count(" ") > 2 and not denial.subject:
        sort = denial.no.split()[2]  # "no other wind noise" needs a first
        named = any(word.text == sort for word in other.mentions[0].subject.words)
        wide = sort in LISTS["surrounding"] or is_umbrella_for(sort, case)
        return _other_if(named or wide or sort in (case.group, case.source))
    covered = any(covers(a, b) for a in group.identities for b in other.identities)
    alike = covered and (own.group != "water" or own.verb == case.verb)
    return _OTHER if alike else _PLAIN if denial.subject else _SEPARATE


def _of_a_machine(own: Identity, case: Identity, denial: Denial) -> int:
    if case.kind not in POWERED and case.group != "traffic":  # its horn or its brakes, perhaps
        its_own = own.source in ("train", *case.details) or case.source in _FITTINGS
        its_own |= case.source == "horn" and (own.source == "vehicle" or not own.plural)
        return _other_if(own.source == "device" or (its_own and not denial.subject))
    if own.source in (case.source, "device", *case.details):
        return _OTHER
    if case.group == "traffic":
        return _INDIVIDUAL if own.kind == "vehicle" or own.plural else _SEPARATE
    if own.kind == "vehicle" and own.source not in tables.GENERAL and case.kind == "vehicle":
        return _other_if(is_kind_of(case.source, own.source))  # a bus is no "other car"
    if own.kind == "machine":  # a tool is a machine, but not the reverse
        return _other_if(own.source == "machine" or case.source not in tables.GENERAL)
    if own.kind == case.kind or (own.kind == "vehicle" and case.kind == "engine"):
        return _OTHER
    if case.group not in LISTS["running"] and case.stated:
        return _PLAIN  # tools that clank bring no motor with them
    return _INDIVIDUAL if own.plural else _SEPARATE


def _described(denial: Denial, word: str) -> Denial:
    """A truck brings a hum with it, yet "another hum" would need a first."""
    name = denial.subject or denial.no.removeprefix("no ").removeprefix("sound of ")
    name = re.sub("^an? ", "", name)

    def changed(text: str) -> str:
        before = re.compile(rf"\b(an? )?(?={re.escape(name)}\b)")
        return before.sub(lambda old: f"{with_article(word) if old[1] else word} ", text, count=1)

    if not (denial.subject or wrapped(denial.any)):  # "a separate hum", not "separate humming"
        one = denial.any.removeprefix("any ")
        denial = denial._replace(the=SOUND_OF + one, the_plural=False, name=one)
    return denial.reworded(changed)._replace(subject=changed(denial.subject))
