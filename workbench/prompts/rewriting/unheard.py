"""Rewrites that take out what a caption names but does not say is heard."""

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Rule,
    Tokens,
    clause_start,
    in_form_of,
    past_modifiers,
    word_at,
)
from workbench.prompts.vocabulary.lexicon import inflected

_CAN_REST = ("engine", "machine", "thing")  # racing cars that "are off" are heard
_OVER = frozenset({"pass", "end", "stop", "calm", "clear", "subside", "finish", "cease", "die"})


def _clause_end(tokens: Tokens, at: int) -> int:
    while word_at(tokens, at).role not in CONNECTIVES:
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


def _past_topic(tokens: Tokens, at: int) -> int:
    """The place after a list of nouns, of which the first may have a participle."""
    words = [token.word for token in tokens]
    noun, end = read_noun(words, at, inside=True)
    if noun is None:
        return at
    if noun.head.kind and word_at(tokens, end).form == "ing":
        return _clause_end(tokens, end)
    while word_at(tokens, end).text == "and":
        other, after = read_noun(words, end + 1)
        if other is None or word_at(tokens, after).role not in CONNECTIVES:
            break
        if any(word.form == "ing" or word.sound or word.group for word in other.words):
            break
        end = after
    return end


def _about(tokens: Tokens, at: int) -> None:
    """What someone "talks about" is not heard."""
    before = word_at(tokens, at - 1)
    said = before.group in ("speech", "sing") or before.noun in ("story", "song", "speech")
    if said and (end := _past_topic(tokens, at + 1)) > at + 1:
        del tokens[at:end]


def _tells_to(tokens: Tokens, at: int) -> None:
    """Whoever "tells a dog to stop barking" speaks, and the rest is only what is said."""
    noun, end = read_noun([token.word for token in tokens], at + 1, inside=True)
    if noun and word_at(tokens, end).text == "to" and word_at(tokens, end + 1).form == "base":
        tokens[at : _clause_end(tokens, end)] = [in_form_of(tokens[at], "speak")]


def _is_at_rest(tokens: Tokens, at: int) -> None:
    """A thing that "is off" or "is ajar" makes no sound."""
    if word_at(tokens, at - 1).role != "auxiliary" or _clause_end(tokens, at) > at + 1:
        return
    start = clause_start(tokens, at - 1)
    alone = start == 0 and at + 2 >= len(tokens)
    if start is not None and not alone and word_at(tokens, at - 2).kind in _CAN_REST:
        del tokens[start : at + 1]


RULES: dict[str, Rule] = {
    "after": _after_it_is_over,
    "so that": _so_that,
    "about": _about,
    **{inflected(verb, form): _tells_to for verb in ("tell", "ask") for form in ("s", "ing")},
    **dict.fromkeys(("off", "ajar"), _is_at_rest),
    **dict.fromkeys(("indicates", "indicating", "signaling", "signalling"), _indicates),
}
