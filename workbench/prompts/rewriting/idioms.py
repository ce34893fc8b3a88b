"""Replaces runs of words with the plain words that they mean, from idioms.toml."""

from functools import cache
from itertools import pairwise

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ed, with_ing, with_s
from workbench.prompts.vocabulary.lexicon import look_up

Words = tuple[str, ...]
Span = tuple[int, int]


def _forms(verb: str) -> Words:
    past, participle = tables.IRREGULAR.get(verb, (with_ed(verb),) * 2)
    return participle, past, with_ing(verb), with_s(verb), verb


def conjugated(words: Words) -> list[Words]:
    """The words five times over, with the one marked * in each of its forms."""
    slots = [_forms(word[:-1]) if word.endswith("*") else (word,) * 5 for word in words]
    return [tuple(slot[form] for slot in slots) for form in range(5)]


@cache
def _meanings() -> dict[Words, Words]:
    return {
        written: meant
        for idiom, meaning in tables.IDIOMS.items()
        for written, meant in zip(conjugated(idiom), conjugated(meaning), strict=True)
    }


@cache
def _openings() -> dict[Words, int]:
    """The first two words of each idiom, and the length of the longest that they begin."""
    return {words[:2]: len(words) for words in sorted(_meanings(), key=len)}


@cache
def _conditional() -> frozenset[Words]:
    return frozenset(words[:-1] for words in _meanings() if words[-1].startswith("<"))


def _what_follows(texts: list[str], at: int) -> Words:
    """The marks with which an idiom asks for such a word after it."""
    word = look_up(texts[at] if at < len(texts) else ".")
    if word.role:
        return () if word.role in ("determiner", "pronoun") else ("<end>",)
    return ("<ing>", "<word>") if word.form == "ing" else ("<word>",)


def _idiom_at(texts: list[str], at: int) -> tuple[int, Words] | None:
    """The end and the meaning of the longest idiom that starts here."""
    if at and tables.PHRASE_ROLE.get((texts[at - 1], texts[at])) == "compound":
        return None  # the "gun fire" of "machine gun fire"
    longest, meanings = _openings()[texts[at], texts[at + 1]], _meanings()
    for end in range(min(at + longest, len(texts)), at + 1, -1):
        written = tuple(texts[at:end])
        if written in meanings:
            return end, meanings[written]
        for mark in _what_follows(texts, end) if written in _conditional() else ():
            if (*written, mark) in meanings:
                return end, meanings[*written, mark]
    return None


def replace_idioms(texts: list[str], spans: list[Span]) -> None:
    """Changes both lists in place. Each new word has the span of all that were replaced."""
    openings = _openings()
    first = next(filter(openings.__contains__, pairwise(texts)), None)
    at = texts.index(first[0]) if first else len(texts)
    while at < len(texts) - 1:
        if (texts[at], texts[at + 1]) in openings and (found := _idiom_at(texts, at)):
            end, meant = found
            texts[at:end] = meant
            spans[at:end] = [(spans[at][0], spans[end - 1][1])] * len(meant)
        at += 1
