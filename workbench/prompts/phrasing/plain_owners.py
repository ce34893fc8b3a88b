"""Makes plain a name with "of" or "from" in it, such as "the hum of talking"."""

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.phrasing.noun_wording import is_countable, is_part_of
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, POWERED, WEATHER, look_up
from workbench.prompts.vocabulary.repertoire import WORDS


def with_plain_owner(noun: NounPhrase, owner: NounPhrase) -> NounPhrase:
    """`owner` is its owner, made plain."""
    head = noun.head
    many = owner.head.plural or owner.head.noun in LISTS["gatherings"]
    stands_in = head.noun in WORDS["part_of_a_crowd"] and many and bool(owner.head.kind)
    stands_in = stands_in or (head.noun in WORDS["say_nothing"] and not head.kind)
    if stands_in or _is_named_by_owner(noun, owner) or _is_said_twice(noun, owner):
        return owner._replace(determiner="") if owner.determiner == "the" else owner
    stuff = owner.head.noun in tables.MASS and noun.owner_link == "of" and not owner.determiner
    if stuff and head.noun in WORDS["flows"] and head.form != "ing":
        return owner._replace(portion=f"a {head.noun} of") if not head.plural else owner
    if _adds_nothing(noun, owner):
        return without_owner(noun)
    if owner.owner and owner.owner.head.kind in ANIMATE:  # "the hum of the wings of bees"
        owner = NounPhrase(owner.words, "a", plural=owner.plural)
    if owner.owner and len(owner.words) == 1 and is_part_of(owner, owner.owner):
        # "The hum of a boat engine"
        owner = NounPhrase((*owner.owner.words, owner.head), "a", plural=owner.plural)
    if owner.determiner in ("his", "her", "their", "its", "this") and not owner.head.plural:
        owner = owner._replace(determiner="a")  # whose it is may be denied
    if noun.is_sound and noun.determiner == "the" and owner.head.kind in ANIMATE | POWERED:
        noun = noun._replace(owner_link="of")  # "the scream from some jets"
    if head.sound in WEATHER and owner.head.kind in ("vehicle", "engine"):
        noun = NounPhrase((look_up("roar"),), "the", owner_link="of")
    if head.sound and noun.owner_link == "of":
        noun = _made_by(noun, owner)
        owner = owner._replace(determiner="") if many and owner.determiner == "the" else owner
    return noun._replace(owner=owner)


def without_owner(noun: NounPhrase) -> NounPhrase:
    single = is_countable(noun) and not noun.is_sound
    determiner = noun.determiner if noun.determiner != "the" else "a" if single else ""
    return noun._replace(owner=None, owner_link="", determiner=determiner)


def _is_named_by_owner(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As "a section of a song", "the rubber of a ball" and "the feedback of wind" are."""
    head, of = noun.head, owner.head
    if noun.owner_link != "of" or not (of.kind or of.sound) or noun.partners:
        return False
    if of.sound in (*WEATHER, "traffic", "walk") and noun.is_sound:
        return (head.verb or head.noun) not in LISTS[f"of_{of.sound}"] and head.sound != of.sound
    names = LISTS["multitudes" if of.plural else "mere_parts"]
    return head.text in names and of.kind != "human"


def _is_said_twice(noun: NounPhrase, owner: NounPhrase) -> bool:
    """Whether its owner is the sound itself, as in "the clicking of typing"."""
    if not (noun.is_sound and owner.is_sound) or owner.head.sound in ("noise", "walk", "hooves"):
        return False
    if owner.head.sound in ("rain", "wind", "thunder", "music") or owner.head.kind:
        return False
    return noun.head.noun not in WORDS["doses"] or not (owner.head.plural or owner.determiner == "")


def _adds_nothing(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As in "the sawing of a saw" and "drums of many sizes"."""
    head, of = noun.head, owner.head
    if not of.known or of.noun in WORDS["no_owners"] or head.verb in ("type", "muffle"):
        return True
    if (noun.is_sound and of.noun == head.verb) or of.noun in LISTS["qualities"]:
        return True
    heard = noun.words[-2:][0] if head.sound == "noise" else head
    if of.kind == "human" and heard.sound in LISTS["of_things"] and noun.is_sound:
        return True  # "clanking from a cook"
    owned = head.kind in ("thing", *POWERED) or head.noun in tables.INSTRUMENTS
    if (owned and of.kind == "human") or (head.sound == "walk" and of.kind not in CREATURES):
        return True
    if head.kind == of.kind == "water":
        return head.noun not in ("drop", "droplet", "bubble", "stream")
    if head.sound in WEATHER and of.sound in WEATHER:
        return head.noun in tables.MASS
    if of.sound == "noise" or (of.sound == "music" and head.group in ("whistle", "hum")):
        return bool(head.sound) and of.noun not in tables.INSTRUMENTS
    return bool(head.sound) and head.sound == of.sound != "thunder" and head.plural


def _made_by(noun: NounPhrase, owner: NounPhrase) -> NounPhrase:
    """Several people have no one voice, and "some" reads badly in front of a maker."""
    head = noun.head
    if noun.determiner == "some" and owner.head.kind:
        noun = noun._replace(determiner="the")
    if head.text == "stepping":
        return noun._replace(words=(*noun.words[:-1], look_up("footsteps")), plural=True)
    if head.text == "voice" and owner.head.plural and owner.head.kind in ANIMATE:
        return noun._replace(words=(*noun.words[:-1], look_up("voices")), plural=True)
    return noun
