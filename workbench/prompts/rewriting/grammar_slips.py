"""Mends one small word typed for another: "a" for "and", "at" for "as", "in" for "is"."""

from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Rule,
    Tokens,
    past_modifiers,
    read_as,
    stands_in,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import participle_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, inflected

_ARTICLES = ("a", "an", "the")
_ADJECTIVE_OF = {
    adverb: adjective
    for adjective, adverb in reversed(tables.ADVERB_OF.items())
    if adverb.endswith("ly")
} | {"gently": "gentle"}


def _ends_phrase(word: Word) -> bool:
    return word.role not in ("", "determiner", "pronoun")


def _is_heard_verb(word: Word) -> bool:
    return word.group not in VAGUE and not word.kind and word.form != "past"


def _lacks_verb(tokens: Tokens, at: int) -> bool:
    """Whether the words since the last connective are a source and its modifiers, and no more."""
    if not word_at(tokens, at - 1).kind:
        return False
    at -= 2
    while (word := word_at(tokens, at)).role not in CONNECTIVES:
        if not (word.role == "determiner" or word.adjective or word.kind or word.text == "of"):
            return False
        at -= 1
    return True


def _article(tokens: Tokens, at: int) -> None:
    before, after = word_at(tokens, at - 1), word_at(tokens, at + 1)
    if after.kind and before.role in CONNECTIVES and not after.role:
        return  # nearly every article
    if tokens[at].word.text == "a" and after.text in ("on", "in", "into", "onto", "against"):
        tokens[at : at + 2] = [read_as(tokens[at], after.text), read_as(tokens[at + 1], "a")]
    elif before.text == "of" and after.role in CONNECTIVES and after.text != ",":
        del tokens[at - 1 : at + 1]  # its noun was never typed
    elif before.form == after.form == "past" and _ends_phrase(word_at(tokens, at + 2)):
        if tokens[at].word.text != "the" and not (before.noun or after.noun or after.adjective):
            tokens[at] = read_as(tokens[at], "and")  # "is shaken a dropped"
    elif after.text in tables.CLASSES["never_after_an_article"]:
        joins = tokens[at].word.text == "an" and after.role != "and" and not before.role
        if joins and not (before.kind == "thing" and after.text in _ARTICLES):
            tokens[at] = read_as(tokens[at], "and")  # "a boy sobs an another laughs"
        elif after.role != "and":  # which is what a dropped adjective leaves
            del tokens[at]
    elif before.text == "some":
        del tokens[at - 1]
    elif after.text in _ADJECTIVE_OF:
        _adverb_for_adjective(tokens, at + 1)
    elif after.form in ("s", "ing") and not before.role:
        _article_before_verb(tokens, at)


def _adverb_for_adjective(tokens: Tokens, at: int) -> None:
    """ "A loudly beeping" is complete, where "a loudly beeping clock" is right as it is."""
    noun, after = word_at(tokens, at + 1), word_at(tokens, at + 2)
    complete = noun.noun and _ends_phrase(after) and after.text != ","
    if complete or (noun.noun in tables.NOUN_GROUP and not noun.verb):
        tokens[at] = read_as(tokens[at], _ADJECTIVE_OF[tokens[at].word.text])


def _article_before_verb(tokens: Tokens, at: int) -> None:
    before, after = word_at(tokens, at - 1), word_at(tokens, at + 1)
    beyond = word_at(tokens, at + 2)
    if not _is_heard_verb(after) or (after.noun and not _ends_phrase(beyond)):
        return
    if beyond.text == "of" and before.form != "ing":
        return
    article = tokens[at].word.text
    if article != "the" and _lacks_verb(tokens, at):
        del tokens[at]  # "people a cheering"
    elif before.form == after.form and _is_heard_verb(before):
        if article != "the":
            tokens[at] = read_as(tokens[at], "and")
        elif before.verb not in tables.TRANSITIVE:
            tokens[at] = read_as(tokens[at], "then")


def _an(tokens: Tokens, at: int) -> None:
    """Before a consonant and after a finished clause, "an" is "and"."""
    before, after = word_at(tokens, at - 1), word_at(tokens, at + 1)
    passive = before.form == "past" and word_at(tokens, at - 2).role == "auxiliary"
    finished = before.verb not in tables.TRANSITIVE or passive or before.kind or after.plural
    if not before.role and not after.role and finished and after.text[0] not in "aeiouh":
        tokens[at] = read_as(tokens[at], "and")
    else:
        _article(tokens, at)


