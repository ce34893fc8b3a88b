"""Takes out what a sound is only likened to, and brings out what a vague noise is said to be."""

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.rewriting.hidden_sounds import including
from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Rule,
    Tokens,
    opening,
    read_as,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, Word

_WHERE = ("in the background", "in the distance", "in the foreground")


def _clause_end(tokens: Tokens, at: int) -> int:
    """Stops short of a phrase that says where the sound is, which is true of the real one too."""
    while (word := word_at(tokens, at)).role not in CONNECTIVES and word.text not in _WHERE:
        at += 1
    return at


def _names_sound(word: Word) -> bool:
    return word.sound not in ("", "noise") or (word.group not in VAGUE and not word.kind)


def _is_suffix(tokens: Tokens, at: int) -> bool:
    """As in "a siren like chirp" and "a jelly like material", which lack a hyphen."""
    opener, before, after = (word_at(tokens, at + step) for step in (-2, -1, 1))
    if (
        not before.noun
        or before.plural
        or before.sound == "noise"
        or after.role
        or after.form == "ing"
    ):
        return False
    if opener.text not in ("a", "an") and opener.text not in tables.ADJECTIVES:
        return False
    if after.sound == "noise":
        return not before.sound or before.noun in tables.ACTIVE
    return bool(after.sound) or after.noun in ("material", "substance", "object", "surface")


def _past_examples(tokens: Tokens, at: int) -> int:
    """The place after a noun phrase and its alternatives, or `at` if none stands there."""
    words = [token.word for token in tokens]
    noun, end = read_noun(words, at)
    if noun is None:
        return at
    while (link := word_at(tokens, end).text) in ("or", "and"):
        other, after = read_noun(words, end + 1)
        listed = other and other.head.kind == noun.head.kind and other.head.plural and noun.plural
        if other is None or (
            link == "and" and not (listed and word_at(tokens, after).role == "and")
        ):
            break
        end = after
    return end


def _like(tokens: Tokens, at: int) -> None:
    if at == 0 or (at == 1 and tokens[0].word.text == "this"):
        tokens[: at + 1] = [read_as(tokens[at], "there is")]  # "sounds like a drill"
        return
    if _is_suffix(tokens, at):
        del tokens[at - 1 : at + 1]
        return
    start = at - (word_at(tokens, at - 1).text == ",")
    first, end = opening(tokens, start), _past_examples(tokens, at + 1)
    if end == at + 1 or first == start:
        return
    general, acts = word_at(tokens, start - 1), word_at(tokens, end).form == "ing"
    if any(_names_sound(token.word) for token in tokens[first:start]):
        goes_on = acts or word_at(tokens, end).text in ("being", "might", "would")
        end = _clause_end(tokens, end) if goes_on else end
        del tokens[start:end]  # "a hum like a van passing"
    elif general.sound == "noise" or general.text in tables.ADJECTIVES:  # "faint sounds like"
        if any(token.word.verb in ("make", "create", "produce") for token in tokens[first:start]):
            del tokens[start : _clause_end(tokens, end)]  # "making a sound like thunder"
        elif acts:
            tokens[first : at + 1] = [read_as(tokens[at], "there is")]
    elif general.noun and not acts:
        del tokens[start:end]  # "a surface such as slate or tile"


def _such_as(tokens: Tokens, at: int) -> None:
    """After a plural the examples are what is heard. After a singular they are a guess."""
    general = word_at(tokens, at - 1 - (word_at(tokens, at - 1).text == ","))
    if general.sound == "noise" or (general.plural and general.kind):
        tokens[at] = read_as(tokens[at], "including")
        including(tokens, at)
    else:
        tokens[at] = read_as(tokens[at], "like")
        _like(tokens, at)


def _it_sounds_like(tokens: Tokens, at: int) -> None:
    """After a sound has been named, what "it sounds like" is only likened to it."""
    start = opening(tokens, at)
    if any(_names_sound(token.word) for token in tokens[:at]):
        del tokens[start : _clause_end(tokens, at + 1)]
    else:
        del tokens[start:at]  # "it was so loud it sounded like a drill"


RULES: dict[str, Rule] = {"like": _like, "such as": _such_as}
RULES |= {
    f"it {verb} like": _it_sounds_like for verb in ("sounds", "sounded", "seems", "is", "was")
}
