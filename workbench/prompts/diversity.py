"""How varied a set of negations is, counted as they stream past. See docs/negation.md."""

import hashlib
import re
import string
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse, pairwise
from typing import Any

_BREAK = "|"  # between prompts; punctuation, so no prompt's own words can hold it
_SPACES = str.maketrans(dict.fromkeys(string.punctuation.replace("'", "") + "\n\r", " "))
_VOWELS = frozenset("aeiouy")
_ENDING = re.compile(r"(?:ies|ied|ying|ing|ed|es|s|e|y)$")
# These vary with an event's number and tense, not with the frame around it.
_GRAMMAR = frozenset({"a", "an", "the", "is", "are", "do", "does", "being", "and", "or", "then"})


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    stem = _ENDING.sub("", word)
    if _VOWELS.isdisjoint(stem):
        stem = word  # "ring" is not "r" and an ending
    stem = stem.removesuffix("e") or stem
    return stem.rstrip(stem[-1]) + stem[-1]


class _Distinct:
    """Counts distinct items: exactly up to a limit, then from a sample chosen by hash."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.sample: set[Any] = set()
        self.one_in = 1

    def _sampled(self, item: object) -> bool:
        digest = hashlib.blake2b(ascii(item).encode(), digest_size=4).digest()
        return int.from_bytes(digest, "big") % self.one_in == 0

    def update(self, items: Iterable[Hashable]) -> None:
        self.sample.update(items if self.one_in == 1 else filter(self._sampled, set(items)))
        while len(self.sample) > self._limit:
            self.one_in *= 2
            self.sample = set(filter(self._sampled, self.sample))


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
        self._vocabulary: set[str] = set()
        self._by_stem: dict[str, list[str]] = {}

    def add(self, caption: str, negations: Sequence[str]) -> None:
        if not negations:
            return
        self._captions += 1
        self._prompts += len(negations)
        self._distinct_shares += len(set(negations)) / len(negations)

        # One pass over the joined family is several times faster than one per prompt.
        text = "\0".join(negations).lower().translate(_SPACES)
        words = text.replace("\0", f" {_BREAK} ").split()
        self._bigrams.update(pairwise(words))

        if len(self._vocabulary) > self._limit:
            self._vocabulary.clear()
            self._by_stem.clear()
        if not self._vocabulary.issuperset(words):
            for word in set(words) - self._vocabulary:
                self._vocabulary.add(word)
                self._by_stem.setdefault(_stem(word), []).append(word)
        stems = map(_stem, caption.lower().translate(_SPACES).split())
        content = _GRAMMAR.union(*filter(None, map(self._by_stem.get, stems)))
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
        within = sum(_BREAK not in pair for pair in self._bigrams.sample)
        return within * self._bigrams.one_in if self._captions else None

    @property
    def frames(self) -> int | None:
        """How many different word sequences remain once the caption's own words are removed."""
        return len(self._frames.sample) * self._frames.one_in if self._captions else None

    @property
    def commonest_frame_share(self) -> float | None:
        return max(self._frame_uses.values()) / self._prompts if self._captions else None
