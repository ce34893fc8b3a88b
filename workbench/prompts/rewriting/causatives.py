"""Spells out what follows "makes" and "causes": a list of noises, or another source's verbs."""

from workbench.prompts.rewriting.hidden_sounds import causes
from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Rule,
    Tokens,
    in_each_form,
    in_form_of,
    past_modifiers,
    read_as,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import inflected

_LET_GO = {"fall": "drop", **{verb: verb for verb in ("drop", "roll", "bounce", "slam", "spin")}}


def _makes_several(tokens: Tokens, at: int) -> bool:
    """ "Makes ticking and buzzing noises" is "makes ticking noises and makes buzzing noises"."""
    first = last = past_modifiers(tokens, at + 1)
    names = []
    while (word := word_at(tokens, last)).sound not in ("", "noise") and not word.plural:
        names.append(last)
        last += 1
        if word_at(tokens, last).role != "and":
            break
        while word_at(tokens, last).role == "and":
            last += 1
        last = past_modifiers(tokens, last)
    if len(names) < 2 or names[-1] != last - 1 or word_at(tokens, last).sound != "noise":
        return False
    noise, plural = tokens[last], read_as(tokens[last], "noises")
    spelled = [
        *tokens[at : first + 1],
        noise._replace(start=tokens[first].end, end=tokens[first].end),
    ]
    for name in names[1:]:
        here = tokens[name]._replace(end=tokens[name].start)
        ending = plural if name == names[-1] else plural._replace(end=tokens[name].end)
        spelled += [read_as(here, "and"), here._replace(word=tokens[at].word), tokens[name], ending]
    tokens[at : last + 1] = spelled
    return True


def _lets_out_two(tokens: Tokens, at: int) -> None:
    """ "Lets out a sigh and groan" is "lets out a sigh and lets out a groan"."""
    start = at + 1 + (word_at(tokens, at + 1).text in ("out", "off"))
    first = past_modifiers(tokens, start)
    if word_at(tokens, start).text not in ("a", "an") or word_at(tokens, first + 1).text != "and":
        return
    second = past_modifiers(tokens, first + 2)
    nouns = word_at(tokens, first), word_at(tokens, second)
    if not all(noun.form == "base" and noun.sound not in ("", "noise") for noun in nouns):
        return
    if any(noun.noun in tables.MASS or noun.noun in tables.NOUN_GROUP for noun in nouns):
        return
    named = word_at(tokens, first + 2).role == "determiner"
    vocal = all(tables.GROUP_MAKER.get(noun.group) == "human" for noun in nouns)
    if word_at(tokens, second + 1).role in CONNECTIVES and (vocal or not named):
        here = tokens[first + 2]._replace(end=tokens[first + 2].start)
        again = tokens[at : start + (not named)]
        tokens[first + 2 : first + 2] = [here._replace(word=token.word) for token in again]


def _makes(tokens: Tokens, at: int) -> bool:
    if _makes_several(tokens, at):
        return True
    _lets_out_two(tokens, at)
    noun = past_modifiers(tokens, at + 1)
    made, verb = word_at(tokens, noun), word_at(tokens, noun + 1)
    if made.sound == "speech":
        return False  # "makes a speech frogs croak"
    vocal = verb.form == "base" and tables.GROUP_MAKER.get(verb.group) == "human"
    if made.kind == "human" and vocal and word_at(tokens, noun + 2).role:  # "made a boy laugh"
        tokens.insert(noun + 1, read_as(tokens[noun + 1], "to"))
        tokens[at] = read_as(tokens[at], "causes")
    return _causes(tokens, at)


def _causes(tokens: Tokens, at: int) -> bool:
    """A further verb follows the first: "causing the crowd to clap and laugh"."""
    if not causes(tokens, at):
        return False
    link = next((end for end in range(at + 1, len(tokens)) if tokens[end].word.role == "and"), 0)
    verb = word_at(tokens, link + 1)
    bare = verb.form == "base" and verb.group and not verb.kind and word_at(tokens, link + 2).role
    if link and bare and word_at(tokens, link - 1).form == "ing":
        tokens[link + 1] = read_as(tokens[link + 1], inflected(verb.verb, "ing"))
    return True


def _lets(tokens: Tokens, at: int) -> None:
    """Whoever "lets a tap drip" or "keeps a motor running" is not the one who is heard."""
    noun = past_modifiers(tokens, at + 1)
    source, verb = word_at(tokens, noun), word_at(tokens, noun + 1)
    form = "base" if tokens[at].word.verb == "let" else "ing"
    ends = word_at(tokens, noun + 2).role
    if verb.form == form and ends and often_does(source, verb):
        tokens[noun + 1] = read_as(tokens[noun + 1], inflected(verb.verb, "ing"))
        tokens[at] = read_as(tokens[at], "while")
    elif form == "base" and verb.text in _LET_GO and source.noun and ends:
        del tokens[noun + 1]  # "lets a ladle fall" is "drops a ladle"
        tokens[at] = in_form_of(tokens[at], _LET_GO[verb.text])
    elif form == "base":
        _lets_out_two(tokens, at)


_BY_VERB: dict[str, Rule] = {
    "make": _makes,
    **dict.fromkeys(("produce", "emit", "create", "generate"), _makes_several),
    "cause": _causes,
    **dict.fromkeys(("let", "keep"), _lets),
}
RULES = {**in_each_form(_BY_VERB), "made": _makes}
