"""Joins texts into English lists."""

import re
from collections.abc import Sequence
from functools import lru_cache

SOUND_OF = "the sound of "
BETWEEN_ITEMS = re.compile(r",? or |, ")


def listed(items: Sequence[str], word: str = "and") -> str:
    if len(items) == 1:
        return items[0]
    if len(items) == 2:
        return f"{items[0]} {word} {items[1]}"
    return f"{', '.join(items[:-1])}, {word} {items[-1]}"


@lru_cache(maxsize=1 << 14)
def sharing(texts: tuple[str, ...], word: str) -> str:
    """Texts with one subject, which is said once: "a man speaks and laughs"."""
    split = [text.split() for text in texts]
    most = min(map(len, split)) - 1
    shared = 0
    while shared < most and all(words[shared] == split[0][shared] for words in split):
        shared += 1
    rests = [" ".join(words[shared:]) for words in split]
    if word == "or":
        rests = [verb for rest in rests for verb in _alternatives(rest)]
    return " ".join([*split[0][:shared], listed(list(dict.fromkeys(rests)), word)])


def _alternatives(text: str) -> list[str]:
    """ "Opens or shuts a gate" stays whole, since its verbs share the object."""
    verbs = BETWEEN_ITEMS.split(text)
    return [text] if " " not in verbs[0] and " " in verbs[-1] else verbs


def apart(items: Sequence[str], word: str = "and") -> str:
    """A list whose items may hold the same conjunction."""
    if len(items) == 2 and f" {word} " in items[0] + items[1]:
        return f"{items[0]}, {word} {items[1]}"
    return listed(items, word)


def wrapped(text: str) -> bool:
    return text.startswith(SOUND_OF)
