"""Rewrites of tokens that give a clause or a plain name to a sound named in passing."""

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.hearing.asides import sounding
from workbench.prompts.hearing.scenes import ROADS
from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import (
    Rule,
    Tokens,
    clause_start,
    in_each_form,
    past_modifiers,
    read_as,
    stands_in,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, inflected

_NOISY_PLACES = frozenset({"city", "factory", "restaurant", "market", "playground"})
_DROWNING = ("drown", "mask", "overpower", "obscure", "cover", "deafen")
_BECOMING = ("turn", "blend", "fade", "ease", "change", "transition", "morph", "merge", "dissolve")


def causes(tokens: Tokens, at: int) -> bool:
    """ "Causes the leaves to rustle" and "makes the leaves rustle" say that the leaves rustle."""
    noun = past_modifiers(tokens, at + 1)
    while word_at(tokens, noun).noun and fits(word_at(tokens, noun + 1), "SOURCE|NOUN+!VERB|PLACE"):
        noun += 1
    source = word_at(tokens, noun)
    linked = word_at(tokens, noun + 1).text == "to"
    place = noun + 1 + linked
    verb = word_at(tokens, place)
    if not source.noun or verb.form != "base" or verb.group in ("", "change", "silent", "emit"):
        return False
    if not linked:
        definite = word_at(tokens, at + 1).text in ("the", "some") or source.plural
        definite = definite or fits(source, "THING+!MASS|bell")  # but not "makes a bird call"
        if not definite or not word_at(tokens, place + 1).role or verb.group in VAGUE:
            return False
        if not (source.kind or source.noun in tables.ACTIVE) or verb.noun in tables.NOUN_GROUP:
            return False
    elif tokens[at].word.verb == "make":
        return False
    tokens[noun + 1 : place + 1] = [read_as(tokens[place], inflected(verb.verb, "ing"))]
    tokens[at] = read_as(tokens[at], "while")
    return True


def _relative(tokens: Tokens, at: int) -> None:
    """ "That has a fan" is "with a fan", and the "that" of "so loud that it hums" is no subject."""
    after, beyond = word_at(tokens, at + 1), word_at(tokens, at + 2)
    if after.role == "pronoun":
        tokens[at] = read_as(tokens[at], "while")
    elif after.verb in ("have", "contain", "include", "feature") and after.form in ("s", "base"):
        follows_verb = any(token.word.form in ("s", "ing") for token in tokens[: at - 1])
        heard = any(fits(token.word, "SOUND|ING") for token in tokens[at + 2 : at + 7])
        if follows_verb and heard and fits(beyond, "WORD+!PAST|DETERMINER"):
            tokens[at : at + 2] = [read_as(tokens[at], "with")]


def including(tokens: Tokens, at: int) -> None:
    """ "Birds including crows and gulls call" is about the crows and the gulls."""
    comma = word_at(tokens, at - 1).text == ","
    general = word_at(tokens, at - 1 - comma)
    start = clause_start(tokens, at - comma)
    closing = next((end for end in range(at, len(tokens)) if tokens[end].word.text == ","), 0)
    if comma and closing and word_at(tokens, closing + 1).role == "auxiliary":
        del tokens[at - 1 : closing + 1]  # "a crowd, including children, is cheering"
    elif start is not None and general.kind == "human":
        _, end = read_noun([token.word for token in tokens], at + 1)
        del tokens[at - comma : end]
    elif start is not None and (general.sound == "noise" or (general.plural and general.kind)):
        del tokens[start : at + 1]
    elif (general.noun and not comma) or word_at(
        tokens, past_modifiers(tokens, at + 1)
    ).kind != "human":
        tokens[at] = read_as(tokens[at], "with")


def _drowns(tokens: Tokens, at: int) -> None:
    """A sound that drowns another is heard with it."""
    if not stands_in(tokens, at, "!DETERMINER+!AUXILIARY _ DETERMINER"):
        return
    noun, _ = read_noun([token.word for token in tokens], at + 1, inside=True)
    if noun and (noun.head.sound or sounding(noun)):
        tokens[at] = read_as(tokens[at], "with")


def _hears(tokens: Tokens, at: int) -> None:
    """What someone in the caption hears is heard in the clip too."""
    start = at + 1 + (word_at(tokens, at + 1).text == "to")
    noun, end = read_noun([token.word for token in tokens], start, inside=True)
    if noun is None or not noun.head.sound:
        return
    named_before = noun.determiner.startswith(("the", "its", "his", "her"))
    if not named_before or word_at(tokens, end).form == "ing":
        tokens[at:start] = [read_as(tokens[at], "with")]


def _watches(tokens: Tokens, at: int) -> None:
    """Whatever someone watches happen is heard happening."""
    noun, end = read_noun([token.word for token in tokens], at + 1)
    happens = noun and fits(noun.head, "HEAD") and word_at(tokens, end).group
    if happens and not fits(word_at(tokens, at - 1), "DETERMINER|ADJECTIVE"):
        tokens[at] = read_as(tokens[at], "while")


def _turns_into(tokens: Tokens, at: int) -> None:
    """In "a hiss fades into music" the music follows."""
    if word_at(tokens, at + 1).text not in ("into", "to"):
        return
    noun, _ = read_noun([token.word for token in tokens], at + 2, inside=True)
    if noun is None or not any(token.word.sound for token in tokens[:at]):
        return
    source = noun.owner if noun.head.sound == "noise" and noun.owner else noun
    if source.head.sound in tables.CLASSES["of_their_own"] or source.head.noun == "crowd":
        tokens[at : at + 2] = [read_as(tokens[at], "then")]


def _in_conversation(tokens: Tokens, at: int) -> None:
    """People who "are deep in conversation" are talking."""
    start = at - 1
    while word_at(tokens, start).adjective or word_at(tokens, start).text in ("a", "engaged", "in"):
        start -= 1
    inside = any(token.word.text == "in" for token in tokens[start + 1 : at])
    subject = word_at(tokens, start - (word_at(tokens, start).role == "auxiliary"))
    if inside and subject.kind == "human":
        tokens[start + 1 : at + 1] = [read_as(tokens[at], "talking")]


def _noise_of_a_place(tokens: Tokens, at: int) -> None:
    """ "Noise from a busy highway" is highway noise."""
    if word_at(tokens, at + 1).text not in ("from", "of") or word_at(tokens, at - 1).sound:
        return
    place = past_modifiers(tokens, at + 2)
    ends = fits(word_at(tokens, place + 1), "FUNCTION|S+!SOUND+!SOURCE")
    if word_at(tokens, place).noun in ROADS | _NOISY_PLACES and ends:
        name = word_at(tokens, place).noun
        noise = read_as(tokens[place], "noise")
        tokens[at : place + 1] = [read_as(tokens[at], name), noise]


def _is_noisy(tokens: Tokens, at: int) -> None:
    """People who "are very noisy" are heard."""
    start = at - 1 - (word_at(tokens, at - 1).text in tables.DEGREE)
    said_of = (
        word_at(tokens, start).role == "auxiliary" and word_at(tokens, start - 1).kind == "human"
    )
    if said_of and word_at(tokens, at + 1).role:
        tokens[start : at + 1] = [read_as(tokens[at], "can be heard")]


RULES: dict[str, Rule] = {
    **{inflected(verb, form): _turns_into for verb in _BECOMING for form in ("s", "ing")},
    **dict.fromkeys(("conversation", "discussion"), _in_conversation),
    **dict.fromkeys(("noise", "noises"), _noise_of_a_place),
    **in_each_form(dict.fromkeys(("watch", "see", "observe", "film"), _watches)),
    **in_each_form(dict.fromkeys(_DROWNING, _drowns)),
    **dict.fromkeys(("hears", "hearing", "listen", "listens", "listening"), _hears),
    **dict.fromkeys(("that", "which"), _relative),
    **dict.fromkeys(("noisy", "loud"), _is_noisy),
    "including": including,
}
