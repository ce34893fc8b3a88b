"""Finds the thing that is handled, and lets the caption's own verb say what is done to it."""

from dataclasses import replace
from functools import cache

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.lists import DEEDS, GERUNDS, GROUPS, NOUNS, WORDS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import PARTICLES_DONE, is_in

_PLACES = ("Way", "Room", "Outdoors", "Venue", "Stand", "Waters", "Nowhere")


def read_as_handling(mention: Mention) -> None:
    """Changes in place a mention that has a predicate."""
    subject, predicate = mention.subject, mention.predicates[0]
    if subject.head.sound and _is_a_thing(subject.head, predicate):
        mention.subject = subject = _as_thing(subject)
    if subject.head.kind == "human" and predicate.parts and not predicate.passive:
        predicate = _with_hidden_object(predicate)
        if (target := predicate.object) and _is_a_thing(target.head, predicate):
            predicate = predicate.with_object(_as_thing(target))
    if not (predicate.word.group or predicate.group or predicate.word.verb in DEEDS["commenting"]):
        predicate = _with_a_group(subject.head, predicate)
    mention.predicates[0] = predicate


def _is_a_thing(head: Word, predicate: Predicate) -> bool:
    """As "a ring" is when it is dropped, and is not when it echoes."""
    group = predicate.word.group
    drifts = group in VAGUE and predicate.object is None and not predicate.passive
    heard = group in GROUPS["said_of_a_sound"] or (drifts and head.verb in GERUNDS["sounds"])
    return head.noun in NOUNS["things_too"] and head.form != "ing" and not (heard or head.kind)


def _as_thing(noun: NounPhrase) -> NounPhrase:
    return noun._replace(words=(*noun.words[:-1], _thing(noun.head)))


@cache  # words are compared by identity
def _thing(word: Word) -> Word:
    return Word(word.text, noun=word.noun, plural=word.plural, kind="thing")


@cache
def _handling(verb: Word) -> Word:
    return replace(verb, group="handle")


def _with_hidden_object(predicate: Predicate) -> Predicate:
    """In "rolls up a mat", the preposition is the verb's own and the noun is its object."""
    (first, *rest), verb = predicate.parts, predicate.word
    if first.role != "place" or first.noun is None or predicate.object:
        return predicate
    head = first.noun.head
    if first.text in WORDS["particles"]:
        own = verb.verb in tables.TRANSITIVE or not verb.group
        own = own and verb.group not in GROUPS["with_a_way"] and verb.verb not in DEEDS["by_a_way"]
        own = own and not (first.text == "down" and is_in(head, "Channel"))
    elif first.text in ("on", "in"):
        own = f"{verb.verb}_{first.text}" in DEEDS["fitting"]
        own = own and not is_in(head, "Surface", "Vessel", "Medium")
    else:
        own = verb.verb in PARTICLES_DONE.get(first.text, ()) and head.kind == "thing"
        own = own and verb.group not in ("move", "water")
    if not own or head.role or is_in(head, *_PLACES):
        return predicate
    parts = (Part("particle", first.text), Part("object", "", first.noun), *rest)
    return predicate._replace(parts=parts)


def _with_a_group(head: Word, predicate: Predicate) -> Predicate:
    """Whatever an unlisted verb means, a thing is heard to be handled and a vehicle to move."""
    target = predicate.object
    if head.kind == "vehicle" and not (predicate.passive or target):
        onward = any(part.text in WORDS["onward"] for part in predicate.parts)
        return predicate._replace(word=look_up("moves")) if onward else predicate
    handled = head if predicate.passive else target and head.kind == "human" and target.head
    listed = predicate.word.verb in DEEDS["to_things"]
    if handled and not handled.role and (listed or _is_handy(handled)):
        return predicate._replace(word=_handling(predicate.word))
    return predicate


def _is_handy(word: Word) -> bool:
    solid = word.kind == "thing" or is_in(word, "Food", "Vessel", "Light", "Hard", "Cutter")
    return solid and not is_in(word, "Gas", "Player", "Fire", "Feet")
