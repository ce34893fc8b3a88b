"""Real words that stand for others, and are told only by the words around them (slips.toml)."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts.rewriting.contexts import Context, fits, follows, parsed
from workbench.prompts.rewriting.idioms import conjugated
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import READINGS, Word, look_up, only_as

Slip = tuple[tuple[str, ...], Context]  # the words that were meant, and where


def _by_word() -> dict[str, list[Slip]]:
    slips: dict[str, list[Slip]] = {}
    for entry, patterns in tables.SLIPS:
        choices, _, meaning = entry.partition(" >")
        contexts = list(map(parsed, patterns))
        for choice in choices.split("|"):
            forms = zip(conjugated((choice,)), conjugated(tuple(meaning.split())), strict=True)
            for (written,), meant in dict(forms).items():
                slips.setdefault(written, []).extend((meant, context) for context in contexts)
    return slips


SLIPS = _by_word()


def _may_open(slots: tuple[str, ...], word: Word) -> bool:
    return not slots or slots[0].endswith("*") or fits(word, slots[0])


@lru_cache(maxsize=1 << 15)
def _before_word(text: str, next_text: str) -> tuple[Slip, ...]:
    return tuple(slip for slip in SLIPS[text] if _may_open(slip[1].after, look_up(next_text)))


@lru_cache(maxsize=1 << 15)
def candidates(text: str, before: Word, next_text: str) -> Sequence[Slip]:
    """The slips that the two nearest words allow. Nearly always there are none."""
    slips = _before_word(text, next_text)
    return slips and tuple(slip for slip in slips if _may_open(slip[1].before, before))


def meaning(
    written: str, slips: Sequence[Slip], earlier: Sequence[Word], later: Sequence[str]
) -> list[Word] | None:
    """What the first slip that fits stands for. That may be no words at all."""
    for meant, (before, after, topic) in slips:
        if not (follows(before, reversed(earlier)) and follows(after, map(look_up, later))):
            continue
        if not topic or any(fits(word, topic) for word in (*earlier, *map(look_up, later))):
            if meant and meant[0] in READINGS:
                return [only_as(written, meant[0])]
            return [look_up(text.replace("_", " ")) for text in meant]
    return None
