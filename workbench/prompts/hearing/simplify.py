"""Brings each mention to its plainest form, and drops those that name or add no sound."""

from itertools import pairwise

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Part
from workbench.prompts.hearing.backdrops import (
    could_be_backdrop,
    is_backdrop,
    name_the_thunder,
    plays_with,
)
from workbench.prompts.hearing.bare_nouns import name_the_instrument, names_a_sound, spell_out
from workbench.prompts.hearing.clauses import read_clause
from workbench.prompts.hearing.lists import WORDS
from workbench.prompts.hearing.salvage import salvaged
from workbench.prompts.hearing.sounding_nouns import with_participles
from workbench.prompts.hearing.voices import TAKING_UP, take_up, turn_to_the_speaker
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import PRONOUNS


def simplified(mentions: list[Mention]) -> list[Mention]:
    mentions = _brought_out(mentions)
    kept = [mention for mention in mentions if _simplify(mention)]
    if len(kept) < len(mentions):
        kept = [one for one in mentions if one in kept or _is_salvaged(one, kept)]
    if len(kept) == 1:
        return kept
    for one, after in pairwise(list(kept)):
        if plays_with(one, after):
            thing = Part("place", "with", after.subject)
            one.predicates[0] = one.predicates[0]._replace(parts=(thing,))
            kept.remove(after)
    name_the_thunder(kept)
    for mention in list(filter(could_be_backdrop, kept)):
        if any(is_backdrop(mention, other) for other in kept if other is not mention):
            mention.restates = True
            kept.remove(mention)
    if kept:
        return kept
    # With nothing better, take a bare source, or trust words that the lexicon does not list.
    bare = [m for m in mentions if not m.predicates and m.link == "" and _is_nameable(m.subject)]
    if bare and len(mentions) == 1:
        return bare
    return [
        mention
        for mention in mentions
        if mention.predicates
        and mention.predicates[0].group in ("", "move", "emit")
        and mention.subject.head.noun not in tables.SETTINGS
        and (mention.subject.head.known or mention.predicates[0].word.known)
        and not mention.subject.head.role
    ][:1]


def _brought_out(mentions: list[Mention]) -> list[Mention]:
    """With the sounds that lie in a participle, a passive, or the clause that one echoes."""
    found: list[Mention] = []
    for mention in mentions:
        predicate = mention.predicates[0] if mention.predicates else None
        before = found[-1] if found else None
        if predicate and found and predicate.word.verb in TAKING_UP:
            take_up(mention, found)
        elif predicate and predicate.passive:
            turn_to_the_speaker(mention)
        described = predicate and (predicate.parts or len(mention.subject.words) > 1)
        found += with_participles(mention, before) if described else [mention]
    return found


def _is_salvaged(mention: Mention, kept: list[Mention]) -> bool:
    """Whether a sound that no kept mention names is left of it. If so, it is changed in place."""
    saved = salvaged(mention, kept)
    if saved is None or not _simplify(saved):
        return False
    mention.subject, mention.parts = saved.subject, saved.parts
    mention.predicates = saved.predicates
    mention.audible, mention.shares_subject = True, False
    return True


def _is_nameable(noun: NounPhrase) -> bool:
    return noun.head.kind != "human" and noun.head.text not in PRONOUNS and bool(noun.head.kind)


def _simplify(mention: Mention) -> bool:
    """Whether the mention names a sound. It is changed in place."""
    if mention.subject.head.noun in ("note", "chord"):
        name_the_instrument(mention)
    if mention.predicates and not read_clause(mention):
        return False
    if mention.predicates:
        return True
    if mention.parts:
        mention.parts = tuple(p for p in mention.parts if _is_place(p) or is_distance(p))
    return spell_out(mention) or names_a_sound(mention)


def _is_place(part: Part) -> bool:
    return part.text in WORDS["placing"] and part.noun is not None and not part.noun.head.sound
