"""Holds noun phrases to shapes that are sure to read well. See resources/lexicon/shapes.toml."""

from functools import lru_cache

from workbench.prompts import tables
from workbench.prompts.inflection import with_ing
from workbench.prompts.lexicon import ANIMATE, Word, look_up
from workbench.prompts.phrases import NounPhrase
from workbench.prompts.usage import MODIFIERS, is_usual

_MOST_NOUNS = 3  # in front of the head
_PEOPLE = frozenset({"male", "female", "adult", "child", "teenage", "elderly", "police"})


@lru_cache(maxsize=1 << 14)
def well_formed(noun: NounPhrase) -> NounPhrase:
    """Less the modifiers that are not known to belong, such as the "can" of "can people"."""
    words = [noun.head]
    room = _MOST_NOUNS
    for word in reversed(noun.words[:-1]):
        if _only_describes(word):
            words.insert(0, word)
        elif room and _belongs(word, words[0], noun.head):
            words.insert(0, word)
            room -= 1
        else:
            room = 0  # an earlier noun may describe the one that is left out
    while words[0].role == "list":
        del words[0]
    return noun._replace(
        words=tuple(words),
        owner=noun.owner and well_formed(noun.owner),
        partners=tuple(map(well_formed, noun.partners)),
    )


def _only_describes(word: Word) -> bool:
    listed = word.text in tables.ADJECTIVES or word.text in tables.DEFINING
    return listed or bool(word.role) or (word.adjective and not word.verb)


def _belongs(word: Word, after: Word, head: Word) -> bool:
    if word.form == "past" and not word.noun:
        return True  # "crumpled paper"
    if is_usual(MODIFIERS, after.noun, word.text) or is_usual(MODIFIERS, head.noun, word.text):
        return True
    if not word.known or not word.noun or (word.plural and word.text != "sports"):
        return False
    if word.form == "ing":
        return head.form != "ing" or word.group != head.group
    if head.kind == "human":
        role = head.noun not in tables.GENERAL and head.noun not in tables.SYNONYM
        return word.text in _PEOPLE or word.adjective or (role and not word.group)
    if head.kind in ANIMATE:
        return word.noun != "nature" and not word.sound and word.kind in ("", "human", "water")
    if word.kind:  # "a tractor horn", but not "an engine vehicle"
        return head.kind != "vehicle" or word.kind not in ("engine", "machine")
    return word.noun not in tables.ABSTRACT or word.noun in tables.MEASURES or after is not head


@lru_cache(maxsize=1 << 14)
def as_sound(noun: NounPhrase) -> NounPhrase:
    """With a head that names a sound: "pouring" for "pours", and "footsteps" for "walks"."""
    head = noun.head
    if " " in head.text or noun.partners:
        return noun
    if head.text in tables.RENAMED and not noun.owner and all(w.adjective for w in noun.words[:-1]):
        return _with_head(noun, look_up(tables.RENAMED[head.text]))
    verbal = head.form in ("base", "s") and head.sound and not head.kind
    if verbal and head.noun not in tables.COUNTABLE and head.noun not in tables.NOUN_GROUP:
        return _with_head(noun, look_up(with_ing(head.verb)))
    if head.noun == "sound" and not any(
        word.noun and not word.adjective for word in noun.words[:-1]
    ):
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
