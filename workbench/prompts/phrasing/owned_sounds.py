"""Turns "the hum of a fan" into "a fan hums", which is easier to deny."""

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.noun_wording import is_a_place
from workbench.prompts.phrasing.rewording import as_passive
from workbench.prompts.phrasing.selection import MOST_VERBS
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import DONE_TO_THINGS, can_do, verb_of
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    POWERED,
    VAGUE,
    WEATHER,
    Word,
    look_up,
)
from workbench.prompts.vocabulary.repertoire import is_in, is_known

_VOICED = {"song": "sing", "word": "speak"}


def verbs_of_owner(
    noun: NounPhrase, owner: NounPhrase, more: tuple[NounPhrase, ...]
) -> tuple[Predicate, ...] | None:
    """Empty if the owner is denied whole, and None if the sound is denied by its own name.

    `more` are further names of the sound.
    """
    head, maker = noun.head, owner.head
    if head.sound in WEATHER and (maker.kind in POWERED or maker.group == "hooves"):
        return ()  # "the thunder of a train" is no thunder
    if not (_can_make_a_sound(maker) and (noun.is_sound or head.noun in ("voice", "song"))):
        return () if _is_denied_as_owner(noun, owner) else None
    if noun.partners and not all(_verb(one, owner) for one in noun.partners):
        return None  # "static and a buzz from a radio"
    handled = head.form == "ing" and maker.kind == "thing" and not is_known(maker, Predicate(head))
    if handled and head.verb not in ("strike", "beat") and is_known(maker, Predicate(head, True)):
        return (as_passive(Predicate(head)),)  # "the sharpening of a knife"
    if maker.noun in ("person", "people", "crowd") and head.group == "hum":
        return (Predicate(look_up("murmurs")),)
    verbs = [verb for one in (noun, *more) if (verb := _verb(one, owner))]
    if not verbs:
        return _without_a_verb(noun, owner)
    if _is_done_to(verbs[0], maker):
        done = [verbs[0], *(verb for verb in verbs[1:] if verb.group in DONE_TO_THINGS)]
        return tuple(as_passive(Predicate(verb)) for verb in done)
    return tuple(map(Predicate, verbs[:MOST_VERBS]))


def reads_better_as_clause(noun: NounPhrase, is_faint: bool) -> bool:
    """ "The closing of a door" and "groaning from a frog" are stiff."""
    head = noun.head
    if head.group in LISTS["stiff_as_nouns"] or head.text == "accelerating":
        return True
    spoken = head.noun in ("speech", "word", "talking", "chatting") and not is_faint
    doer = noun.owner.head if noun.owner else head
    lone = doer.kind == "human" and not doer.plural and doer.noun not in LISTS["gatherings"]
    deed = head.form == "ing" and (
        (lone and len(noun.words) == 1) or head.group in ("eat", "drink")
    )
    return spoken or (deed and not is_faint) or (noun.owner_link == "from" and head.form == "ing")


def _can_make_a_sound(maker: Word) -> bool:
    """As a ceiling can, though no list calls it a source."""
    thing = maker.known and not (maker.sound or maker.role or maker.form == "ing")
    thing = thing and maker.noun not in tables.ABSTRACT and maker.noun not in LISTS["no_makers"]
    thing = thing and not (is_a_place(maker) and is_in(maker, "Room", "Outdoors", "household"))
    return bool(maker.kind) or maker.noun in tables.ACTIVE or thing


def _verb(noun: NounPhrase, owner: NounPhrase) -> Word | None:
    head, maker = noun.head, owner.head
    if head.noun in _VOICED:
        return look_up(_VOICED[head.noun]) if maker.kind in ANIMATE else None
    described = head.sound == "noise" and noun.words[-2:][0].form == "ing"  # "a hissing sound"
    verb = verb_of(noun.words[-2:][0] if described else head)
    if verb is None or (verb.verb == "burst" and maker.noun not in LISTS["burst_open"]):
        return None
    # In "the roar of a crowd" the caption itself says who roars.
    its_own = noun.owner_link == "of" and verb.verb in tables.COUNTABLE and not maker.sound
    its_own = its_own and head.noun not in tables.NOUN_GROUP and head.noun != "beat"
    able = can_do(owner, verb, False) and (maker.kind or maker.sound)
    usual = (maker.kind in ANIMATE | POWERED or maker.sound) and head.noun != "beat"
    usual = usual or maker.noun in LISTS["tools"] or _is_done_to(verb, maker)
    return verb if (its_own or able) and (usual or is_known(maker, Predicate(verb))) else None


def _is_done_to(verb: Word, maker: Word) -> bool:
    """As in "the sawing of wood"."""
    if verb.verb in ("strike", "hit"):
        return maker.kind == "thing" and maker.noun not in LISTS["tools"]
    worked = maker.noun in tables.MASS or (maker.kind == "thing" and maker.plural)
    worked = worked or maker.noun == "object"
    return worked and verb.group in DONE_TO_THINGS and maker.noun not in LISTS["tools"]


def _without_a_verb(noun: NounPhrase, owner: NounPhrase) -> tuple[Predicate, ...] | None:
    head, maker = noun.head, owner.head
    if head.sound == "noise" and (maker.kind or maker.sound):
        # "Chirping sounds from the reeds" are not the reeds' own.
        return None if noun.owner_link == "from" and noun.words[-2:][0].form == "ing" else ()
    if head.form == "ing" and head.group in VAGUE and maker.kind in CREATURES:
        return ()  # "the pulsing of a cicada"
    mute = maker.kind == "thing" and maker.noun not in tables.NOISY
    if mute and head.form == "ing" and is_known(maker, Predicate(head)):
        return (Predicate(head),)  # "the rolling of a can"
    # "The footsteps of a child" are not every sound of a child, nor "static from a radio".
    named = noun.owner_link == "from" or (head.form == "ing" and head.group not in VAGUE)
    particular = named or maker.kind in ANIMATE or not (maker.kind or maker.sound)
    return None if (mute or particular) and not _is_denied_as_owner(noun, owner) else ()


def _is_denied_as_owner(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As "a roar of cheering", "the whipping of wind" and "the rewinding of a tape deck" are."""
    if noun.is_sound:
        return owner.is_sound or owner.head.sound in ("wind", "rain") or owner.head.kind == "water"
    return noun.head.form == "ing" and not noun.head.kind and owner.head.known
