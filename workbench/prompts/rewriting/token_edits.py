"""Small steps over a list of tokens, shared by the rewrites."""

from collections.abc import Callable

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.rewriting.contexts import EDGE, follows, parsed
from workbench.prompts.rewriting.tokens import Token
from workbench.prompts.vocabulary.lexicon import Word, inflected, look_up

Tokens = list[Token]
Rule = Callable[[Tokens, int], object]  # changes the tokens around the place of its word
CONNECTIVES = ("and", "then", "while", "with")


def in_each_form(by_verb: dict[str, Rule]) -> dict[str, Rule]:
    """The rules under the base, "s" and "ing" forms of their verbs."""
    return {
        text: rule
        for verb, rule in by_verb.items()
        for text in (verb, inflected(verb, "s"), inflected(verb, "ing"))
    }


def word_at(tokens: Tokens, at: int) -> Word:
    return tokens[at].word if 0 <= at < len(tokens) else EDGE


def stands_in(tokens: Tokens, at: int, pattern: str) -> bool:
    """Whether the word's neighbours fit a context such as "HUMAN _ DETERMINER" (slips.toml)."""
    before, after, _ = parsed(pattern)
    earlier = (tokens[place].word for place in range(at - 1, -1, -1))
    return follows(after, (token.word for token in tokens[at + 1 :])) and follows(before, earlier)


def read_as(token: Token, text: str) -> Token:
    return Token(look_up(text), token.start, token.end)


def in_form_of(token: Token, verb: str) -> Token:
    """The token read as another verb, in the form that it has."""
    form = token.word.form
    return read_as(token, inflected(verb, form) if form in ("s", "ing") else verb)


def past_modifiers(tokens: Tokens, at: int) -> int:
    while (word := word_at(tokens, at)).role == "determiner" or (
        word.adjective and word.form != "ing" and not word.kind
    ):
        at += 1
    return at


def opening(tokens: Tokens, at: int) -> int:
    """The first place after the last connective."""
    while word_at(tokens, at - 1).role not in CONNECTIVES:
        at -= 1
    return at


def clause_start(tokens: Tokens, at: int) -> int | None:
    """Where the words before `at` begin, if they are a noun phrase and no more."""
    start = at
    while (
        word_at(tokens, start - 1).role in ("", "determiner")
        or word_at(tokens, start - 1).text == "of"
    ):
        start -= 1
    if word_at(tokens, start - 1).role not in CONNECTIVES:
        return None
    noun, end = read_noun([token.word for token in tokens[:at]], start)
    return start if noun and end == at else None
