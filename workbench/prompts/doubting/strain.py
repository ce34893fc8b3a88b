"""Scores how hard the parser had to work, for captions with no one strong sign of a misreading.

The points follow a logistic regression on model-labelled captions.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workbench.prompts.grammar.mentions import SOMEONE, Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.forms import Forms
from workbench.prompts.phrasing.lists import SOUND_OF
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.pairs import is_vocal
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import CREATURES, VAGUE, WEATHER, Word
from workbench.prompts.vocabulary.usage import (
    MODIFIERS,
    OBJECTS,
    SUBJECTS,
    is_usual,
    name_of,
)

_POINTS_PER_WORD = 0.11
_MOST_WORDS = 20  # that count, since a long list is not a hard sentence
_TROUBLES = {
    "guessed doer": 1.5,
    "stray gerund": 1.3,
    "one event takes in another": 1.1,
    "bare source": 1.0,
    "relative clause": 0.9,
    "verb without its subject": 0.9,
    "odd gerund in a name": 0.8,
    "unlisted source": 0.6,
    "sound of no source": 0.6,
    "unnamed thing": 0.5,
    "restated": 0.3,
    "stray words": 0.2,
    "dropped": 0.2,
}
# The rest count only beside a trouble, or a clear caption on a rare topic would be set aside.
_POINTS = _TROUBLES | {
    "odd object": 1.0,
    "odd modifier": 0.6,
    "odd subject": 0.5,
    "rare word": 0.5,
    "events of one realm": 0.5,
    "event of no source": 0.5,
    "clear connective": -0.4,
    "voice": -0.6,
}
_COMMON = frozenset(tables.COMMON)


class Parse(NamedTuple):
    mentions: list[Mention]
    kept: list[Mention]  # those that are sounds
    words: list[Word]


def strain(parse: Parse, groups: Sequence[Group], forms: Sequence[Forms]) -> float:
    """Each trait counts once, however often the caption has it."""
    mentions, kept, words = parse
    found = {"restated" if one.restates else "dropped" for one in mentions if one not in kept}
    found.update("stray words" for one in mentions if one.after_strays)
    for before, mention in zip([None, *kept], kept, strict=False):
        found.update(_repairs(mention, before, words))
        found.update(_oddities(mention.subject, *mention.predicates))
    found.update(_in_events(groups, forms))
    if found.isdisjoint(_TROUBLES):
        return 0
    length = _POINTS_PER_WORD * min(len(words), _MOST_WORDS)
    return length + sum(_POINTS[name] for name in sorted(found))


def _in_events(groups: Sequence[Group], forms: Sequence[Forms]) -> Iterator[str]:
    realms = {_realm(group.identities[0]) for group in groups}
    if len(realms) < len(groups):
        yield "events of one realm"
    if "voice" in realms:
        yield "voice"
    for group, one in zip(groups, forms, strict=True):
        mention, phrase = group.mentions[0], one.present.phrase
        if one.absent_otherwise:
            yield "one event takes in another"
        if phrase.startswith(SOUND_OF):
            yield "bare source"
        if "something" in phrase:
            yield "unnamed thing"
        if not group.identities[0].source:
            yield "event of no source"
        if not (mention.subject.head.kind or mention.subject.head.sound):
            yield "unlisted source"
        if mention.link in ("while", "then"):
            yield "clear connective"


def _realm(identity: Identity) -> str:
    """Sounds of different realms are seldom one sound that was split."""
    maker = "" if identity.source else tables.GROUP_MAKER.get(identity.group)
    if identity.kind in CREATURES or maker == "animal":
        return "animals"
    if identity.group in ("music", "play"):
        return "music"
    if identity.group in WEATHER:
        return identity.group
    is_human = "human" in (identity.kind, maker)
    return "voice" if is_human and (is_vocal(identity) or not identity.group) else "things"


def _repairs(mention: Mention, before: Mention | None, words: list[Word]) -> Iterator[str]:
    head = mention.subject.head
    if mention.link == "relative":
        yield "relative clause"
    if head is SOMEONE.head and head not in words:
        yield "guessed doer"
    if mention.predicates:
        return
    if mention.fell_back:
        if head.form == "ing":
            yield "verb without its subject"
    elif head.sound and before and before.predicates and _could_be_its_verb(mention):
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
    words = (*subject.words, *(predicate.word for predicate in predicates))
    if any(_COMMON.isdisjoint((word.text, word.noun or word.verb)) for word in words):
        found.append("rare word")
    return tuple(found)


def _in_name(noun: NounPhrase) -> Iterator[str]:
    for word, after in pairwise(noun.words):
        named = word.noun and after.noun and not (word.adjective or word.noun in tables.MEASURES)
        if named and not is_usual(MODIFIERS, after.noun, word.text):
            yield "odd gerund in a name" if word.form == "ing" else "odd modifier"
