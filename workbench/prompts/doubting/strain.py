"""Where the parser had to work hard: repairs, unusual words, and events that may be one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from workbench.prompts.doubting.reading import Reading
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

_COMMON = frozenset(tables.COMMON)


def strains(reading: Reading) -> frozenset[str]:
    (_, kept, words, _), groups, forms = reading
    found = set(_in_events(groups, forms))
    for before, mention in zip([None, *kept], kept, strict=False):
        found.update(_repairs(mention, before, words))
    return frozenset(found)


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


def oddities(subject: NounPhrase, *predicates: Predicate) -> Iterator[str]:
    yield from _in_name(subject)
    for predicate in predicates:
        verb, target = predicate.word, predicate.object
        if not is_usual(OBJECTS if predicate.passive else SUBJECTS, verb.verb, name_of(subject)):
            unnamed = not (subject.head.kind or subject.head.sound or verb.group in VAGUE)
            yield "sound of no source" if unnamed else "odd subject"
        if target:
            yield from _in_name(target)
            if not is_usual(OBJECTS, verb.verb, name_of(target)):
                yield "odd object"
    words = (*subject.words, *(predicate.word for predicate in predicates))
    if any(_COMMON.isdisjoint((word.text, word.noun or word.verb)) for word in words):
        yield "rare word"


def _in_name(noun: NounPhrase) -> Iterator[str]:
    for word, after in pairwise(noun.words):
        named = word.noun and after.noun and not (word.adjective or word.noun in tables.MEASURES)
        if named and not is_usual(MODIFIERS, after.noun, word.text):
            yield "odd gerund in a name" if word.form == "ing" else "odd modifier"
