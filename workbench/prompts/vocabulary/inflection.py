"""Regular English endings. LemmInflect lacks many sound words (meow, oink, whoosh)."""

import re
from functools import lru_cache

from workbench.prompts.vocabulary import tables

_ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")
_CONSONANT_Y = re.compile(r".*[^aeiou]y")
_TAKE_ES = tables.word_set("go undergo do undo redo overdo echo hero potato tomato torpedo volcano")
_SAID_WITH_VOWEL = re.compile(
    r"(?!Eu|ufo|uk[eu]|uv|u-|ewe|uni(?![nm]|de)|us[eu]|ut[ei]|eu|one\b|once|ur[ai])[aeiouAEIO]|hour|honest|heir|x-|RC|RV|SUV|MRI|FM"
)


def with_s(word: str) -> str:
    if word == "have":
        return "has"
    if word.endswith(("s", "sh", "ch", "x", "z")) or word in _TAKE_ES:
        return word + ("zes" if word in ("whiz", "quiz") else "es")
    return word[:-1] + "ies" if _CONSONANT_Y.fullmatch(word) else word + "s"


def _stem(verb: str) -> str:
    if verb.endswith("ic"):
        return verb + "k"
    doubles = _ONE_SHORT_SYLLABLE.fullmatch(verb) or verb in tables.DOUBLING
    return verb + verb[-1] if doubles else verb


@lru_cache(maxsize=4096)
def with_ing(verb: str) -> str:
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    if verb.endswith("e") and not verb.endswith(("ee", "oe", "ye")):
        return verb[:-1] + "ing"
    return _stem(verb) + "ing"


def with_ed(verb: str) -> str:
    if verb.endswith("e"):
        return verb + "d"
    return verb[:-1] + "ied" if _CONSONANT_Y.fullmatch(verb) else _stem(verb) + "ed"


def plural_of(noun: str) -> str:
    return tables.PLURALS.get(noun) or with_s(noun)


def participle_of(verb: str) -> str:
    return tables.IRREGULAR[verb][1] if verb in tables.IRREGULAR else with_ed(verb)


def with_article(phrase: str) -> str:
    return f"{'an' if _SAID_WITH_VOWEL.match(phrase) else 'a'} {phrase}"
