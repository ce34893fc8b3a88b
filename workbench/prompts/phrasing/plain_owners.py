"""Makes plain a name with "of" or "from" in it, such as "the hum of talking"."""

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import ANIMATE, PRONOUNS, VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import WORDS
from workbench.prompts.vocabulary.tables import word_set

_FLOWS = word_set("jet torrent current pool river body flow")
_PART_OF_A_CROWD = word_set("member source uproar parade chorus line mass mob bunch team")
_SAY_NOTHING = word_set("source activity action mechanic mechanics presence")
_NO_OWNERS = PRONOUNS | word_set("sort kind type nature movement character quality")


def with_plain_owner(noun: NounPhrase, owner: NounPhrase) -> NounPhrase:
    """`owner` is its owner, made plain."""
    head = noun.head
    many = owner.head.plural or owner.head.noun in ("crowd", "audience")
    stands_in = head.noun in _PART_OF_A_CROWD and many and owner.head.kind
    if stands_in or (head.noun in _SAY_NOTHING and not head.kind) or _is_said_twice(noun, owner):
        return owner._replace(determiner="") if owner.determiner == "the" else owner
    stuff = owner.head.noun in tables.MASS and noun.owner_link == "of" and not owner.determiner
    if stuff and head.noun in _FLOWS and head.form != "ing" and head.text != "flow":
        return owner._replace(portion=f"a {head.noun} of") if not head.plural else owner
    if _adds_nothing(noun, owner):
        determiner = "" if noun.determiner == "the" else noun.determiner
        return noun._replace(owner=None, owner_link="", determiner=determiner)
    if owner.determiner in ("his", "her", "their") and not owner.head.plural:
        owner = owner._replace(determiner="a")  # whose it is may be denied
    if owner.head.text == "winds":
        owner = NounPhrase((*owner.words[:-1], look_up("wind")))
    if head.kind == "engine" and owner.head.plural and not head.plural:
        owner = NounPhrase((*owner.words[:-1], look_up(owner.head.noun)), "a")
    if head.sound and noun.owner_link == "of":
        noun = _made_by(noun, owner)
        owner = (
            owner._replace(determiner="") if (owner.determiner, many) == ("the", True) else owner
        )
    elif noun.owner_link == "of" and head.noun in tables.MASS and owner.determiner:
        bare = not (noun.determiner or noun.portion)
        noun = noun._replace(determiner="the") if bare else noun  # "the water of a stream"
    return noun._replace(owner=owner)


def _is_said_twice(noun: NounPhrase, owner: NounPhrase) -> bool:
    """Whether its owner is the sound itself, as in "the clicking of typing"."""
    if not (noun.is_sound and owner.is_sound) or owner.head.sound in ("noise", "walk", "hooves"):
        return False
    if owner.head.sound in ("rain", "wind", "thunder", "music") or owner.head.kind:
        return False
    return noun.head.noun not in WORDS["doses"] or not (owner.head.plural or owner.determiner == "")


def _adds_nothing(noun: NounPhrase, owner: NounPhrase) -> bool:
    head, of = noun.head, owner.head
    if of.noun in _NO_OWNERS or head.verb in ("type", "muffle"):
        return True
    if head.kind == "human" and (of.kind == "animal" or of.noun == "person"):
        return head.noun in ("audience", "neighbor", "friend")
    if head.kind == "thing" and of.noun == "person":
        return True
    if head.kind == of.kind == "water":
        return head.noun in ("wave", "tide")
    if of.sound == "noise" or (of.sound == "music" and head.group in ("whistle", "hum")):
        return bool(head.sound) and of.noun not in tables.INSTRUMENTS
    if any(word.noun == of.noun for word in noun.words):  # "the wiper blades of wipers"
        return True
    return bool(head.sound) and head.sound == of.sound != "thunder" and head.plural


def _made_by(noun: NounPhrase, owner: NounPhrase) -> NounPhrase:
    """Several people have no one voice or cough, and "some" reads badly in front of a maker."""
    head = noun.head
    if noun.determiner == "some" and owner.head.kind:
        noun = noun._replace(determiner="the")
    if not owner.head.plural or owner.head.kind not in ANIMATE or head.plural:
        return noun
    if head.noun == "voice":
        return noun._replace(words=(*noun.words[:-1], look_up("voices")), plural=True)
    single = head.form == "base" and head.group not in VAGUE and owner.head.kind == "human"
    if single and head.noun not in tables.MASS and head.group not in ("hum", "roar", "speech"):
        return noun._replace(words=(*noun.words[:-1], look_up(with_ing(head.verb))))
    return noun
