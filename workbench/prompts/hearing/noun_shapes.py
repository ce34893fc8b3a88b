"""Holds noun phrases to shapes that are sure to read well. See resources/lexicon/shapes.toml."""

from functools import lru_cache

from workbench.prompts.grammar.nouns import is_source
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.hearing.lists import GERUNDS, NOUNS
from workbench.prompts.phrasing.modifiers import FIXED_PAIRS
from workbench.prompts.phrasing.noun_wording import is_countable
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import WORDS
from workbench.prompts.vocabulary.usage import MODIFIERS, is_usual

_MOST_ADJECTIVES = 3
_MOST_NOUNS = 3  # in front of the head


@lru_cache(maxsize=1 << 14)
def well_formed(noun: NounPhrase) -> NounPhrase:
    """Less the modifiers that are not known to belong, such as the "can" of "can people"."""
    alone = len(noun.words) == 1 and not (noun.owner or noun.portion or noun.partners)
    if alone and noun.head.noun != "human":
        return noun
    if [word.text for word in noun.words[-2:]] in (["voice", "male"], ["voice", "female"]):
        noun = noun._replace(words=(*noun.words[:-2], noun.head, noun.words[-2]))
    if noun.head.text == "machine" and _is_named_twice(noun):
        noun = noun._replace(words=noun.words[:-1])
    words = [noun.head]
    room = _MOST_NOUNS
    for word in reversed(noun.words[:-1]):
        if word.noun == noun.head.noun or (word.text == "human" and noun.head.kind == "human"):
            continue
        if _only_describes(word) or _is_a_fixed_pair(word, words[0]):
            words.insert(0, word)
        elif word.kind and words[0].adjective and not words[0].noun:
            break  # "dog loud barking"
        elif room and _belongs(word, words[0], noun.head):
            words.insert(0, word)
            room -= 1
        else:
            break  # an earlier word may describe the one that is left out
    if sum(word.adjective for word in words[:-1]) > _MOST_ADJECTIVES:
        del words[: next(at for at, word in enumerate(words) if word.adjective) + 1]
    if len(words) > 1 and noun.head.noun in ("sound", "noise") and _is_plain_verb(words[-2]):
        words[-2] = look_up(with_ing(words[-2].verb))  # "a hiss sound"
    while words[0].role == "list" or (len(words) > 1 and words[0].text in WORDS["halves"]):
        del words[0]
    if words[0].text == "little" and not noun.determiner and noun.head.noun in tables.MASS:
        del words[0]  # "little wind" is nearly none
    if words[-1].noun == "human":
        words[-1] = look_up("people" if words[-1].plural else "person")
    owner = _maker(noun.owner) if noun.owner and noun.is_sound else noun.owner
    owner = owner if owner and _is_fit_owner(noun, owner) else None
    if (
        owner
        and noun.head.sound
        and owner.determiner == "the"
        and is_countable(owner)
        and owner.head.kind
    ):
        owner = owner._replace(determiner="")  # it may be the first that is heard of it
    run = ("sequence" in noun.portion or "series" in noun.portion) and not noun.head.plural
    portion = "" if run or any(word in noun.portion for word in WORDS["blends"]) else noun.portion
    return noun._replace(
        words=tuple(words),
        portion=portion,
        plural=noun.plural if portion == noun.portion else noun.head.plural,
        owner=owner and well_formed(owner),
        owner_link=noun.owner_link if owner else "",
        partners=tuple(map(well_formed, noun.partners)),
    )


def _is_named_twice(noun: NounPhrase) -> bool:
    """As "a projector machine" is."""
    before = noun.words[-2:][0]
    return before.kind == "machine" and before.noun not in tables.GENERAL | tables.MASS


def _maker(owner: NounPhrase) -> NounPhrase:
    """The "thunder" of "a clap of thunder sounds"."""
    named = len(owner.words) > 1 and owner.words[-2].noun in tables.ACTIVE
    return NounPhrase(owner.words[:-1]) if named and owner.head.sound == "noise" else owner


def _is_plain_verb(word: Word) -> bool:
    named = word.kind or word.noun in tables.NOUN_GROUP or word.noun in tables.MASS
    return word.form == "base" and bool(word.group) and not (named or word.adjective)


def _is_fit_owner(noun: NounPhrase, owner: NounPhrase) -> bool:
    if noun.head.kind in ANIMATE:
        return owner.head.form != "ing"  # "people of clapping"
    if owner.determiner in ("its", "his", "her", "their") and noun.head.sound:
        return False  # it points at something that may be denied
    if not noun.head.sound or (noun.head.noun == "release" and owner.head.noun in tables.MASS):
        return True
    unnamed = len(owner.words) == 1 and owner.head.noun in NOUNS["unnamed"]
    return not unnamed and (is_source(owner) or bool(owner.determiner))


