"""The type of a negation, decided by its mechanism. See docs/negation.md."""

import re
from functools import lru_cache
from itertools import pairwise

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|[,;:.!?]")

_SYNTACTIC = re.compile(
    r"no|not|never|neither|nor|none|nobody|nothing|nowhere|cannot|[a-z]+n't",
)
_LEXICAL = re.compile(
    r"absen(?:t|ce)|missing|inaudible|unheard|lack(?:s|ed|ing)?|devoid|void|gone|nonexistent"
    r"|omit(?:s|ted|ting)?|exclud(?:e|es|ed|ing)|eliminated|undetectable"
    r"|imperceptible|muted?|silenced|soundless|noiseless|ceased?|ceases|vanish(?:es|ed)?"
    r"|disappear(?:s|ed)?|refrain(?:s|ed|ing)?"
)
_SEMANTIC = re.compile(r"without|instead|silence|stillness|quietness|hush|replac(?:e|es|ed|ing)")
# These imply absence when said of a scene, but not in "quiet speech" or "a man still speaks".
_CALM = re.compile(r"quiet|still|silent|calm|peaceful|hushed|tranquil|serene")
_AFTER_CALM = re.compile(
    r"[,;:.!?]|and|but|with|without|as|while|because|since|instead|rather|in|where|here|now"
    r"|throughout|except|reigns|prevails|fills|settles|replaces|takes"
)
_SCENE = (
    r"scene|room|place|area|space|street|road|environment|setting|atmosphere|surroundings"
    r"|recording|clip|air|night|day|morning|evening|park|house|forest|field|moment"
)
_PLACE = re.compile(_SCENE)
_BARE_SCENE = re.compile(rf"an? (?:{_CALM.pattern}) (?:{_SCENE})(?: \.)?")
_PAIRS = {
    ("rather", "than"): "semantic",
    ("place", "of"): "semantic",
    ("left", "out"): "lexical",
    ("leaves", "out"): "lexical",
    ("free", "of"): "lexical",
    ("free", "from"): "lexical",
    ("fails", "to"): "lexical",
    ("fail", "to"): "lexical",
}
_PAIR_STARTS = frozenset(first for first, _ in _PAIRS)
_MARKER = re.compile(
    "|".join([_SYNTACTIC.pattern, _LEXICAL.pattern, _SEMANTIC.pattern, _CALM.pattern])
)


@lru_cache(maxsize=1 << 15)
def _is_marker(word: str) -> bool:
    return _MARKER.fullmatch(word) is not None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


@lru_cache(maxsize=4096)
def marker_words(text: str) -> frozenset[str]:
    """The words and word pairs of `text` that can signal a negation."""
    words = _words(text)
    found = set(filter(_is_marker, words))
    if not _PAIR_STARTS.isdisjoint(words):
        found.update(" ".join(pair) for pair in pairwise(words) if pair in _PAIRS)
    return frozenset(found)


def _mechanism(word: str, following: str) -> str | None:
    if _SYNTACTIC.fullmatch(word):
        return None if (word, following) == ("not", "only") else "syntactic"
    if _LEXICAL.fullmatch(word):
        return "lexical"
    if _SEMANTIC.fullmatch(word):
        return "semantic"
    if _CALM.fullmatch(word) and (_AFTER_CALM.fullmatch(following) or _PLACE.fullmatch(following)):
        return "semantic"
    return _PAIRS.get((word, following))


def classify(text: str, caption: str = "") -> str | None:
    """The type of `text`, or None if it negates nothing. Words of `caption` do not count."""
    words = _words(text)
    if _BARE_SCENE.fullmatch(" ".join(words)):
        return None  # it drops every event, which is an omission
    held = marker_words(caption)
    mechanisms = {
        _mechanism(word, following)
        for word, following in zip(words, [*words[1:], "."], strict=False)
        if word not in held and f"{word} {following}" not in held
    } - {None}
    return "mixed" if len(mechanisms) > 1 else next(iter(mechanisms), None)
