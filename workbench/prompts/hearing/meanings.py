"""Looks up the plain deed that a roundabout one stands for. See `meant` in hearing.toml."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.lists import MEANT
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import look_up
from workbench.prompts.vocabulary.repertoire import is_in, names_of


class _Row(NamedTuple):
    sources: list[str]
    link: str  # the particle, adverb or preposition after the verb
    nouns: list[str]
    meant: str


def _rows_by_verb() -> dict[str, list[_Row]]:
    rows: dict[str, list[_Row]] = {}
    for sources, table in MEANT.items():
        for meant, patterns in table.items():
            for pattern in patterns.split(";"):
                verbs, _, nouns = pattern.partition(":")
                for verb, _, link in (spelling.partition("_") for spelling in verbs.split()):
                    row = _Row(sources.split(), link, nouns.split(), meant)
                    rows.setdefault(verb, []).append(row)
    return rows


ROUNDABOUT = _rows_by_verb()


def say_plainly(mention: Mention) -> None:
    """Changes in place a mention whose verb is in `ROUNDABOUT`, if a row fits it."""
    head, predicate = mention.subject.head, mention.predicates[0]
    names = names_of(head)
    rows = [row for row in ROUNDABOUT[predicate.word.verb] if not names.isdisjoint(row.sources)]
    if rows and (row := next((row for row in rows if _fits(row, predicate)), None)):
        doer, _, deed = row.meant.rpartition(": ")
        verb, *rest = deed.split()
        if rest == ["..."]:
            mention.predicates[0] = predicate._replace(word=look_up(verb))
            return
        parts = (*_parts(rest), *filter(is_distance, predicate.parts))
        mention.predicates[0] = Predicate(look_up(verb), False, parts, finite=True)
        if doer:
            mention.subject = NounPhrase((look_up(doer),), plural=look_up(doer).plural)
            mention.shares_subject = False


def _fits(row: _Row, predicate: Predicate) -> bool:
    noun = predicate.object
    if row.link and row.link != predicate.before:
        part = next((part for part in predicate.parts if part.text == row.link), None)
        if part is None:
            return False
        noun = part.noun or noun
    return is_in(noun.head, *row.nouns) if noun else not row.nouns


def _parts(words: list[str]) -> Iterator[Part]:
    """A particle, or else an object with any determiner."""
    if words and words[0] in tables.PARTICLES:
        yield Part("particle", words[0])
    elif words:
        noun = look_up(words[-1])
        yield Part("object", "", NounPhrase((noun,), " ".join(words[:-1]), plural=noun.plural))
