"""Scores how hard the parser had to work, for captions with no one strong sign of a misreading.

The points for repairs and word pairs follow a logistic regression on model-labelled captions.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from workbench.prompts.grammar.mentions import SOMEONE, Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, Word
from workbench.prompts.vocabulary.usage import (
    LINKS,
    MODIFIERS,
    OBJECTS,
    SUBJECTS,
    is_usual,
    name_of,
)

_POINTS_PER_WORD = 0.125
_WORDS_PER_SOUND = 4  # that count for nothing, since a long list is not a hard sentence
_POINTS = {
    "verb without its subject": 2.9,
    "stray gerund": 1.8,
    "guessed doer": 1.7,
    "odd gerund in a name": 1.5,
    "sound of no source": 1.4,
    "bare source": 1.4,
    "odd subject": 0.9,
    "odd object": 0.9,
    "relative clause": 0.9,
    "purpose": 0.9,
    "restated": 0.9,
    "dropped": 0.8,
    "odd modifier": 0.6,
    "run-on": 0.5,
    "odd preposition": 0.4,
}


def strain(mentions: list[Mention], kept: list[Mention], words: list[Word]) -> float:
    """Each kind of repair counts once, and so does each kind of word pair that captions lack."""
    found = {"restated" if one.restates else "dropped" for one in mentions if one not in kept}
    for before, mention in zip([None, *kept], kept, strict=False):
        found.update(_repairs(mention, before, words))
        found.update(_oddities(mention.subject, *mention.predicates))
    spare = len(words) - _WORDS_PER_SOUND * len(kept)
    return _POINTS_PER_WORD * spare + sum(_POINTS[name] for name in sorted(found))


def _repairs(mention: Mention, before: Mention | None, words: list[Word]) -> Iterator[str]:
    head = mention.subject.head
    if mention.link == "run-on":
        yield "run-on"
    elif mention.link == "relative":
        yield "relative clause"
    if head is SOMEONE.head and head not in words:
        yield "guessed doer"
    if mention.predicates:
        return
    if mention.fell_back:
        yield "verb without its subject" if head.form == "ing" else "bare source"
    elif not head.sound:
        yield "bare source"
    elif before and before.predicates and _could_be_its_verb(mention):
        yield "stray gerund"


def _could_be_its_verb(mention: Mention) -> bool:
    head = mention.subject.head
    alone = head.form == "ing" and mention.subject == NounPhrase((head,))
    return alone and mention.link != "with" and not mention.audible


@lru_cache(maxsize=1 << 14)
def _oddities(subject: NounPhrase, *predicates: Predicate) -> tuple[str, ...]:
    found = [*_in_name(subject)]
    for predicate in predicates:
        verb, target = predicate.word, predicate.object
        if not is_usual(OBJECTS if predicate.passive else SUBJECTS, verb.verb, name_of(subject)):
            unnamed = not (subject.head.kind or subject.head.sound or verb.group in VAGUE)
            found.append("sound of no source" if unnamed else "odd subject")
        if target:
            found += _in_name(target)
            found += [] if is_usual(OBJECTS, verb.verb, name_of(target)) else ["odd object"]
        for part in predicate.parts:
            if part.role == "purpose":
                found.append("purpose")
            elif part.role == "place" and not is_usual(LINKS, verb.verb, part.text):
                found.append("odd preposition")
    return tuple(found)


def _in_name(noun: NounPhrase) -> Iterator[str]:
    for word, after in pairwise(noun.words):
        named = word.noun and after.noun and not (word.adjective or word.noun in tables.MEASURES)
        if named and not is_usual(MODIFIERS, after.noun, word.text):
            yield "odd gerund in a name" if word.form == "ing" else "odd modifier"
