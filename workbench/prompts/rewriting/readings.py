"""Words and fixed phrases whose neighbours decide what they are."""

from functools import lru_cache

from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import POWERED, Word, look_up

_PARTS_OF_A_CLIP = frozenset({"end", "beginning", "start"})
_DIRECTIONS = frozenset({"to", "down", "from", "slowly", "onto", "into", "out", "off"})
_CROSSED = frozenset({"a", "the", "over", "railroad", "tracks", "through"})
STAYING = ("stay", "remain", "keep")
# What "something metal" and its like are called.
MADE_OF = {
    **dict.fromkeys(("metal", "metallic", "plastic", "wooden", "glass", "ceramic"), "object"),
    **dict.fromkeys(("electronic", "electric", "electrical", "mechanical"), "device"),
}
_TIN_CAN = Word("can", noun="can", kind="thing")
_TO_BACK = Word("back", verb="back", form="base", group="move")
_THE_BACK = Word("back", noun="back")
_SKIPPED = Word("", "filler")


@lru_cache(maxsize=1 << 15)
def in_context(word: Word, before: Word, after: Word) -> Word:
    """The reading of a word whose neighbours decide what it is."""
    text = word.text
    opening = fits(before, "OPENER")
    if text == "can":
        modal = after.text in ("be", "hear") or (
            after.form == "base" and not after.kind and not opening
        )
        return word if modal or (fits(after, "ADVERB+LY") and before.sound) else _TIN_CAN
    if text in ("outside", "inside"):
        return Word(text, "adverb") if after.form in ("ing", "s") and not after.kind else word
    if text in ("nearby", "overhead"):
        describes = (opening or before.role == "preposition") and not after.role
        describes = describes or (before.text in tables.ADJECTIVES and after.kind in POWERED)
        return Word(text, adjective=True) if describes else word
    if text == "lower":
        return Word(text, adjective=True) if opening and after.noun and not after.role else word
    if text == "back":
        if fits(before, "the|OWNER") and after.role:
            return _THE_BACK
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
    trails = before.text in ("something", "someone", "somebody") and not word.group
    return _SKIPPED if trails and text not in MADE_OF else word


@lru_cache(maxsize=1 << 15)
def is_phrase(words: tuple[str, ...], before: Word, after: Word) -> bool:
    """Whether words that look like a fixed phrase are one here."""
    role, last = tables.PHRASE_ROLE[words], words[-1]
    ends = bool(after.role) and after.text != "of"
    if " ".join(words) in tables.CLASSES["only_at_an_end"] or last in ("distant", "idle"):
        return ends
    if words in (("in", "the", "back"), ("in", "between")):
        return ends and after.role != "determiner"
    if last == "can":
        return after.text != "be" or before.text in ("a", "an")
    if last == "crossing":
        return words[0] != "train" or after.text not in _CROSSED
    if role == "compound" and last.endswith("s"):
        return last != "drops" or not (after.text in _DIRECTIONS or fits(after, "LY|as|while"))
    if last in tables.MEASURES or last == "tempo":
        return not after.role and not (after.form == "s" and before.text == "a")
    if role == "filler":
        return _is_aside(words, before, after)
    if role in ("preposition", "with", "then"):
        return _is_link(words, before)
    if words == ("a", "couple"):
        return after.plural and not after.role and (not after.verb or bool(after.sound))
    if words == ("barely", "audible"):
        return not after.role
    if last == "language":
        return words[0] == "in" or before.group == "speech"
    return last not in ("background", "distance", "foreground") or after.sound != "noise"


def _is_aside(words: tuple[str, ...], before: Word, after: Word) -> bool:
    if words[-1] in _PARTS_OF_A_CLIP:
        return after.text != "of"
    if words[-1] in ("door", "video", "audio"):  # "for the video game"
        return bool(after.role) and after.text != "of"
    if words in (("kind", "of"), ("sort", "of")):  # "is sort of humming"
        return bool(before.kind or before.role == "auxiliary") and after.form in ("s", "ing")
    return True


def _is_link(words: tuple[str, ...], before: Word) -> bool:
    if words[0] in ("filled", "covered", "made"):
        return bool(before.noun) and not before.role and not before.sound
    if "broken" in words or "replaced" in words:
        return before.kind != "thing"  # "a jar is broken by a stone"
    return words != ("on", "to") or before.verb not in ("turn", "switch")  # "turned on to run"
