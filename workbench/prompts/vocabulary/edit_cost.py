"""How easily one word is typed for another.

Edit distance with cheaper steps for the slips that people make most: a doubled letter, a wrong
vowel, a neighbouring key, two letters swapped. Plain distance finds "tocking" as near to "tcking"
as "ticking" is, and too many words two steps from any short one.
"""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate, pairwise

_VOWELS = "aeiouy"
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUND_ALIKE = ("ck", "cs", "sz", "bp", "dt", "gk", "cq")
_DROPPED, _ADDED = (0.55, 0.75), (0.8, 0.9)  # a vowel, a consonant
_SILENT, _SWAP = 0.4, 0.6
_WRONG_INITIAL = 0.25


@cache
def _substitutions() -> dict[tuple[str, str], float]:
    near = [row[at : at + 2] for row in _KEY_ROWS for at in range(len(row) - 1)]
    costs = {(a, b): 0.7 for pair in (*near, *_SOUND_ALIKE) for a in pair for b in pair}
    return costs | {(a, b): 0.65 for a in _VOWELS for b in _VOWELS}


def _gaps(word: str, vowel: float, consonant: float) -> list[float]:
    """What it costs to add or drop each letter. One that makes no sound of its own is cheapest."""
    costs = [vowel if letter in _VOWELS else consonant for letter in word]
    for at, (first, second) in enumerate(pairwise(word)):
        if first == second or first + second in ("ck", "wh"):
            costs[at + (first != "c")] = _SILENT
    return costs


def edit_cost(written: str, meant: str, limit: float = math.inf) -> float:
    """The cost, or infinity as soon as it is sure to pass `limit`."""
    substitutions, gaps = _substitutions(), _gaps(meant, *_DROPPED)
    row = list(accumulate(gaps, initial=0.0))
    older = row
    for i, (letter, extra) in enumerate(zip(written, _gaps(written, *_ADDED), strict=True)):
        new = [row[0] + extra]
        for j, wanted in enumerate(meant):
            change = 0 if letter == wanted else substitutions.get((letter, wanted), 1)
            cost = min(row[j] + change, row[j + 1] + extra, new[j] + gaps[j])
            if i and j and letter == meant[j - 1] and wanted == written[i - 1]:
                cost = min(cost, older[j - 1] + _SWAP)
            new.append(cost)
        older, row = row, new
        if min(row) > limit and min(older) + _SWAP > limit:
            return math.inf
    return row[-1] + _WRONG_INITIAL * (written[0] != meant[0])


def nearest(
    written: str, candidates: Iterable[str], limit: float, rarity: Mapping[str, float] | None = None
) -> str | None:
    """The candidate that costs least, if any is within `limit`. The first wins a tie.

    `rarity` is added to the cost of each, but does not count towards the limit.
    """
    letters, size = set(written), len(written)
    steps = 2 if limit < 1.8 else 3
    best, least = None, math.inf
    for word in candidates:
        # The letters that the two do not share rule out nearly all, at a fraction of the price.
        if abs(len(word) - size) <= steps and len(letters.symmetric_difference(word)) <= steps + 1:
            cost = round(edit_cost(written, word, limit + 0.01), 2)  # with room for rounding
            weighed = cost + (rarity[word] if rarity else 0)
            if cost <= limit and weighed < least:
                best, least = word, weighed
    return best
