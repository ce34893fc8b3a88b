"""What each source can do, and what may follow a verb. See resources/lexicon/repertoire.toml."""

from collections.abc import Callable
from functools import cache
from typing import Any

from workbench.prompts.grammar.phrases import Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word

Table = dict[str, frozenset[str]]


_known, _plain = tables.read_lexicon("repertoire"), tables.read_lexicon("plain")


def _verbs(text: str) -> frozenset[str]:
    verbs: set[str] = set()
    for word in text.split():
        if word in _known["sets"]:
            verbs |= _verbs(_known["sets"][word])
        elif word[0].isupper():
            verbs |= {verb for verb, group in tables.VERB_GROUP.items() if group == word.lower()}
        else:
            verbs = verbs - {word[1:]} if word[0] == "-" else verbs | {word}
    return frozenset(verbs)


def _by_key(rows: dict[str, str], keys: Callable[[str], Any], values: Callable[..., Any]) -> Table:
    """A row may have several keys, and a key several rows."""
    table: Table = {}
    for heading, text in rows.items():
        row = values(text)
        for key in keys(heading):
            table[key] = table.get(key, frozenset()) | row
    return table


def _phrases(heading: str) -> list[str]:
    return heading.split(",")


_CLASSES = _by_key(_known["classes"], str.split, tables.phrase_set)
_DOES = _by_key(_known["does"], str.split, _verbs)
_UNDERGOES = _by_key(_known["undergoes"], str.split, _verbs)
_DOES_TO = [
    (tables.word_set(sources), _by_key(rows, _verbs, tables.word_set))
    for sources, rows in _known["does_to"].items()
]
_SWAPS_BY_SOURCE = {
    table: [(tables.word_set(names), row) for names, row in _plain[table].items()]
    for table in ("better", "phrases", "prepositions")
}
PARTICLES = _by_key(_known["particles"], _phrases, _verbs)
PARTICLES_DONE = _by_key(_known["particles_done"], _phrases, _verbs)
LINKS = _by_key(_known["links"], _verbs, tables.phrase_set)
PLACES = {sort: _by_key(rows, _phrases, tables.word_set) for sort, rows in _known["places"].items()}
GRADES = _by_key(_known["grades"], _phrases, tables.phrase_set)
ADVERB_SORT = {
    adverb: sort for sort, text in _known["adverbs"].items() for adverb in tables.phrase_set(text)
}
WORDS = _by_key(_plain["words"], str.split, tables.phrase_set)
NOT_OF = _by_key(_plain["not_of"], str.split, tables.phrase_set)
SWAPS: dict[str, dict[str, str]] = _plain["swaps"]


@cache
def names_of(word: Word) -> frozenset[str]:
    """The noun itself, and every class that it is in."""
    names = {word.noun, word.text, (word.kind or word.sound or "other").capitalize(), "Anything"}
    if word.sound and word.noun not in tables.ACTIVE:
        names.add("Sound")
    if word.noun in tables.INSTRUMENTS or word.noun == "keyboard":
        names.add("Instrument")
    if "Other" in names and word.noun.endswith(("er", "or", "ist", "man", "ian")):
        names.add("Doer")
    return frozenset(names | {name for name, members in _CLASSES.items() if members & names})


def is_in(word: Word, *names: str) -> bool:
    return not names_of(word).isdisjoint(names)


@cache
def _verbs_of(source: Word, passive: bool) -> frozenset[str]:
    table = _UNDERGOES if passive else _DOES
    return frozenset().union(*(table.get(name, ()) for name in names_of(source)))


@cache
def _objects_of(source: Word, verb: str) -> frozenset[str]:
    rows = (row for names, row in _DOES_TO if not names.isdisjoint(names_of(source)))
    return frozenset().union(*(row.get(verb, ()) for row in rows))


def is_known(source: Word, predicate: Predicate) -> bool:
    """Whether the source is known to do this, or to have it done to it."""
    verb, target = predicate.word.verb, predicate.object
    spellings = {verb}
    for part in predicate.parts:
        if part.role == "particle":
            spellings.add(f"{verb}_{part.text.split()[0]}")
        elif part.role in ("place", "purpose") or ADVERB_SORT.get(part.text) in ("way", "mutual"):
            spellings.add(f"{verb}+")
    if target is None or predicate.passive:
        return not spellings.isdisjoint(_verbs_of(source, predicate.passive))
    return any(names_of(target.head) & _objects_of(source, one) for one in spellings)


def _rows_for(table: str, source: Word) -> list[dict[str, str]]:
    return [row for names, row in _SWAPS_BY_SOURCE[table] if not names.isdisjoint(names_of(source))]


@cache
def better_verbs(source: Word) -> dict[str, str]:
    """For the verbs that repeat their source or do not suit it."""
    return {verb: better for row in _rows_for("better", source) for verb, better in row.items()}


@cache
def swaps_for(table: str, source: Word) -> dict[str, str]:
    """The phrases that read badly of this source, each with what is said for it."""
    rows = _rows_for(table, source)
    return {old: new for row in rows for new in row for old in tables.phrase_set(row[new])}