def _is_a_fixed_pair(word: Word, after: Word) -> bool:
    return f"{word.text} {after.noun}" in FIXED_PAIRS or f"{word.text} {after.text}" in FIXED_PAIRS


def _only_describes(word: Word) -> bool:
    listed = word.text in tables.ADJECTIVES or word.text in tables.DEFINING
    return listed or bool(word.role) or (word.adjective and word.form != "ing")


def _belongs(word: Word, after: Word, head: Word) -> bool:
    if word.form == "past" and not word.noun:
        return word.verb in tables.TRANSITIVE or word.group in VAGUE  # "crumpled paper"
    if word.kind and word.kind == after.kind and word.noun in tables.GENERAL and after is not head:
        return False  # "a vehicle car horn"
    doubled = head.noun == "vehicle" and (word.kind == "vehicle" or word.noun == "engine")
    if doubled or (head.kind == "engine" and word.noun in ("machinery", "mechanism")):
        return False
    if is_usual(MODIFIERS, after.noun, word.text):
        return True
    whole = after is not head and not after.adjective and is_usual(MODIFIERS, head.noun, after.text)
    if whole and "ing" not in (word.form, after.form):  # "a cup coffee machine"
        return word.text in NOUNS["materials"] or (word.kind == "vehicle" and not word.plural)
    if is_usual(MODIFIERS, head.noun, word.text):
        return True
    if word.kind == head.kind == "vehicle":
        return False  # "an airplane jet"
    abstract = after is head and word.noun in tables.ABSTRACT - tables.MEASURES
    if abstract or word.noun in WORDS["no_sorts"]:
        return False  # "an intensity fan"
    if not word.known or not word.noun or (word.plural and word.text not in ("sports", "cattle")):
        return False
    if word.form == "ing" and not word.group and head.sound == "noise":
        return word.adjective or word.verb in GERUNDS["shapes"]
    if word.form == "ing":
        return after.form != "ing" or (after is head and word.group != head.group)
    if head.kind == "human":
        role = head.noun not in tables.GENERAL and head.noun not in tables.SYNONYM
        placed = word.noun in tables.SETTINGS - tables.ABSTRACT and head.noun != "person"
        return (
            word.text in NOUNS["sorts_of_people"]
            or word.adjective
            or placed
            or (role and not word.group and word.text != "can")
        )
    if head.kind in ANIMATE:
        return word.noun != "nature" and not word.sound and word.kind in ("", "human", "water")
    if head.sound == "noise" and after is head:
        return word.noun != "material"
    if after is head and head.sound in ("chirp", "wind", "rain") and (word.kind or word.group):
        return word.kind in ANIMATE or word.kind == "water"
    # "A tractor horn", but not "an engine vehicle".
    return head.kind != "vehicle" or word.kind not in ("engine", "machine")


@lru_cache(maxsize=1 << 14)
def as_sound(noun: NounPhrase) -> NounPhrase:
    """With a head that names a sound: "pouring" for "pours", and "footsteps" for "walks"."""
    head = noun.head
    if " " in head.text or noun.partners:
        return noun
    described = head.noun == "speech" and len(noun.words) > 1
    if noun.determiner == "a" and (described or head.text in ("applause", "speaking", "talking")):
        noun = noun._replace(determiner="")  # "a male speech"
    if head.noun == "effect" and len(noun.words) == 1:
        return _with_head(noun, look_up(f"sound {head.text}"))
    plain = all(w.adjective or (w.form == "ing" and head.plural) for w in noun.words[:-1])
    if head.text in tables.RENAMED and plain and not noun.owner:
        return _with_head(noun, look_up(tables.RENAMED[head.text]))
    thunders = (
        noun.owner and noun.owner.head.noun == "thunder" and head.noun in ("strike", "burst", "hit")
    )
    if noun.owner and (thunders or head.noun in ("wash", "row", "muffle")):
        return noun.owner
    verbal = head.form in ("base", "s") and head.sound and not head.kind
    verbal = verbal and not (head.text == "flow" and noun.owner)
    if verbal and head.noun not in tables.COUNTABLE and head.noun not in tables.NOUN_GROUP:
        return _with_head(noun, look_up(with_ing(head.verb)))
    named = (w.text in tables.DEFINING or (w.noun and not w.adjective) for w in noun.words[:-1])
    if head.noun == "sound" and not any(named):
        return _with_head(noun, look_up("noises" if head.plural else "noise"))
    return noun


def _with_head(noun: NounPhrase, head: Word) -> NounPhrase:
    counted = head.form != "ing" and head.noun != "laughter" and head.plural == noun.head.plural
    words = (word for word in noun.words[:-1] if counted or word.text != "single")
    return noun._replace(
        words=(*words, head),
        plural=head.plural,
        determiner=noun.determiner if counted or noun.determiner in ("the", "some") else "",
        portion=noun.portion if counted else "",
    )
