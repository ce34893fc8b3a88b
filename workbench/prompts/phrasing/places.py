"""Which phrases of place, rate and voice are sure to read well after a verb."""

from workbench.prompts.grammar.phrases import NounPhrase, Part
from workbench.prompts.vocabulary.lexicon import Word
from workbench.prompts.vocabulary.tables import phrase_set

RATES = phrase_set("pace rate speed volume tempo interval")
_VOICES = phrase_set("voice tone accent language")
# These are no place, or half of an idiom: "under pressure", "on the third try".
_NO_PLACES = phrase_set(
    """video instance format surroundings intensity fragment series backdrop forefront product
    occasion selection register sequence increment try attempt subject topic pressure
    weight gap layer run shift link angle transport strain fault performance rotation display source
    range song beat cycle response reaction reply agreement addition general particular detail
    succession gear frequency pitch fashion manner process result effect purpose reason
    opinion situation condition case fact term part portion section segment"""
)
_REGULARITIES = phrase_set("steady regular irregular even consistent rhythmic random repeating")
_OF_SOMETHING = phrase_set("layer part portion section segment case")  # "a layer of ice"
# These take no article.
_IDIOMS = phrase_set(
    """on_foot on_television on_tape on_fire on_stage at_home at_night at_sea at_work into_gear
    by_hand"""
)


def is_idiom(part: Part) -> bool:
    noun = part.noun
    if noun is None or noun.determiner or len(noun.words) > 1:
        return False
    return f"{part.text} {noun.head.text}" in _IDIOMS


def names_a_place(part: Part, noun: NounPhrase) -> bool:
    head, before = noun.head, noun.words[:-1]
    if head.text == "intervals":
        return part.text in ("at", "in") and all(map(_grades, before))
    if head.noun in RATES or head.noun in _VOICES:
        linked = part.text in (("at",) if head.noun in RATES else ("in", "with"))
        described = head.noun == "accent" or 0 < len(before) < 4
        return linked and described and noun.determiner != "one" and all(map(_grades, before))
    if head.noun in ("rhythm", "pattern"):
        return part.text == "in" and len(before) == 1 and before[0].text in _REGULARITIES
    if head.sound in ("wind", "rain", "thunder"):
        return part.text in ("in", "through") and bool(noun.determiner or before)
    if head.noun in _NO_PLACES:
        return head.noun in _OF_SOMETHING and noun.owner is not None
    return bool(head.kind) or sum(map(_is_mere_noun, before)) < 2  # "a town church center"


def _is_mere_noun(word: Word) -> bool:
    return bool(word.noun) and not word.adjective and word.form != "ing"


def _grades(word: Word) -> bool:
    """As "steady" does a pace, and "presenting" does not a voice."""
    if word.form == "ing":
        return word.verb in ("vary", "increase", "decrease", "soothe")
    return not _is_mere_noun(word) or word.text == "monotone"
