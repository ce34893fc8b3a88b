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
                    row = _Row(sources.split(), link.replace("_", " "), nouns.split(), meant)
                    rows.setdefault(verb, []).append(row)
    return rows


ROUNDABOUT = _rows_by_verb()


def say_plainly(mention: Mention) -> None:
    """Changes in place a mention whose verb is in `ROUNDABOUT`, if a row fits it."""
    head, predicate = mention.subject.head, mention.predicates[0]
    names = names_of(head)
    rows = [row for row in ROUNDABOUT[predicate.word.verb] if not names.isdisjoint(row.sources)]
    if not (rows and (row := next((row for row in rows if _fits(row, predicate)), None))):
        return
    doer, _, deed = row.meant.rpartition(": ")
    text, *rest = deed.split()
    verb, named = look_up(text), _named(row, predicate) or mention.subject
    if rest == ["..."]:
        mention.predicates[0] = predicate._replace(word=verb, passive=False)
        return
    parts = (*_parts(rest, named), *filter(is_distance, predicate.parts))
    mention.predicates[0] = Predicate(verb, verb.form == "past", parts, finite=True)
    if doer:
        word = look_up(doer) if doer != "*" else None
        mention.subject = NounPhrase((word,), plural=word.plural) if word else named
        mention.shares_subject = False


def _named(row: _Row, predicate: Predicate) -> NounPhrase | None:
    """The noun after the row's link, or else the object."""
    nouns = (part.noun for part in predicate.parts if row.link and part.text == row.link)
    return next(nouns, None) or predicate.object


def _fits(row: _Row, predicate: Predicate) -> bool:
    links = ("", predicate.before, *(part.text for part in predicate.parts))
    if row.link not in links:
        return False
    noun = _named(row, predicate)
    return is_in(noun.head, *row.nouns) if noun else not row.nouns


def _parts(words: list[str], named: NounPhrase) -> Iterator[Part]:
    """A particle, or else an object with any determiner. "*" is the caption's own noun."""
    if words[-1:] == ["*"]:
        yield Part("place", words[0], named, True) if words[1:] else Part("object", "", named)
    elif words and words[0] in tables.PARTICLES:
        yield Part("particle", words[0])
    elif words:
        noun = look_up(words[-1])
        yield Part("object", "", NounPhrase((noun,), " ".join(words[:-1]), plural=noun.plural))
