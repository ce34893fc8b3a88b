"""Takes out, or moves aside, small phrases that would part a verb from its subject or object."""

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.readings import MADE_OF
from workbench.prompts.rewriting.token_edits import (
    Rule,
    Tokens,
    clause_start,
    past_modifiers,
    read_as,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import plural_of, with_article
from workbench.prompts.vocabulary.lexicon import Word

_UP_AND_DOWN = Word("up and down", "preposition")


def _two_prepositions(tokens: Tokens, at: int) -> None:
    """ "Into and out of a jar" keeps the second, so that the first is not left without a noun."""
    before, after, noun = word_at(tokens, at - 1), word_at(tokens, at + 1), word_at(tokens, at + 2)
    if before.role != "preposition" or after.role != "preposition":
        return
    if before.text not in ("in", "into", "to", "onto", "from", "through", "under", "inside"):
        return
    if noun.role in ("", "determiner"):
        del tokens[at - 1 : at + 1]


def _subject_without(tokens: Tokens, at: int) -> None:
    """In "a van without a muffler passes" only the muffler is denied."""
    start = at - (tokens[at].word.text == "no")
    if start < at and word_at(tokens, start).text != "with":
        return
    owner = word_at(tokens, start - 1)
    if not (owner.kind or owner.noun in tables.SETTINGS) or clause_start(tokens, start) is None:
        return
    words = [token.word for token in tokens]
    noun, end = read_noun(words, at + 1, outer_plural=owner.plural)
    verb = word_at(tokens, end)
    if noun and (verb.role == "auxiliary" or (verb.verb and verb.form != "ing")):
        del tokens[start:end]


def _x_by_x(tokens: Tokens, at: int) -> None:
    """ "Page by page" names no pages."""
    if word_at(tokens, at - 1).noun and word_at(tokens, at - 1) is word_at(tokens, at + 1):
        del tokens[at - 1 : at + 2]


def _x_after_x(tokens: Tokens, at: int) -> None:
    """ "Wave after wave" is waves."""
    word = word_at(tokens, at - 1)
    if word.noun and word is word_at(tokens, at + 1) and word.noun == word.text:
        several = plural_of(word.noun)
        tokens[at - 1 : at + 2] = [
            read_as(tokens[at - 1], several)._replace(end=tokens[at + 1].end)
        ]


def _up_and_down(tokens: Tokens, at: int) -> None:
    if word_at(tokens, at + 1).role == "determiner":  # "up and down the stairs"
        tokens[at] = tokens[at]._replace(word=_UP_AND_DOWN)


def _on_and_off(tokens: Tokens, at: int) -> None:
    """ "Turns on and off a lamp" has its object last."""
    end = past_modifiers(tokens, at + 1)
    if word_at(tokens, at - 1).verb in ("turn", "switch") and word_at(tokens, end).kind:
        while not word_at(tokens, end).role:
            end += 1
        if word_at(tokens, end - 1).form != "ing":
            tokens.insert(end - 1, tokens.pop(at))


def _something(tokens: Tokens, at: int) -> None:
    """ "Something small and metal" is a metal object, since its stuff is what is heard."""
    stuff = at + 1 + (word_at(tokens, at + 1).text in ("and", ","))
    name = MADE_OF.get(word_at(tokens, stuff).text)
    if name and fits(word_at(tokens, stuff + 1), "FUNCTION|DEED"):
        whole = tokens[at]._replace(end=tokens[stuff].end)
        words = with_article(f"{tokens[stuff].word.text} {name}").split()
        tokens[at : stuff + 1] = [read_as(whole, text) for text in words]


RULES: dict[str, Rule] = {
    "something": _something,
    "and": _two_prepositions,
    **dict.fromkeys(("without", "no"), _subject_without),
    "by": _x_by_x,
    **dict.fromkeys(("after", "upon"), _x_after_x),
    "up and down": _up_and_down,
    "on and off": _on_and_off,
}
