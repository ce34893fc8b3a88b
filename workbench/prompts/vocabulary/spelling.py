"""Mends what is no word: a slip of the keys, or words that were run together."""

import math
from functools import cache, lru_cache

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.edit_cost import edit_cost, nearest
from workbench.prompts.vocabulary.inflection import with_ed, with_s
from workbench.prompts.vocabulary.lexicon import look_up, noun_forms, verb_forms

_RARITY = 0.1  # how much the logarithm of a word's rank weighs against the cost of a slip
_COMMONEST = 400
_OFTEN_MEANT = _RARITY * math.log(len(tables.COMMON) + 1)
_OFTEN_STUCK = ("and", "the", "are", "with", "while", "then", "of", "is", "by", "up")
_NEARER = 0.7
_TELLING = 7  # letters, of a beginning that gives a long word away


@cache
def _vocabulary() -> dict[str, float]:
    """The words that a slip may be mended to, each with a cost for how seldom it is meant."""
    phrases = (word for words in tables.PHRASE_ROLE for word in words if word.isalpha())
    listed = {*verb_forms(), *noun_forms(), *tables.ADJECTIVES, *tables.ROLE, *phrases}
    rare = dict.fromkeys(sorted(listed), _RARITY * math.log(10 * len(tables.COMMON)))
    return rare | {word: _RARITY * math.log(rank) for rank, word in enumerate(tables.COMMON, 1)}


@cache
def _by_first_letters() -> dict[str, list[str]]:
    """Each word under its first two letters, since a slip seldom spoils both."""
    words: dict[str, list[str]] = {}
    for word in _vocabulary():
        for letter in dict.fromkeys(word[:2]):
            words.setdefault(letter, []).append(word)
    return words


@cache
def _made_regular() -> dict[str, str]:
    """Irregular forms, under the regular ones that are written for them: "throwed", "wolfs"."""
    pasts = {with_ed(verb): past for verb, (past, _) in tables.IRREGULAR.items()}
    plurals = {with_s(noun): plural for noun, plural in tables.PLURALS.items()}
    listed = verb_forms().keys() | noun_forms().keys() | tables.ADJECTIVES
    return {text: meant for text, meant in (pasts | plurals).items() if text not in listed}


def _unhyphenated(first: str, last: str) -> str | None:
    if last in ("a", "an", "the", "and", "then"):  # a dash with no spaces
        return f"{first} , {last}"
    one, other = look_up(first), look_up(last)
    if (first, last) in tables.IDIOMS or (one.noun and other.kind and not one.adjective):
        return f"{first} {last}"  # "clip-cop", "dirt-bike"
    if one.sound and one.verb and (other.sound or not other.known):
        return last if other.sound and other.verb else first  # "whoosh-swoosh" is one sound
    return None


def _lost_space(text: str) -> str | None:
    """A common word with a function word stuck to it: "humsand", "byloud"."""
    for small in _OFTEN_STUCK:
        for rest in (text.removesuffix(small), text.removeprefix(small)):
            if 2 < len(rest) < len(text) and _vocabulary().get(rest, 1) < _OFTEN_MEANT:
                return f"{rest} {small}" if text.startswith(rest) else f"{small} {rest}"
    return None


def _with_slip(text: str) -> str | None:
    """The same with a slip in the longer word: "aniengine", "mantaking"."""
    for first in ("an", "the", "man", "woman"):
        rest = text.removeprefix(first)
        if 5 < len(rest) < len(text) and (word := nearest(rest, tables.COMMON[:_COMMONEST], 1.05)):
            return f"{first} {word}"
    return None


def unjoined(text: str) -> str:
    """`text`, or the words that it runs together, as "windchimes" and "dirt-bike" do."""
    first, _, last = text.rpartition("-")
    if first and text not in _vocabulary():
        return _unhyphenated(first, last) or text
    if len(text) > 20 or text in tables.IDIOM_WORDS or look_up(text).known:
        return text
    if words := _lost_space(text):
        return words
    for size in range(2, len(text) - 3):
        first, second = text[:size], text[size:]
        if first in _vocabulary() and second in _vocabulary() and (size > 2 or first == "an"):
            return f"{first} {second}"
    return _with_slip(text) or text


def _completed(text: str, words: list[str]) -> str | None:
    """The commonest word that begins and ends as a long garbled one does: "intermittley"."""
    alike = [word for word in words if word[:_TELLING] == text[:_TELLING] and word[-1] == text[-1]]
    return min(alike, key=_vocabulary().__getitem__, default=None)


@lru_cache(maxsize=1 << 16)
def respelled(text: str) -> str:
    """`text`, or the listed word of which it is plainly a slip."""
    if text in tables.FIXES:
        return tables.FIXES[text]
    if text in _made_regular():
        return _made_regular()[text]
    if not 2 <= len(text) <= 20 or not text.isalpha() or not text.isascii():
        return text
    if text in tables.IDIOM_WORDS or look_up(text).known:
        return text
    if text.startswith(("re", "un")) and len(text) > 6 and text[2:] in verb_forms():
        return text[2:]  # "redialing" sounds as dialing does
    if len(text) < 4:  # which is one slip from very many words
        near = nearest(text, tables.COMMON[:_COMMONEST], 0.8, _vocabulary())
        fewer = tables.COMMON[: _COMMONEST if len(text) == 3 else _COMMONEST // 10]
        return near or nearest(text, fewer, 1.05, _vocabulary()) or text
    if _lost_space(text):
        return text
    # A long word has room for more slips, and fewer other words lie near it.
    limit = 1.15 if len(text) < 6 else 1.2 if len(text) < 8 else 1.5 if len(text) < 10 else 2.2
    likely = _by_first_letters().get(text[0], []) + _by_first_letters().get(text[1], [])
    meant = nearest(text, likely, limit, _vocabulary())
    # A noun that captions seldom use is no likelier than an unlisted one, unless it is very near.
    if meant and _vocabulary()[meant] > _OFTEN_MEANT and meant not in verb_forms():
        return meant if edit_cost(text, meant) <= limit * _NEARER else text
    return meant or _completed(text, likely) or text
