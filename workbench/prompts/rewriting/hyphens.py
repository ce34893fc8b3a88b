"""Reads a modifier of several words as one, where its hyphens were left out: "a worn out fan"."""

from workbench.prompts.rewriting.token_edits import Rule, Tokens, word_at
from workbench.prompts.rewriting.tokens import Token
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word

_PLACES = {"far off": "distant", "far away": "distant", "close by": "nearby", "near by": "nearby"}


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
    if done and word_at(tokens, at + 1).sound != "noise" and _before_noun(tokens, at - 1, at + 1):
        _join(tokens, at - 1, at + 1)


def _place(tokens: Tokens, at: int) -> None:
    if _before_noun(tokens, at, at + 1):
        _join(tokens, at, at + 1, _PLACES[tokens[at].word.text])


def _language(tokens: Tokens, at: int) -> None:
    """ "A French speaking waiter" need not be speaking."""
    named = word_at(tokens, at - 1).noun == "english" or word_at(tokens, at - 1).text == "foreign"
    if named and word_at(tokens, at + 1).kind == "human" and word_at(tokens, at + 2).group:
        del tokens[at - 1 : at + 1]


def _denied_modifier(tokens: Tokens, at: int) -> None:
    """In "a not so loud bang" and "a loud but not harsh bang" the bang is heard."""
    start = at - (word_at(tokens, at - 1).text in ("but", "yet", "and", ","))
    end = at + 1 + (word_at(tokens, at + 1).text in tables.DEGREE)
    denied = word_at(tokens, end)
    if (denied.adjective or denied.form == "ing") and _before_noun(tokens, start, end + 1):
        del tokens[start : end + 1]


RULES: dict[str, Rule] = {
    **dict.fromkeys(("up", "down", "out", "off", "in"), _particle),
    **dict.fromkeys(_PLACES, _place),
    "speaking": _language,
    "not": _denied_modifier,
}
