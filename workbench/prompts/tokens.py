"""Cuts a caption into words, mending slips and joining fixed phrases."""

import re
from functools import lru_cache
from typing import NamedTuple

from workbench.prompts import tables
from workbench.prompts.lexicon import ANIMATE, Word, look_up, respelled

_PIECE = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?:'s\b|(?<=s)')?|[,;:.!?&/()–—]| - ")
_PUNCTUATION = {":": ";", "!": ".", "?": ".", "(": ",", ")": ",", "–": ",", "—": ",", " - ": ","}
_CONTRACTED = {
    "nt": ("n't",),
    "it's": ("it", "is"),
    "there's": ("there", "is"),
    "that's": ("that", "is"),
}
_PREFIXES = frozenset(
    words[:size]
    for words in (*tables.PHRASE_ROLE, *tables.JOINED)
    for size in range(1, len(words) + 1)
)


class Token(NamedTuple):
    word: Word
    start: int
    end: int


@lru_cache(maxsize=1 << 16)
def _mended(text: str) -> tuple[str, ...]:
    return _CONTRACTED.get(text) or (_PUNCTUATION.get(text) or respelled(text),)


def _pieces(caption: str) -> tuple[list[str], list[tuple[int, int]]]:
    texts: list[str] = []
    spans: list[tuple[int, int]] = []
    lowered = caption.lower()
    if len(lowered) != len(caption):  # a few letters grow in lower case, which would shift spans
        lowered = "".join(letter.lower()[0] for letter in caption)
    for match in _PIECE.finditer(lowered.replace("’", "'").replace("n't", " nt")):
        for piece in _mended(match[0]):
            texts.append(piece)
            spans.append(match.span())
    return texts, spans


def tokenise(caption: str) -> list[Token]:
    pieces, spans = _pieces(caption)
    texts = tuple(pieces)
    tokens: list[Token] = []
    start = 0
    while start < len(texts):
        text, last = texts[start], start
        end = start + 1
        while (words := texts[start:end]) in _PREFIXES and end <= len(texts):
            if words in tables.JOINED:
                text, last = tables.JOINED[words], end - 1
            elif words in tables.PHRASE_ROLE and _fits(words, texts[end : end + 1], tokens):
                text, last = " ".join(words), end - 1
            end += 1
        word = look_up(_RESPOKEN.get(text, text))
        if text in _TWO_FACED or text.endswith("'s") or (tokens and word.adjective):
            after = look_up(texts[last + 1] if last + 1 < len(texts) else ".")
            word = _in_context(word, tokens[-1].word if tokens else look_up("."), after)
        if word.role != "filler":
            tokens.append(Token(word, spans[start][0], spans[last][1]))
        start = last + 1
    return tokens


_TWO_FACED = frozenset(
    {"can", "outside", "inside", "audible", "present", "nearby", "overhead", "all", "continues"}
    | {
        "speeches",
        "breaths",
        "chip",
        "chips",
        "breaks",
        "break",
        "make",
        "applause",
        "busy",
        "whales",
    }
)
_RESPOKEN = {
    "in background": "in the background",
    "in a background": "in the background",
    "in distance": "in the distance",
    "in a distance": "in the distance",
    "in the distant": "in the distance",
    "in foreground": "in the foreground",
    "from distance": "from a distance",
    "in the back": "in the background",
    "non stop": "nonstop",
    "sounds like": "like",
    "sounding like": "like",
    "similar to": "like",
    "such as": "like",
    "on idle": "at idle",
    "foreign language": "in a foreign language",
    "a foreign language": "in a foreign language",
    "in foreign language": "in a foreign language",
    "a couple time": "a couple of times",
}
_TIN_CAN = Word("can", noun="can", kind="thing")
_SKIPPED = Word("", "filler")


def _in_context(word: Word, before: Word, after: Word) -> Word:
    """The reading of a word whose neighbours decide what it is."""
    text = word.text
    opens = before.role in ("determiner", "and", "then", "while", "with", "existential")
    if text == "can":
        modal = after.text in ("be", "hear") or (
            after.form == "base" and not after.kind and not opens
        )
        return word if modal else _TIN_CAN
    if text in ("outside", "inside"):
        if (opens or before.adjective) and not after.role:
            return _SKIPPED
        return Word(text, "adverb") if after.form in ("ing", "s") and not after.kind else word
    if text in ("nearby", "overhead"):
        describes = (opens or before.role == "preposition") and not after.role
        return Word(text, adjective=True) if describes else word
    if text in ("audible", "present"):
        return _SKIPPED if after.noun and after.form != "ing" else word
    if text == "all":
        return _SKIPPED if before.role == "auxiliary" or before.plural else word
    if text == "continues":
        describes = (opens or before.adjective) and bool(after.noun) and not after.role
        return look_up("continuous") if describes else word
    if text in ("break", "breaks"):
        squeals = after.group in ("squeak", "squeal", "hiss") and (opens or before.text == "air")
        return look_up(text.replace("break", "brake")) if squeals else word
    if text == "applause":
        return look_up("applaud") if before.plural or before.text.endswith("ly") else word
    if text == "busy":
        return _SKIPPED if before.role == "auxiliary" and after.form == "ing" else word
    if text == "whales":
        return look_up("wails") if before.sound == "siren" else word
    if text == "than":
        compares = before.text.endswith("er") and not before.kind
        return word if compares or before.text in ("more", "less", "other") else look_up("then")
    if text == "even":
        return Word(text, adjective=True) if before.text == "an" else word
    if text == "make":
        return look_up("male") if opens and after.group == "speech" else word
    if text in ("chip", "chips"):
        return look_up(text.replace("chip", "chirp")) if before.kind == "bird" else word
    if text in ("speeches", "breaths"):
        alone = (
            before.kind in ANIMATE and not before.plural and before.text not in ("male", "female")
        )
        return look_up({"speeches": "speaks", "breaths": "breathes"}[text]) if alone else word
    if text.endswith("'s"):
        return (
            look_up(text[:-2] + "s") if after.role or not (after.noun or after.adjective) else word
        )
    # "something heavy falls"
    return _SKIPPED if before.text in ("something", "someone") and not word.group else word


def _fits(words: tuple[str, ...], following: tuple[str, ...], before: list[Token]) -> bool:
    """Whether words that look like a fixed phrase are one here."""
    after = look_up(following[0]) if following else None
    if words in (("a", "little"), ("a", "couple"), ("a", "bit"), ("a", "lot")):
        if words[1] == "couple":
            return (
                after is not None
                and after.plural
                and not after.role
                and (not after.verb or bool(after.sound))
            )
        return after is None or (after.role != "" and after.text != "of")
    if tables.PHRASE_ROLE[words] == "compound" and words[-1].endswith("s"):
        # "a train whistles" is a clause.
        return not (before and before[-1].word.text in ("a", "an") and look_up(words[-1]).verb)
    if words[-1] in ("end", "beginning", "start"):
        return after is None or after.text != "of"
    if words[-1] == "language":
        return words[0] == "in" or bool(before and before[-1].word.group == "speech")
    if words[-1] == "idle":
        return after is None or bool(after.role)
    if words[-1] in ("distant", "back") and len(words) == 3:
        return after is None or (bool(after.role) and after.text != "of")
    if words[-1] in ("background", "distance", "foreground") and after is not None:
        return after.sound != "noise"
    return True
