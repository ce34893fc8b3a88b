"""Matches the words around a word against a pattern. slips.toml describes the notation."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, Word

EDGE = Word(".", "then")  # what lies beyond either end of a caption
FACTS: dict[str, Callable[[Word], object]] = {
    "FUNCTION": lambda word: word.role,
    "NOUN": lambda word: word.noun,
    "VERB": lambda word: word.verb,
    "LISTED": lambda word: word.group,
    "HEARD": lambda word: word.group not in VAGUE,
    "SOURCE": lambda word: word.kind,
    "SOUND": lambda word: word.sound,
    "PLURAL": lambda word: word.plural,
    "ADJECTIVE": lambda word: word.adjective,
    "PLACE": lambda word: word.noun in tables.SETTINGS,
    "MASS": lambda word: word.noun in tables.MASS,
    "ACTIVE": lambda word: word.noun in tables.ACTIVE,
    "FLAT": lambda word: word.text in tables.FLAT_ADVERBS,
    "TRANSITIVE": lambda word: word.verb in tables.TRANSITIVE,
    "VOCAL": lambda word: tables.GROUP_MAKER.get(word.group) == "human",
    "LY": lambda word: word.text.endswith("ly"),
    "ER": lambda word: word.text.endswith("er") and " " not in word.text,
}


class Context(NamedTuple):
    """Slots run outwards from the word."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    topic: str


@cache
def parsed(pattern: str) -> Context:
    slots, _, topic = pattern.partition(" & ")
    before, after = f" {slots} ".split(" _ ")
    return Context(tuple(reversed(before.split())), tuple(after.split()), topic)


@cache
def _choices(slot: str) -> list[list[tuple[str, bool]]]:
    """Each alternative, as names and whether the word must have them."""
    return [
        [(name.lstrip("!"), not name.startswith("!")) for name in choice.split("+")]
        for choice in slot.split("|")
    ]


@lru_cache(maxsize=1 << 13)
def _features(word: Word) -> set[str]:
    """The names by which a slot may ask for the word, apart from the classes built on them."""
    features = {name for name, holds in FACTS.items() if holds(word)}
    features |= {word.text.replace(" ", "_"), word.noun, word.verb}
    features |= {word.role.upper(), word.kind.upper(), word.form.upper()}
    return features | {f"#{word.group}", f"#{word.sound}"}


@lru_cache(maxsize=1 << 16)
def fits(word: Word, slot: str) -> bool:
    features, classes = _features(word), tables.WORD_CLASSES
    for names in _choices(slot):
        for name, wanted in names:
            if (fits(word, classes[name]) if name in classes else name in features) != wanted:
                break
        else:
            return True
    return False


def follows(slots: tuple[str, ...], words: Iterable[Word]) -> bool:
    """Whether the words fill the slots in turn."""
    rest: Iterator[Word] = iter(words)
    word = next(rest, EDGE)
    for slot in slots:
        if slot.endswith("*"):
            while word is not EDGE and fits(word, slot[:-1]):
                word = next(rest, EDGE)
        elif fits(word, slot):
            word = next(rest, EDGE)
        else:
            return False
    return True
