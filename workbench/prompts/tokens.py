"""Cuts a caption into words, mending slips and joining fixed phrases."""

import re
from functools import lru_cache
from typing import NamedTuple

from workbench.prompts import tables
from workbench.prompts.idioms import Span, replace_idioms
from workbench.prompts.lexicon import Word, look_up, respelled, unjoined
from workbench.prompts.readings import in_context, is_phrase
from workbench.prompts.slips import SLIPS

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


def _plain_words(caption: str) -> tuple[list[str], list[Span]]:
    """The words as they were meant, and where each stands in the caption."""
    pieces = _pieces(caption)
    written, spans = list(map(re.Match.group, pieces)), list(map(re.Match.span, pieces))
    texts = list(map(_mended, written))
    if texts != written:
        if _is_foreign(written):
            return [_REPLACED.get(text, text) for text in written], spans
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
    source = first.kind or first.noun in tables.ACTIVE
    return first.form == "base" and second.form == "ing" and bool(first.sound) and not source


def tokenise(caption: str) -> list[Token]:
    plain, spans = _plain_words(caption)
    texts = (*plain, ".", ".")
    tokens: list[Token] = []
    before = look_up(".")
    start = 0
    while start < len(spans):
        text, last = texts[start], start
        end = start + 2
        while (words := texts[start:end]) in _PREFIXES:
            role = tables.PHRASE_ROLE.get(words)
            if role == "compound" and _ends_in_verb(words, tokens):
                role = None
            if role and is_phrase(words, before, look_up(texts[end])):
                text, last = " ".join(words), end - 1
            end += 1
        word = _word(text)
        if text in SLIPS:
            meant, slipped = SLIPS[text]
            word = look_up(meant) if slipped(before, look_up(texts[last + 1])) else word
        elif word.adjective or text in tables.AMBIGUOUS:
            word = in_context(word, before, look_up(texts[last + 1]))
        if word.verb and word.verb == before.verb and _is_stutter(before, word):
            tokens.pop()
        repeated = word is before and not word.role  # "beep beep"
        if word.role != "filler" and not repeated:
            tokens.append(Token(word, spans[start][0], spans[last][1]))
            before = word
        start = last + 1
    return tokens
