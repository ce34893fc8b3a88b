"""Cuts a caption into words, mending slips and joining fixed phrases."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.prompts.rewriting.idioms import Span, replace_idioms
from workbench.prompts.rewriting.readings import in_context, is_phrase
from workbench.prompts.rewriting.slips import SLIPS, candidates, meaning
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word, look_up
from workbench.prompts.vocabulary.spelling import respelled, unjoined

_PIECE = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?:'s\b|(?<=s)')?|[,;:.!?&+/()–—]| - ")
_REPLACED = {":": ";", "!": ".", "?": ".", "(": ",", ")": ",", "–": ",", "—": ",", " - ": ","}
_REPLACED |= {"nt": "n't", "z": "is", "+": "and"}
_CONTRACTED = re.compile(r"\b(it|there|that|he|she)'s\b")
_WHEN = frozenset("after right close behind in turn at the end a moment pause while".split())  # noqa: SIM905
_INITIALS = re.compile(r"\b([a-z])\.([a-z])\b\.?")  # "p.a."
_MARKUP = re.compile(r"</?[a-z]+/?>")
_PREFIXES = frozenset(
    words[:size] for words in tables.PHRASE_ROLE for size in range(1, len(words) + 1)
)


def _second_words() -> dict[str, set[str]]:
    seconds: dict[str, set[str]] = {}
    for first, second in (words for words in _PREFIXES if len(words) == 2):
        seconds.setdefault(first, set()).add(second)
    return seconds


_SECOND_WORDS = _second_words()  # of the fixed phrases, under their first words
_new = tuple.__new__  # at half the price of a named tuple's own constructor


class Token(NamedTuple):
    word: Word
    start: int
    end: int


@lru_cache(maxsize=1 << 16)
def _mended(text: str) -> str:
    return _REPLACED.get(text) or tables.OPENED_UP.get(text) or unjoined(respelled(text))


@lru_cache(maxsize=1 << 16)
def _word(text: str) -> Word:
    return look_up(tables.RESPOKEN.get(text, text))


def _pieces(caption: str) -> list[re.Match[str]]:
    lowered = caption.lower()
    if len(lowered) != len(caption):  # a few letters grow in lower case, which would shift spans
        lowered = "".join(letter.lower()[0] for letter in caption)
    if "'" in lowered or "’" in lowered:
        # Each replacement keeps the length, and so the spans.
        lowered = _CONTRACTED.sub(r"\1 z", lowered.replace("’", "'")).replace("n't", " nt")
        lowered = lowered.replace("'re ", "  z ")
    if "." in lowered[:-1]:
        lowered = _INITIALS.sub(lambda name: (name[1] + name[2]).ljust(len(name[0])), lowered)
    if "<" in lowered:
        lowered = _MARKUP.sub(lambda tag: " " * len(tag[0]), lowered)
    return list(_PIECE.finditer(lowered))


def _close_up_connectives(texts: list[str], spans: list[Span]) -> None:
    """Takes the adverbs out of "followed soon after by", which would hide the connective."""
    for at in reversed(range(len(texts) - 2)):
        if texts[at] in ("followed", "accompanied", "joined") and "by" in texts[at + 2 : at + 6]:
            end = texts.index("by", at + 1)
            if all(map(_says_when, texts[at + 1 : end])):
                del texts[at + 1 : end], spans[at + 1 : end]


def _says_when(text: str) -> bool:
    return look_up(text).role in ("adverb", "filler") or text in _WHEN


def _is_foreign(written: list[str]) -> bool:
    """Many words of another language are a slip away from English ones, and must stay unknown."""
    words = [look_up(text) for text in written if text.isalpha()]
    return len(words) > 3 and 2 * sum(word.known for word in words) < len(words)


def _restore_names(caption: str, texts: list[str], spans: list[Span]) -> None:
    """An unknown word with a capital, inside a sentence, is a name and no slip."""
    for at, (start, end) in enumerate(spans[1:], 1):
        if caption[start].isupper() and texts[at - 1] != "." and caption[start:end].istitle():
            name = caption[start:end].lower()
            if not (look_up(name).known or name in tables.FIXES or name.endswith("ing")):
                texts[at] = name


def _plain_words(caption: str) -> tuple[list[str], list[Span]]:
    """The words as they were meant, and where each stands in the caption."""
    pieces = _pieces(caption)
    written, spans = list(map(re.Match.group, pieces)), list(map(re.Match.span, pieces))
    texts = list(map(_mended, written))
    if texts != written:
        if _is_foreign(written):
            return [_REPLACED.get(text, text) for text in written], spans
        _restore_names(caption, texts, spans)
        # One piece may have turned out to be two words.
        spans = [span for text, span in zip(texts, spans, strict=True) for _ in text.split()]
        texts = " ".join(texts).split()
    replace_idioms(texts, spans)
    if "followed" in texts or "accompanied" in texts or "joined" in texts:
        _close_up_connectives(texts, spans)
    return texts, spans


def _ends_in_verb(compound: tuple[str, ...], earlier: list[Token]) -> bool:
    """After "a", what looks like a plural is a verb: "a distant train whistles"."""
    if look_up(compound[-1]).form != "s":
        return False
    for token in reversed(earlier):
        if token.word.role or token.word.plural or token.word.form == "s":
            return token.word.text in ("a", "an")
    return False


def _is_stutter(first: Word, second: Word) -> bool:
    """As in "tick ticking", where the first word is no source as that of "drill drilling" is."""
    source = (first.kind and first.text != "tap") or first.noun in tables.ACTIVE
    return first.form == "base" and second.form == "ing" and bool(first.sound) and not source


def _phrase_at(texts: tuple[str, ...], start: int, earlier: list[Token], before: Word) -> int:
    """The end of the longest fixed phrase that starts here, or else of the one word."""
    found, end = start + 1, start + 2
    while (words := texts[start:end]) in _PREFIXES:
        role = tables.PHRASE_ROLE.get(words)
        if role in ("compound", "thing") and _ends_in_verb(words, earlier):
            role = None
        if role and is_phrase(words, before, look_up(texts[end])):
            found = end
        end += 1
    return found


def tokenise(caption: str) -> list[Token]:
    plain, spans = _plain_words(caption)
    texts = (*plain, ".", ".")
    tokens: list[Token] = []
    before = _word(".")
    end = 0
    for start, text in enumerate(plain):
        if start < end:
            continue
        end = start + 1
        if text in _SECOND_WORDS and texts[end] in _SECOND_WORDS[text]:
            end = _phrase_at(texts, start, tokens, before)
            text = " ".join(texts[start:end])
        words: Sequence[Word] | None = None
        if text in SLIPS and (slips := candidates(text, before, texts[end])):
            words = meaning(text, slips, [token.word for token in tokens], texts[end:])
        if words is None:
            word = _word(text)
            if word.adjective or text in tables.AMBIGUOUS:
                word = in_context(word, before, look_up(texts[end]))
            words = (word,)
        for word in words:
            if word.verb and word.verb == before.verb and _is_stutter(before, word):
                tokens.pop()
            if word.role != "filler" and (word is not before or word.role):  # not "beep beep"
                tokens.append(_new(Token, (word, spans[start][0], spans[end - 1][1])))
                before = word
    return tokens
