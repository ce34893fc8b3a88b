"""Rewrites that take out what a caption names but does not say is heard."""

from collections.abc import Callable

from workbench.prompts.token_edits import Tokens, past_modifiers, word_at

_LINKS = ("and", "then", "while", "with")
_OVER = frozenset({"pass", "end", "stop", "calm", "clear", "subside", "finish", "cease", "die"})


def _clause_end(tokens: Tokens, at: int) -> int:
    while word_at(tokens, at).role not in _LINKS:
        at += 1
    return at


def _after_it_is_over(tokens: Tokens, at: int) -> None:
    """Neither "after a storm" nor "after the song has ended" names what is heard now."""
    noun, end = past_modifiers(tokens, at + 1), _clause_end(tokens, at + 1)
    first = word_at(tokens, noun)
    rest = [token.word for token in tokens[noun + 1 : end]]
    weather = first.sound == "rain" or first.noun in ("storm", "thunderstorm")
    ended = any(word.verb in _OVER for word in rest)
    if (weather and (ended or not rest)) or (ended and any(word.verb == "have" for word in rest)):
        del tokens[at : end + (at == 0)]


def _so_that(tokens: Tokens, at: int) -> None:
    """What someone does "so that he can leave" is heard, and the leaving is not."""
    end = _clause_end(tokens, at + 1)
    aims = any(token.word.text in ("can", "could", "may") for token in tokens[at:end])
    if at and aims and word_at(tokens, at + 1).role == "pronoun":
        del tokens[at:end]


def _indicates(tokens: Tokens, at: int) -> None:
    """A beep that "indicates the oven has warmed" is all that is heard."""
    start = at - (word_at(tokens, at - 1).role in ("relative", "and"))
    if any(token.word.group for token in tokens[:start]) and start > 2:
        del tokens[start : _clause_end(tokens, at + 1)]


def _of_silence(tokens: Tokens, at: int) -> None:
    """ "Bursts of silence" are no bursts."""
    if word_at(tokens, at - 1).text == "of" and word_at(tokens, at - 2).noun:
        del tokens[at - 2 : at]


RULES: dict[str, Callable[[Tokens, int], object]] = {
    "after": _after_it_is_over,
    "so that": _so_that,
    "silence": _of_silence,
    **dict.fromkeys(("indicates", "indicating", "signaling", "signalling"), _indicates),
}
