"""Cuts a caption into words, mending slips and joining fixed phrases."""

import re
from functools import lru_cache
from typing import NamedTuple

from workbench.prompts import tables
from workbench.prompts.idioms import Span, replace_idioms
from workbench.prompts.lexicon import Word, look_up, respelled, unjoined
from workbench.prompts.slips import SLIPS, opens

_PIECE = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?:'s\b|(?<=s)')?|[,;:.!?&+/()–—]| - ")
_REPLACED = {":": ";", "!": ".", "?": ".", "(": ",", ")": ",", "–": ",", "—": ",", " - ": ","}
_REPLACED |= {"nt": "n't", "z": "is", "+": "and"}
_CONTRACTED = re.compile(r"\b(it|there|that|he|she)'s\b")
_WHEN = frozenset("after right close behind in turn at the end a moment pause while".split())  # noqa: SIM905
# A filler that ends in one of these may be the start of something else: "for the video game".
_ALSO_MODIFIERS = frozenset({"end", "beginning", "start", "door", "video", "audio"})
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
    return _REPLACED.get(text) or unjoined(respelled(text))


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
            if words in tables.PHRASE_ROLE and _fits(words, look_up(texts[end]), before):
                text, last = " ".join(words), end - 1
            end += 1
        word = _word(text)
        if text in SLIPS:
            meant, slipped = SLIPS[text]
            word = look_up(meant) if slipped(before, look_up(texts[last + 1])) else word
        elif word.adjective or text in tables.AMBIGUOUS:
            word = _in_context(word, before, look_up(texts[last + 1]))
        repeated = word is before and not word.role  # "beep beep"
        if word.role != "filler" and not repeated:
            tokens.append(Token(word, spans[start][0], spans[last][1]))
            before = word
        start = last + 1
    return tokens


STAYING = ("stay", "remain", "keep")
_TIN_CAN = Word("can", noun="can", kind="thing")
_TO_BACK = Word("back", verb="back", form="base", group="move")
_SKIPPED = Word("", "filler")


@lru_cache(maxsize=1 << 15)
def _in_context(word: Word, before: Word, after: Word) -> Word:
    """The reading of a word whose neighbours decide what it is."""
    text = word.text
    opening = opens(before)
    if text == "can":
        modal = after.text in ("be", "hear") or (
            after.form == "base" and not after.kind and not opening
        )
        return word if modal else _TIN_CAN
    if text in ("outside", "inside"):
        if (opening or before.adjective) and not after.role:
            return _SKIPPED
        return Word(text, "adverb") if after.form in ("ing", "s") and not after.kind else word
    if text in ("nearby", "overhead"):
        describes = (opening or before.role == "preposition") and not after.role
        return Word(text, adjective=True) if describes else word
    if text in ("audible", "present"):
        return _SKIPPED if after.noun and after.form != "ing" else word
    if text == "all":
        return _SKIPPED if before.role == "auxiliary" or before.plural else word
    if text == "lower":
        return Word(text, adjective=True) if opening and after.noun and not after.role else word
    if text == "sounding":
        return (
            _SKIPPED
            if before.adjective and not before.kind and not before.sound and not after.role
            else word
        )
    if text == "possible":
        return _SKIPPED if before.text == "or" else word
    if text == "busy":
        return _SKIPPED if before.role == "auxiliary" and after.form == "ing" else word
    if text == "back":
        reverses = before.text == "to" or (before.plural and before.kind == "vehicle")
        return _TO_BACK if reverses and after.text in ("up", "out") else word
    if text == "even":
        return Word(text, adjective=True) if before.text == "an" else word
    if text in ("silent", "inaudible", "unheard", "gone", "quiet"):
        said_of = before.verb in STAYING or (before.role == "auxiliary" and text != "quiet")
        return Word(text, "negator") if said_of and after.role else word
    if text.endswith("'s"):
        return (
            look_up(text[:-2] + "s") if after.role or not (after.noun or after.adjective) else word
        )
    # "something heavy falls"
    return _SKIPPED if before.text in ("something", "someone") and not word.group else word


@lru_cache(maxsize=1 << 15)
def _fits(words: tuple[str, ...], after: Word, before: Word) -> bool:
    """Whether words that look like a fixed phrase are one here."""
    last = words[-1]
    ends = bool(after.role) and after.text != "of"
    if words == ("a", "couple"):
        return after.plural and not after.role and (not after.verb or bool(after.sound))
    if words in (("a", "little"), ("a", "bit"), ("a", "lot"), ("a", "little", "bit")) or last in (
        "distant",
        "idle",
    ):
        return ends
    if words in (("in", "the", "back"), ("in", "between")):
        return ends and after.role != "determiner"
    if last == "drops" and after.text in ("to", "down", "from", "slowly", "onto", "into"):
        return False
    if tables.PHRASE_ROLE[words] == "compound" and last.endswith("s"):
        return not (before.text in ("a", "an") and look_up(last).verb)  # "a train whistles"
    if last in tables.MEASURES or last == "tempo":
        return not after.role and not (after.form == "s" and before.text == "a")
    if last in _ALSO_MODIFIERS and tables.PHRASE_ROLE[words] == "filler":
        return after.text != "of" and (bool(after.role) or last in ("end", "beginning", "start"))
    if words[0] in ("filled", "covered", "made"):
        return bool(before.noun) and not before.role and not before.sound
    if "broken" in words or "replaced" in words:
        return before.kind != "thing"  # "a jar is broken by a stone"
    if words[0] == "while" and len(words) == 2:
        return ends
    if words == ("on", "to") and before.verb in ("turn", "switch"):
        return False  # "turned on to run water"
    if last == "audible" and words[0] == "barely":
        return not after.role
    if last == "language":
        return words[0] == "in" or before.group == "speech"
    return last not in ("background", "distance", "foreground") or after.sound != "noise"
