"""Replaces runs of words with the plain words that they mean, from the table in words.toml."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from workbench.prompts import tables
from workbench.prompts.inflection import with_ed, with_ing, with_s

Words = tuple[str, ...]
Span = tuple[int, int]


def _forms(verb: str) -> Words:
    past, participle = tables.IRREGULAR.get(verb, (with_ed(verb),) * 2)
    return participle, past, with_ing(verb), with_s(verb), verb


def _conjugated(words: Words) -> Iterator[Words]:
    """The words five times over, with the one marked * in each of its forms."""
    return zip(
        *(_forms(word[:-1]) if word.endswith("*") else (word,) * 5 for word in words), strict=True
    )


@cache
def _meanings() -> dict[Words, Words]:
    return {
        written: meant
        for idiom, meaning in tables.IDIOMS.items()
        for written, meant in zip(_conjugated(idiom), _conjugated(meaning), strict=True)
    }


@cache
def _openings() -> dict[Words, int]:
    """The first two words of each idiom, and the length of the longest that they begin."""
    return {words[:2]: len(words) for words in sorted(_meanings(), key=len)}


def replace_idioms(texts: list[str], spans: list[Span]) -> None:
    """Changes both lists in place. Each new word has the span of all that were replaced."""
    meanings, openings = _meanings(), _openings()
    if openings.keys().isdisjoint(pairwise(texts)):
        return
    at = 0
    while at < len(texts) - 1:
        longest = min(at + openings.get((texts[at], texts[at + 1]), 0), len(texts))
        if at and tables.PHRASE_ROLE.get((texts[at - 1], texts[at])) == "compound":
            longest = 0  # the "gun fire" of "machine gun fire"
        for end in range(longest, at + 1, -1):
            if meant := meanings.get(tuple(texts[at:end])):
                texts[at:end] = meant
                spans[at:end] = [(spans[at][0], spans[end - 1][1])] * len(meant)
                break
        at += 1