def _and(tokens: Tokens, at: int) -> None:
    """Where nothing comes before it to join, "and" before a vowel is "an"."""
    after = word_at(tokens, at + 1)
    if after.role or after.text[0] not in "aeiou":
        return
    before = word_at(tokens, at - 1)
    noun = word_at(tokens, place := past_modifiers(tokens, at + 1))
    if noun.plural or noun.kind in ("", "water") or noun.noun in tables.MASS:
        return
    handled = before.form == "ing" and before.verb in tables.TRANSITIVE and noun.kind == "thing"
    handled = handled and word_at(tokens, at - 2).kind == "human"
    if (
        not at
        or before.role in ("while", "with")
        or (handled and _ends_phrase(word_at(tokens, place + 1)))
    ):
        tokens[at] = read_as(tokens[at], "an")


def _for_is(tokens: Tokens, at: int) -> bool:
    """ "A man in giving a speech", but not "a man in running shoes"."""
    verb, beyond = word_at(tokens, at + 1), word_at(tokens, at + 2)
    slipped = verb.form == "ing" and verb.group and beyond.role and _lacks_verb(tokens, at)
    if slipped and beyond.role != "auxiliary":
        tokens[at] = read_as(tokens[at], "is")
        return True
    return False


def _at(tokens: Tokens, at: int) -> None:
    """A clause has one verb, so in "a fan whirs at someone coughs" it is "as"."""
    if _for_is(tokens, at):
        return
    before, subject = word_at(tokens, at - 1), past_modifiers(tokens, at + 1)
    verb = word_at(tokens, subject + 1)
    acts = word_at(tokens, subject).kind in ANIMATE and verb.form == "s" and not verb.kind
    finite = before.form == "s" or word_at(tokens, at - 2).role == "auxiliary"
    vocal = tables.GROUP_MAKER.get(verb.group) == "human" and before.group != "speech"
    if acts and verb.group and _is_heard_verb(before) and (finite or vocal):
        tokens[at] = read_as(tokens[at], "as")


def _it(tokens: Tokens, at: int) -> None:
    """ "It's horn" has been read as "it is horn" by now."""
    part = word_at(tokens, at + 2)
    owned = (part.kind or part.noun in tables.ACTIVE) and part.noun not in tables.MASS
    if word_at(tokens, at + 1).text == "is" and owned and part.form in ("", "base", "s"):
        tokens[at : at + 2] = [read_as(tokens[at], "its")]
    else:
        _for_is(tokens, at)


def _lacks_in(tokens: Tokens, at: int) -> None:
    """ "Music background" and "is humming the background" say where the sound is."""
    start = at - (word_at(tokens, at - 1).text == "the")
    before = word_at(tokens, start - 1)
    heard = before.sound if start == at else before.form == "ing" and before.verb != "fill"
    if heard and not before.adjective and word_at(tokens, at + 1).role in CONNECTIVES:
        phrase = read_as(tokens[at], f"in the {tokens[at].word.text}")
        tokens[start : at + 1] = [phrase._replace(start=tokens[start].start)]


def _followed_by(tokens: Tokens, at: int) -> None:
    """What follows is named, so "followed by coughed" is followed by coughing."""
    verb = word_at(tokens, at + 1)
    if not verb.noun and verb.group not in VAGUE and word_at(tokens, at + 2).role in CONNECTIVES:
        if verb.form == "past" and word_at(tokens, at + 2).text in (",", "and"):
            return  # "followed by muffled, distant talk"
        tokens[at + 1] = read_as(tokens[at + 1], inflected(verb.verb, "ing"))


def _being(tokens: Tokens, at: int) -> None:
    """ "A whistle is being blow" lacks its participle."""
    verb = word_at(tokens, at + 1)
    if verb.form == "base" and stands_in(tokens, at, "_ TRANSITIVE FUNCTION"):
        done = participle_of(verb.verb)
        tokens[at + 1] = read_as(tokens[at + 1], done)


RULES: dict[str, Rule] = {
    "being": _being,
    "a": _article,
    "an": _an,
    "the": _article,
    "and": _and,
    "at": _at,
    "background": _lacks_in,
    "foreground": _lacks_in,
    "it": _it,
    "in": _for_is,
    "us": _for_is,
    "so": _for_is,
    "followed by": _followed_by,
}
