"""Takes out what a sound is only likened to, and brings out what a vague noise is said to be."""

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.hidden_sounds import including
from workbench.prompts.rewriting.token_edits import (
    Rule,
    Tokens,
    opening,
    past_modifiers,
    read_as,
    stands_in,
    word_at,
)
from workbench.prompts.vocabulary import tables

_PLAIN = "DETERMINER|loud|faint|soft|low|different|various|sound"  # say nothing of what a noise is
_ENDS = "LINK|in_the_background|in_the_distance|in_the_foreground"


def _goes_on(tokens: Tokens, at: int) -> bool:
    """Whether a connective only brings in a tool or a further verb of the same subject."""
    link = word_at(tokens, at).text
    if link == "with":
        noun = past_modifiers(tokens, at + 1)
        return fits(word_at(tokens, noun), "THING") and not fits(word_at(tokens, noun + 1), "DEED")
    return link == "and" and fits(word_at(tokens, at + 1), "PAST+!NOUN+!ADJECTIVE")


def _simile_end(tokens: Tokens, at: int) -> int:
    """Stops short of a phrase that says where the sound is, which is true of the real one too."""
    while not fits(word_at(tokens, at), _ENDS) or _goes_on(tokens, at):
        at += 1
    return at


def _names_sound(tokens: Tokens) -> bool:
    return any(fits(token.word, "SOUND+!#noise|HEARD+!SOURCE") for token in tokens)


def _past_examples(tokens: Tokens, at: int) -> int:
    """The place after a noun phrase and its alternatives, or `at` if none stands there."""
    words = [token.word for token in tokens]
    noun, end = read_noun(words, at)
    if noun is None:
        return at
    if noun.determiner in ("a", "an") and stands_in(tokens, end - 1, "_ BASE+SOUND FUNCTION"):
        end += 1  # "like a human laugh"
    while (link := word_at(tokens, end).text) in ("or", "and"):
        other, after = read_noun(words, end + 1)
        listed = other and other.head.kind == noun.head.kind and other.head.plural and noun.plural
        if other is None or (
            link == "and" and not (listed and word_at(tokens, after).role == "and")
        ):
            break
        end = after
    return end


def _past_places(tokens: Tokens, at: int) -> int:
    """The "on a slate" of "screeches like chalk on a slate" belongs to the chalk."""
    while word_at(tokens, at).role == "preposition":
        end = _past_examples(tokens, at + 1)
        if end == at + 1:
            break
        at = end
    return at


def _as_if(tokens: Tokens, at: int) -> None:
    start = at - (word_at(tokens, at - 1).text == ",")
    if any(token.word.sound or token.word.group for token in tokens[:start]):
        del tokens[start : _simile_end(tokens, at + 1)]


def _like(tokens: Tokens, at: int) -> None:
    if at == 0 or (at == 1 and tokens[0].word.text == "this"):
        tokens[: at + 1] = [read_as(tokens[at], "there is")]  # "sounds like a drill"
        return
    start = at - (word_at(tokens, at - 1).text == ",")
    first, end = opening(tokens, start), _past_examples(tokens, at + 1)
    if word_at(tokens, at + 1).role == "pronoun":
        _as_if(tokens, at)
        return
    if end == at + 1 or first == start:
        return
    general, acts = word_at(tokens, start - 1), word_at(tokens, end).form == "ing"
    is_source = fits(word_at(tokens, end - 1), "HEAD")
    if general.text == "something" and is_source:
        del tokens[start - 1 : at + 1]  # "something like a drill whines"
    elif _names_sound(tokens[first:start]):
        goes_on = acts or word_at(tokens, end).text in ("being", "might", "would")
        end = _simile_end(tokens, end) if goes_on else _past_places(tokens, end)
        del tokens[start:end]  # "a hum like a van passing"
    elif general.sound == "noise" or general.text in tables.ADJECTIVES:  # "faint sounds like"
        if any(token.word.verb in ("make", "create", "produce") for token in tokens[first:start]):
            del tokens[start : _simile_end(tokens, end)]  # "making a sound like thunder"
        elif acts:
            tokens[first : at + 1] = [read_as(tokens[at], "there is")]
        elif is_source and all(fits(token.word, _PLAIN) for token in tokens[first : start - 1]):
            del tokens[first : at + 1]  # "a noise like a fan runs"
    elif general.role == "auxiliary" and word_at(tokens, start - 2).sound == "noise":
        tokens[first : at + 1] = [read_as(tokens[at], "there is")]  # "the sound was like hail"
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
    if _names_sound(tokens[:at]):
        del tokens[start : _simile_end(tokens, at + 1)]
    else:
        del tokens[start:at]  # "it was so loud it sounded like a drill"


def _as_as(tokens: Tokens, at: int) -> None:
    if stands_in(tokens, at, "_ ADJECTIVE|LY as a|an"):  # "as loud as a drum"
        del tokens[at : _past_examples(tokens, at + 3)]


RULES: dict[str, Rule] = {"like": _like, "such as": _such_as, "as if": _as_if, "as though": _as_if}
RULES["as"] = _as_as
RULES |= {
    f"it {verb} like": _it_sounds_like for verb in ("sounds", "sounded", "seems", "is", "was")
}
