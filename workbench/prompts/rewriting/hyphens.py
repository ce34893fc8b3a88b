"""Reads a modifier of several words as one, where its hyphens were left out: "a worn out fan"."""

from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import Rule, Tokens, stands_in, word_at
from workbench.prompts.rewriting.tokens import Token
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word

_PLACES = {"far off": "distant", "far away": "distant", "close by": "nearby", "near by": "nearby"}
_LIKENED_TO = "NOUN+!PLURAL+!ING+!#noise+!#static+!object+!item+!surface+!instrument"
_LIKENED = "HEAD+!ING+!MASS|NOUN+!VERB+!MASS+!PLURAL+!ADJECTIVE|space|chatter|static|music|#noise"
_AS_SUFFIX = (
    f"a|an|some|OWNER|LINK|ADJECTIVE {_LIKENED_TO} _ musical* {_LIKENED}",
    "a|an ADJECTIVE|,* ANIMATE+!PLURAL|POWERED+!PLURAL _ ING+SOUND",
)
_BY_ITS_ACTION = (
    "a|an BASE+!SOURCE _ THING+!PLURAL+!MASS|MACHINE+!PLURAL FUNCTION|S"  # "a pop up toy"
)
_NUMBERS = ("two", "three", "four", "five", "six", "eight", "ten", "twelve", "twenty", "fifty")


def _before_noun(tokens: Tokens, start: int, end: int) -> bool:
    """Whether the words from `start` to `end` stand between an article and its noun."""
    while (word := word_at(tokens, start - 1)).text in tables.ADJECTIVES and not word.sound:
        start -= 1
    return word.text in ("a", "an", "the") and not word_at(tokens, end).role


def _join(tokens: Tokens, start: int, end: int, text: str = "") -> None:
    text = text or "-".join(token.word.text for token in tokens[start:end])
    tokens[start:end] = [
        Token(Word(text, adjective=True), tokens[start].start, tokens[end - 1].end)
    ]


def _particle(tokens: Tokens, at: int) -> None:
    verb = word_at(tokens, at - 1)
    done = (verb.form == "past" and not verb.noun) or verb.text == "run"
    done = done or (tokens[at].word.text in ("up", "out") and stands_in(tokens, at, _BY_ITS_ACTION))
    if done and word_at(tokens, at + 1).sound != "noise" and _before_noun(tokens, at - 1, at + 1):
        _join(tokens, at - 1, at + 1)


def _half_word(tokens: Tokens, at: int) -> None:
    """In "a battery operated toy" nothing operates a toy, since "toy" would need an article."""
    first, noun = word_at(tokens, at - 1), word_at(tokens, at + 1)
    if first.role not in ("", "adverb") or fits(first, "HUMAN|large|small|big") or noun.role:
        return
    start = at - 2
    while word_at(tokens, start).text in tables.ADJECTIVES:
        start -= 1
    placed = fits(word_at(tokens, start), "PREPOSITION|with") or fits(
        word_at(tokens, start - 1), "PREPOSITION|with"
    )
    counted = not (noun.plural or noun.sound or noun.noun in tables.MASS)
    if (placed or counted or not first.noun) and fits(word_at(tokens, start), "OPENER|PREPOSITION"):
        if first.role:  # "electronically produced"
            del tokens[at - 1 : at + 1]
        else:
            _join(tokens, at - 1, at + 1)


def _suffix(tokens: Tokens, at: int) -> None:
    """A "siren like chirp" is a chirp, but a "siren like noise" is heard as a siren's."""
    if stands_in(tokens, at, "HEARD+S ADVERB* with a|an NOUN _ #noise"):
        del tokens[at - 3 : at + 2]  # "a gong rings with a bell like sound" has no bell
    elif stands_in(tokens, at, "NOUN+!PLURAL+!#noise|ADJECTIVE _ #noise"):
        del tokens[at]
    elif stands_in(tokens, at, "THING|MASS _ material|substance"):
        del tokens[at : at + 2]
    elif any(stands_in(tokens, at, where) for where in _AS_SUFFIX):
        del tokens[at - 1 : at + 1]


def _measure(tokens: Tokens, at: int) -> None:
    """There is one bucket in "a five gallon bucket"."""
    if stands_in(tokens, at, "a|an ADJECTIVE* _ NOUN+!PLURAL+!ADJECTIVE|second WORD"):
        _join(tokens, at, at + 2 + (word_at(tokens, at + 2).text in ("long", "old")))


def _place(tokens: Tokens, at: int) -> None:
    if _before_noun(tokens, at, at + 1):
        _join(tokens, at, at + 1, _PLACES[tokens[at].word.text])


def _denied_modifier(tokens: Tokens, at: int) -> None:
    """In "a not so loud bang" and "a loud but not harsh bang" the bang is heard."""
    start = at - (word_at(tokens, at - 1).text in ("but", "yet", "and", ","))
    end = at + 1 + (word_at(tokens, at + 1).text in tables.DEGREE)
    denied = word_at(tokens, end)
    if (denied.adjective or denied.form == "ing") and _before_noun(tokens, start, end + 1):
        del tokens[start : end + 1]


RULES: dict[str, Rule] = {
    **dict.fromkeys(("up", "down", "out", "off", "in", "on"), _particle),
    **dict.fromkeys(tables.HALF_WORDS, _half_word),
    **dict.fromkeys(_PLACES, _place),
    **dict.fromkeys(_NUMBERS, _measure),
    "like": _suffix,
    "not": _denied_modifier,
}
