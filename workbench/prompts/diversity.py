"""How varied a set of negations is, counted as they stream past. See docs/negation.md."""

import re
import string
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse, pairwise

_BREAK = "|"  # between prompts; punctuation, so no prompt's own words can hold it
_SPACES = str.maketrans(dict.fromkeys(string.punctuation.replace("'", "") + "\n\r", " "))
_ENDING = re.compile(r"(?:ies|ied|ying|ing|ed|es|s|e|y)$")
# These vary with an event's number and tense, not with the frame around it.
_GRAMMAR = frozenset({"a", "an", "the", "is", "are", "do", "does", "being", "and", "or", "then"})


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    stem = _ENDING.sub("", word) or word
    stem = stem.removesuffix("e") or stem
    return stem.rstrip(stem[-1]) + stem[-1]


class _Distinct:
    """Counts distinct strings: exactly up to a limit, then from a sample chosen by hash."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._seen: set[str] = set()
        self._one_in = 1

    def _sampled(self, item: str) -> bool:
        return zlib.crc32(item.encode(errors="replace")) % self._one_in == 0

    def update(self, items: Iterable[str]) -> None:
        self._seen.update(items if self._one_in == 1 else filter(self._sampled, items))
        while len(self._seen) > self._limit:
            self._one_in *= 2
            self._seen = set(filter(self._sampled, self._seen))

    @property
    def count(self) -> int:
        return len(self._seen) * self._one_in


class Diversity:
    """Add each caption once, with all its negations. Figures are None until there is one."""

    def __init__(self, limit: int = 400_000) -> None:
        """Counts are exact up to `limit` distinct bigrams or frames, and estimates beyond."""
        self._limit = limit
        self._captions = 0
        self._prompts = 0
        self._distinct_shares = 0.0
        self._bigrams = _Distinct(limit)
        self._frames = _Distinct(limit)
        self._frame_uses: Counter[str] = Counter()

    def add(self, caption: str, negations: Sequence[str]) -> None:
        if not negations:
            return
        self._captions += 1
        self._prompts += len(negations)
        self._distinct_shares += len(set(negations)) / len(negations)

        # One pass over the joined family is several times faster than one per prompt.
        text = "\0".join(negations).lower().translate(_SPACES)
        words = text.replace("\0", f" {_BREAK} ").split()
        self._bigrams.update([f"{a} {b}" for a, b in set(pairwise(words)) if a != _BREAK != b])

        stems = set(map(_stem, caption.lower().translate(_SPACES).split()))
        content = {word for word in set(words) if _stem(word) in stems} | _GRAMMAR
        rest = " ".join(filterfalse(content.__contains__, words))
        frames = list(map(str.strip, rest.split(_BREAK)))
        self._frames.update(frames)
        self._frame_uses.update(frames)
        if len(self._frame_uses) > self._limit:
            self._frame_uses = Counter(dict(self._frame_uses.most_common(self._limit // 2 + 1)))

    @property
    def index(self) -> float | None:
        """Distinct prompts over prompts, per caption, averaged."""
        return self._distinct_shares / self._captions if self._captions else None

    @property
    def distinct_bigrams(self) -> int | None:
        return self._bigrams.count if self._captions else None

    @property
    def frames(self) -> int | None:
        """How many different word sequences remain once the caption's own words are removed."""
        return self._frames.count if self._captions else None

    @property
    def commonest_frame_share(self) -> float | None:
        return max(self._frame_uses.values()) / self._prompts if self._captions else None
