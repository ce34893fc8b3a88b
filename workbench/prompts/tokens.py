"""Cuts a caption into words, mending slips and joining fixed phrases."""

import re
from typing import NamedTuple

from workbench.prompts import tables
from workbench.prompts.lexicon import Word, look_up, respelled

_PIECE = re.compile(r"[^\W_]+?(?=n't)|n't|[^\W_]+(?:-[^\W_]+)*(?:'s\b|(?<=s)')?|[,;:.!?&/()–—]| - ")
_PUNCTUATION = {":": ";", "!": ".", "?": ".", "(": ",", ")": ",", "–": ",", "—": ",", " - ": ","}
_CONTRACTED = {"it's": ("it", "is"), "there's": ("there", "is"), "that's": ("that", "is")}
_PREFIXES = frozenset(
    words[:size]
    for words in (*tables.PHRASE_ROLE, *tables.JOINED)
    for size in range(1, len(words) + 1)
)


class Token(NamedTuple):
    word: Word
    start: int
    end: int


def _pieces(caption: str) -> tuple[list[str], list[tuple[int, int]]]:
    texts: list[str] = []
    spans: list[tuple[int, int]] = []
    lowered = caption.lower()
    if len(lowered) != len(caption):  # a few letters grow in lower case, which would shift spans
        lowered = "".join(letter.lower()[0] for letter in caption)
    for match in _PIECE.finditer(lowered.replace("’", "'")):
        text = match[0]
        for piece in _CONTRACTED.get(text) or (_PUNCTUATION.get(text) or respelled(text),):
            texts.append(piece)
            spans.append(match.span())
    return texts, spans


def tokenise(caption: str) -> list[Token]:
    texts, spans = _pieces(caption)
    tokens: list[Token] = []
    start = 0
    while start < len(texts):
        text, last = texts[start], start
        end = start + 1
        while end <= len(texts) and (words := tuple(texts[start:end])) in _PREFIXES:
            if words in tables.JOINED:
                text, last = tables.JOINED[words], end - 1
            elif words in tables.PHRASE_ROLE and _fits(words, texts[end : end + 1], tokens):
                text, last = " ".join(words), end - 1
            end += 1
        word = look_up(text)
        if text == "can" and texts[last + 1 : last + 2] not in (["be"], ["run"], ["hear"]):
            word = _TIN_CAN
        if word.role != "filler":
            tokens.append(Token(word, spans[start][0], spans[last][1]))
        start = last + 1
    return tokens


_TIN_CAN = Word("can", noun="can", kind="thing")


def _fits(words: tuple[str, ...], following: list[str], before: list[Token]) -> bool:
    """Whether words that look like a fixed phrase are one here."""
    after = look_up(following[0]) if following else None
    if words in (("a", "little"), ("a", "couple"), ("a", "bit"), ("a", "lot")):
        if words[1] == "couple":
            return after is not None and after.plural and not after.role and not after.verb
        return after is None or (after.role != "" and after.text != "of")
    if tables.PHRASE_ROLE[words] == "compound" and words[-1].endswith("s"):
        # "a train whistles" is a clause.
        return not (before and before[-1].word.text in ("a", "an") and look_up(words[-1]).verb)
    if words[-1] in ("background", "distance", "foreground") and after is not None:
        return after.sound != "noise"
    return True
