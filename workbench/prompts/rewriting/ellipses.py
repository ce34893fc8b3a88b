"""Writes out the words that a caption leaves to be understood from an earlier clause."""

from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Rule,
    Tokens,
    opening,
    read_as,
    stands_in,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word, inflected

_FORM_OF = {"do": "base", "does": "s", "did": "s", "doing": "ing", "is": "s", "are": "base"}


def _is_verb(word: Word) -> bool:
    return bool(word.group) and word.form != "past" and not word.kind


def _is_subject(word: Word) -> bool:
    return bool(word.kind) or word.noun in tables.ACTIVE


def _is_particle(tokens: Tokens, at: int) -> bool:
    return tokens[at].word.text in tables.PARTICLES and word_at(tokens, at + 1).role in CONNECTIVES


def _last_clause(tokens: Tokens, end: int) -> tuple[int, int] | None:
    """The places of the last subject before `end` that has a verb, and of that verb."""
    for verb in range(end - 1, 0, -1):
        subject = verb - 1
        while word_at(tokens, subject).role in ("auxiliary", "adverb"):
            subject -= 1
        if _is_verb(tokens[verb].word) and _is_subject(word_at(tokens, subject)):
            return subject, verb
    return None


def _repeated(tokens: Tokens, end: int, stand_in: int) -> Tokens:
    """The verbs and objects of the clause before `end`, in the form and place of their stand-in."""
    found = _last_clause(tokens, end)
    if found is None:
        return []
    here = tokens[stand_in]
    form = _FORM_OF[here.word.text.split()[-1]]
    copied: Tokens = []
    for at in range(found[1], end):
        word = tokens[at].word
        if at == found[1] or (_is_verb(word) and word_at(tokens, at - 1).text == "and"):
            copied.append(
                read_as(here, word.verb if form == "base" else inflected(word.verb, form))
            )
        elif word.role in ("", "determiner") or word.text == "and" or _is_particle(tokens, at):
            copied.append(here._replace(word=word))
        else:
            break
    return copied[:-1] if copied[-1].word.text == "and" else copied


def _so_does(tokens: Tokens, at: int) -> None:
    """ "A goat bleats and so does a lamb." """
    end = at + 1
    while word_at(tokens, end).role in ("", "determiner"):
        end += 1
    if _is_subject(word_at(tokens, end - 1)) and (verbs := _repeated(tokens, at, at)):
        last = tokens[end - 1]
        tokens[end:end] = [last._replace(word=token.word) for token in verbs]
        tokens[at] = read_as(tokens[at], "while")


def _does_so(tokens: Tokens, at: int) -> None:
    """The "too" of "a girl does too" has been dropped by now."""
    end = at + 1 + (word_at(tokens, at + 1).text == "so")
    ends = word_at(tokens, end).role
    if ends not in (CONNECTIVES if end == at + 1 else (*CONNECTIVES, "adverb", "preposition")):
        return
    subject = word_at(tokens, at - 1 - (word_at(tokens, at - 1).role == "auxiliary"))
    if not _is_subject(subject) and subject.text not in ("another", "others"):
        return
    tokens[at:end] = _repeated(tokens, opening(tokens, at), at) or tokens[at:end]


def _one(tokens: Tokens, at: int) -> None:
    """In "a pup yaps and a bigger one howls" the second is a pup too."""
    if stands_in(tokens, at, "a|an|another ADJECTIVE* ADJECTIVE+!SOURCE _ ADVERB* S|AUXILIARY"):
        found = _last_clause(tokens, opening(tokens, at))
        if found and not (source := tokens[found[0]].word).plural:
            tokens[at] = tokens[at]._replace(word=source)


RULES: dict[str, Rule] = {
    "one": _one,
    **dict.fromkeys(("so do", "so does", "so is", "so are", "as do", "as does"), _so_does),
    **dict.fromkeys(("do", "does", "did", "doing"), _does_so),
}
