"""The word lists in resources/lexicon, read once."""

import re
import tomllib
from collections.abc import Iterator
from itertools import product
from typing import Any

from resources import ROOT


def read_lexicon(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "lexicon" / f"{name}.toml").read_text(encoding="utf-8"))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrase_set(text: str) -> frozenset[str]:
    """An underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


def _rows(text: str) -> list[list[str]]:
    return [row.split() for row in re.split(r"[|\n]", text) if row.strip()]


def _inverted(groups: dict[str, str]) -> dict[str, str]:
    return {word: group for group, words in groups.items() for word in words.split()}


def _expanded(pattern: str) -> Iterator[tuple[str, ...]]:
    slots = [slot.rstrip("?").split("|") + [""] * slot.endswith("?") for slot in pattern.split()]
    return (tuple(filter(None, words)) for words in product(*slots))


_verbs, _nouns, _words = read_lexicon("verbs"), read_lexicon("nouns"), read_lexicon("words")
_spelling = read_lexicon("spelling")
_MAKERS = ("human", "animal", "water", "signal", "other", "general")
_marked_verbs = _inverted({k: v for maker in _MAKERS for k, v in _verbs[maker].items()})

VERB_GROUP = {verb.rstrip("*"): group for verb, group in _marked_verbs.items()}
GROUP_MAKER = {group: maker for maker in _MAKERS for group in _verbs[maker]}
TRANSITIVE = frozenset(verb[:-1] for verb in _marked_verbs if verb.endswith("*"))
IRREGULAR = {base: (past, done) for base, past, done in _rows(_verbs["irregular"]["forms"])}
DOUBLING = word_set(_verbs["irregular"]["doubling"])
AUDIBLE_ACTIONS = word_set(_verbs["gerunds"]["audible"])
TYPICAL = {source: word_set(groups) for source, groups in _verbs["typical"].items()}
NEEDS_COMPLEMENT = word_set(_verbs["complements"]["needed"])
REMARKING = word_set(_verbs["remarks"]["verbs"])
PHRASAL = frozenset(map(tuple, _rows(_verbs["complements"]["phrasal"])))

SOURCE_KIND = _inverted(_nouns["sources"])
NOUN_GROUP = _inverted(_nouns["sounds"])
ACTIVE = word_set(_nouns["kinds"]["active"])
INSTRUMENTS = word_set(_nouns["kinds"]["instruments"])
NOISY = word_set(_nouns["kinds"]["noisy"])
MEASURES = word_set(_nouns["kinds"]["measures"])
GENERAL = word_set(_nouns["kinds"]["general"])
PLAIN = word_set(_nouns["kinds"]["plain"])
SETTINGS = word_set(_nouns["kinds"]["settings"])
PORTIONS = word_set(_nouns["kinds"]["portions"])
COLLECTIVE = word_set(_nouns["kinds"]["collective"])
MASS = word_set(_nouns["kinds"]["mass"])
LISTED_NOUNS = PLAIN | SETTINGS | PORTIONS | MASS
PLURALS = {one: many for one, many in _rows(_nouns["kinds"]["plurals"])}  # noqa: C416
ALWAYS_PLURAL = word_set(_nouns["kinds"]["always_plural"])
VERB_OF = {row[0]: row[1] for row in _rows(_nouns["kinds"]["verbs"])}
SYNONYM = {word: row[0] for row in _rows(_nouns["kinds"]["synonyms"]) for word in row}

_shapes = read_lexicon("shapes")
ALONE = {kind: word_set(verbs) for kind, verbs in _shapes["alone"].items()}
UNAIDED = word_set(_shapes["verbs"]["unaided"])
LIGHT = word_set(_shapes["verbs"]["light"])
NEVER_PASSIVE = word_set(_shapes["verbs"]["never_passive"])
DRIVEN = word_set(_shapes["verbs"]["driven"])
COUNTABLE = word_set(_shapes["nouns"]["countable"])
RENAMED = {row[0]: row[1] for row in _rows(_shapes["nouns"]["renamed"])}
ABSTRACT = word_set(_shapes["nouns"]["abstract"])
USAGE = {
    relation: {word: frozenset(others.split("|")) for word, others in rows.items()}
    for relation, rows in read_lexicon("usage").items()
}

ROLE = _inverted(_words["roles"])
PHRASE_ROLE = {
    words: role
    for role, patterns in {**_words["phrases"], "compound": _nouns["kinds"]["compounds"]}.items()
    for pattern in patterns
    for words in _expanded(pattern)
}
CRIERS = {cry: word_set(row) for cries, row in _words["criers"].items() for cry in cries.split()}
CLASSES = {name: phrase_set(words) for name, words in read_lexicon("grammar").items()}
PARTICLES = word_set(_words["modifiers"]["particles"])
DEGREE = word_set(_words["modifiers"]["degree"])
FLAT_ADVERBS = word_set(_words["modifiers"]["flat"])
ADJECTIVES = word_set(_words["modifiers"]["adjectives"])
DEFINING = word_set(_words["modifiers"]["defining"])
QUALITIES = word_set(_words["modifiers"]["qualities"]) | {"high pitched", "low pitched"}
RELATIVE = word_set(_words["modifiers"]["relative"])
SUITS = {slot: word_set(adjectives) for slot, adjectives in read_lexicon("adjectives").items()}
HALF_WORDS = word_set(_words["modifiers"]["halves"])
ADVERB_OF = {row[0]: " ".join(row[1:]) for row in _rows(_words["modifiers"]["adverbs"])}
PLAINER = {row[0]: row[1] for row in _rows(_words["modifiers"]["plainer"])}

_slips = read_lexicon("slips")
WORD_CLASSES: dict[str, str] = _slips.pop("classes")
SLIPS: list[tuple[str, list[str]]] = [row for rows in _slips.values() for row in rows.items()]
AMBIGUOUS = word_set(_words["readings"]["ambiguous"])
FIXES = {row[0]: row[1] for row in _rows(_spelling["fixes"])}
OPENED_UP = {row[0]: " ".join(row[1:]) for row in _rows(_spelling["opened_up"])}
DEEDS = word_set(_spelling["deeds"])
RARE = word_set(_spelling["rare"])
COMMON: list[str] = _spelling["common"].split()
RESPOKEN: dict[str, str] = {
    " ".join(words): meant
    for meant, patterns in _words["respoken"].items()
    for pattern in patterns
    for words in _expanded(pattern)
}
IDIOMS = {
    **{tuple(row): ("-".join(row),) for row in _rows(_spelling["joined"])},
    **{tuple(row): ("".join(row),) for row in _rows(_spelling["closed_up"])},
    **{
        words: tuple(meant.split())
        for meant, patterns in read_lexicon("idioms").items()
        for pattern in patterns
        for words in _expanded(pattern)
    },
}
IDIOM_WORDS = frozenset(word for words in IDIOMS for word in words)
CAPITALS = {word.lower(): word for word in _words["readings"]["capitals"].split()}
