"""What a text's words alone say: its sentence frame, and whether it holds a negation word."""

import re
from collections.abc import Iterator
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_NEGATION = re.compile(
    r"no|not|never|neither|nor|none|nobody|nothing|cannot|[a-z]+n't|without|instead|rather"
    r"|absen(?:t|ce)|missing|inaudible|unheard|lack(?:s|ed|ing)?|devoid|omit(?:s|ted|ting)?"
    r"|exclud(?:e|es|ed|ing)|out|place|replaces|silen(?:t|ce)|quiet|still"
)
# These two negate only as part of a phrase.
_NEEDS_BEFORE = {"out": ("left", "leaves", "leave"), "place": ("in",)}
# A closed list, so that a caption's own words never make an old frame look new.
_SCAFFOLD = re.compile(
    r"but|though|however|you|hear|heard|recording|clip|audio|scene"
    r"|features|contains?|includes?|captures"
)
_REPEAT = re.compile(r"(?<!\S)(.+?)(?: \1)+(?!\S)")


def plain(text: str) -> str:
    """The same for texts that differ only in case, spacing or punctuation."""
    return " ".join(_WORD.findall(text.casefold().replace("’", "'")))


def _negates(before: str, word: str) -> bool:
    return bool(_NEGATION.fullmatch(word)) and before in _NEEDS_BEFORE.get(word, (before,))


def _in_turn(text: str) -> Iterator[tuple[str, str]]:
    words = plain(text).split()
    return zip(["", *words], words, strict=False)


@lru_cache(maxsize=1 << 16)
def _is_framing(before: str, word: str) -> bool:
    return _negates(before, word) or bool(_SCAFFOLD.fullmatch(word))


def has_negation_word(text: str) -> bool:
    return any(_negates(before, word) for before, word in _in_turn(text))


def frame(text: str) -> str:
    """The negation words of `text` in order, with the words that carry and join them.

    A repeat counts once: "no dog barks and no bell rings" is the frame of "no dog barks".
    """
    words = (word for before, word in _in_turn(text) if _is_framing(before, word))
    return _REPEAT.sub(r"\1", " ".join(words))


def regex_score(first: str, second: str) -> float:
    """The baseline: a pair contradicts (0) when only one of its texts has a negation word."""
    return float(has_negation_word(first) == has_negation_word(second))
