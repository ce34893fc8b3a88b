"""Leaves out an adjective that is not known to suit its source or sound (adjectives.toml).

"A massive gas" and "an uninterrupted motor" would be odd in every prompt, and a name is still true
without its adjective.
"""

from functools import lru_cache

from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import Tokens, word_at
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word

_ALWAYS_KEPT = tables.ADJECTIVES | tables.DEFINING | tables.QUALITIES | tables.RELATIVE
_JOINERS = ("and", ",", "but", "yet")


@lru_cache(maxsize=1 << 13)
def _suited_to(word: Word) -> frozenset[str] | None:
    """The slots for the nouns that it may describe, or None if it is not for this rule to judge."""
    text = word.text
    if text in _ALWAYS_KEPT or not text.isalpha() or word.kind or word.sound or word.group:
        return None
    slots = frozenset(slot for slot, adjectives in tables.SUITS.items() if text in adjectives)
    compares = text.endswith(("er", "est"))
    return slots if slots or not (word.noun or compares) else None


def _describes(word: Word) -> bool:
    return word.adjective and not word.kind


def _modifiers(tokens: Tokens, at: int, step: int) -> int:
    """The first place, in one direction, that is not part of the same list of adjectives."""
    while True:
        at += step
        word = word_at(tokens, at)
        joins = word.text in _JOINERS and (
            _describes(beyond := word_at(tokens, at + step)) or beyond.text in tables.DEGREE
        )
        if not (joins or _describes(word) or word.text in tables.DEGREE):
            return at


def _nouns(tokens: Tokens, at: int) -> list[Word]:
    """The sources and sounds of a name such as "church bell", any of which may be described."""
    nouns: list[Word] = []
    while (word := word_at(tokens, at)).noun and not (nouns and fits(word, "DEED")):
        if not fits(word, "HEAD"):
            return []  # "a busy train station" is a place
        nouns.append(word)
        at += 1
    return nouns


def _is_unsuited(tokens: Tokens, at: int, slots: frozenset[str]) -> bool:
    if not fits(word_at(tokens, _modifiers(tokens, at, -1)), "OPENER|PREPOSITION|TRANSITIVE"):
        return False
    nouns = _nouns(tokens, _modifiers(tokens, at, 1))
    if not nouns or nouns[0].sound == "noise":  # which would be left saying nothing
        return False
    if any(fits(noun, slot) for noun in nouns for slot in slots):
        return False
    # It may be all that tells one source from another of the same name.
    return sum(token.word.noun == nouns[-1].noun for token in tokens) == 1


def _leave_out(tokens: Tokens, at: int) -> None:
    start, end = at, at + 1
    while word_at(tokens, start - 1).text in tables.DEGREE:
        start -= 1
    if word_at(tokens, end).text in _JOINERS:
        end += 1
    elif word_at(tokens, start - 1).text in _JOINERS and _describes(word_at(tokens, start - 2)):
        start -= 1
    del tokens[start:end]


def drop_unsuited_adjectives(tokens: Tokens) -> None:
    for at in reversed([at for at, token in enumerate(tokens) if token.word.adjective]):
        slots = _suited_to(word_at(tokens, at))
        if slots is not None and word_at(tokens, at).adjective and _is_unsuited(tokens, at, slots):
            _leave_out(tokens, at)
