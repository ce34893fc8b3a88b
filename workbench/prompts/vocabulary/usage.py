"""Which words captions are known to put together. See resources/lexicon/usage.toml."""

from collections.abc import Iterator
from itertools import pairwise

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.vocabulary import tables

# A verb and its subject; a verb and its object; a noun and the word before it; a verb and its
# particle or preposition; a preposition and its noun.
SUBJECTS, OBJECTS, MODIFIERS, LINKS, PLACES = "subjects", "objects", "modifiers", "links", "places"


def is_usual(relation: str, word: str, other: str) -> bool:
    return other in tables.USAGE[relation].get(word, ())


def name_of(noun: NounPhrase) -> str:
    """What any person does, every person can."""
    return "person" if noun.head.kind == "human" else noun.head.noun


def pairs(mention: Mention) -> Iterator[tuple[str, str, str]]:
    """The arguments of `is_usual` that a mention bears out."""
    nouns = [mention.subject]
    for predicate in mention.predicates:
        verb = predicate.word.verb
        yield (OBJECTS if predicate.passive else SUBJECTS), verb, name_of(mention.subject)
        for part in predicate.parts:
            nouns += [part.noun] if part.noun else []
            if part.role == "object" and part.noun:
                yield OBJECTS, verb, name_of(part.noun)
            elif part.role in ("particle", "place"):
                yield LINKS, verb, part.text
            if part.role == "place" and part.noun:
                yield PLACES, part.text, name_of(part.noun)
    for noun in nouns:
        for word, after in pairwise(noun.words):
            if word.noun and after.noun:
                yield MODIFIERS, after.noun, word.text
