"""Turns "the hum of a fan" into "a fan hums", which is easier to deny."""

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.selection import MOST_VERBS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import DONE_TO_THINGS, can_do, verb_of
from workbench.prompts.vocabulary.inflection import with_ed
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up

_CUTTING_THINGS = ("scissors", "knife", "blade", "key", "tire")


def verbs_of_owner(
    noun: NounPhrase, owner: NounPhrase, more: tuple[NounPhrase, ...]
) -> tuple[Predicate, ...] | None:
    """Empty if the owner is denied whole, and None if the sound is denied by its own name.

    `more` are further names of the sound.
    """
    head, maker = noun.head, owner.head
    named = maker.kind or maker.noun in tables.ACTIVE or _is_heard_by_itself(maker, head)
    if not (named and (noun.is_sound or head.noun == "voice")):
        return () if _is_denied_as_owner(noun, owner) else None
    verbs = [verb for one in (noun, *more) if (verb := _verb(one, owner))]
    if not verbs:
        return _without_a_verb(noun, owner)
    if _is_done_to(verbs[0], maker):
        done = [verbs[0], *(verb for verb in verbs[1:] if verb.group in DONE_TO_THINGS)]
        return tuple(map(_undergoing, done))
    if maker.kind in POWERED and not _verb(noun, owner):
        return ()  # "static and a whine from a radio" is not denied by its not whining
    return tuple(map(Predicate, verbs[:MOST_VERBS]))


def reads_better_as_clause(noun: NounPhrase, is_faint: bool) -> bool:
    """ "The closing of a door" and "groaning from a frog" are stiff."""
    head = noun.head
    if head.group in ("door", "idle", "move", "run") or head.text == "accelerating":
        return True
    spoken = head.noun == "speech" and not is_faint
    return spoken or (noun.owner_link == "from" and head.form == "ing")


def _is_heard_by_itself(maker: Word, sound: Word) -> bool:
    """As a floor is when it creaks, though no list calls it a source."""
    concrete = maker.known and not (maker.sound or maker.role or maker.form == "ing")
    concrete = concrete and maker.noun not in tables.ABSTRACT
    fixed = maker.noun not in tables.SETTINGS or sound.group == "squeak"
    return concrete and fixed and sound.form == "ing" and sound.verb in tables.COUNTABLE


def _verb(noun: NounPhrase, owner: NounPhrase) -> Word | None:
    described = noun.head.sound == "noise" and noun.words[-2:][0].form == "ing"  # "a hissing sound"
    verb = verb_of(noun.words[-2:][0] if described else noun.head)
    if verb is None or (verb.verb == "burst" and owner.head.kind in POWERED):
        return None  # only its sound bursts
    return verb if can_do(owner, verb, False) else None


def _is_done_to(verb: Word, maker: Word) -> bool:
    """As in "the sawing of wood"."""
    if verb.verb in ("strike", "hit"):
        return maker.kind == "thing"
    worked = maker.noun in tables.MASS or (maker.kind == "thing" and maker.plural)
    return worked and verb.group in DONE_TO_THINGS and maker.noun not in _CUTTING_THINGS


def _undergoing(verb: Word) -> Predicate:
    return Predicate(look_up(tables.IRREGULAR.get(verb.verb, ("", with_ed(verb.verb)))[1]), True)


def _without_a_verb(noun: NounPhrase, owner: NounPhrase) -> tuple[Predicate, ...] | None:
    head, maker = noun.head, owner.head
    if maker.noun in ("person", "people", "crowd") and head.group == "hum":
        return (Predicate(look_up("murmurs")),)
    if head.sound == "noise":
        return ()
    mute = maker.kind == "thing" and maker.noun not in tables.NOISY
    if mute and head.form == "ing" and head.verb in tables.ALONE["thing"]:
        return (Predicate(head),)  # "the shaking of a can"
    if mute and head.form == "ing" and head.group == "handle":
        return (_undergoing(head),)
    # "The footsteps of a child" are not every sound of a child, nor "static from a radio".
    particular = maker.kind in ANIMATE or noun.owner_link == "from"
    particular = particular or (head.form == "ing" and head.group not in VAGUE)
    return None if (mute or particular) and not _is_denied_as_owner(noun, owner) else ()


def _is_denied_as_owner(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As "a roar of cheering", "the whipping of wind" and "the rewinding of a tape deck" are."""
    if noun.is_sound:
        return owner.is_sound or owner.head.sound in ("wind", "rain") or owner.head.kind == "water"
    return noun.head.form == "ing" and not noun.head.kind and owner.head.known
