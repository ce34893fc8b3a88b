"""Finds where an opening phrase ends when no comma says so: "in a tall tree crows caw"."""

from workbench.prompts.grammar.nouns import (
    Words,
    is_source,
    read_noun,
    skip_adverbs,
    starts_predicate,
)
from workbench.prompts.vocabulary import tables


def hidden_subject(words: Words, preposition: int) -> int:
    """Where the subject begins, if it follows the phrase's own noun with nothing between, or 0."""
    found = 0
    for at in range(preposition + 2, len(words) - 1):
        word, before = words[at], words[at - 1]
        if word.role in ("auxiliary", "heard", "existential", "pronoun"):
            break
        if word.role == "determiner" and before.role not in ("preposition", "determiner"):
            break  # an object, or a subject that is plain to see
        if word.role or not _may_end_phrase(words, at - 1) or not _is_subject(words, at):
            continue
        if before.noun in tables.SETTINGS or before.role:
            return at
        found = found or at * (word.plural or word.noun in tables.MASS or word.adjective)
    return found


def _may_end_phrase(words: Words, at: int) -> bool:
    word = words[at]
    if word.role:
        return word.text in ("outside", "inside") and not words[at - 1].role
    closed = words[at - 1].text in ("a", "an") and words[at + 1].plural  # "a house dogs"
    describes = word.adjective and word.noun not in tables.SETTINGS and not closed
    return bool(word.noun) and not describes and word.form != "ing"


def _is_subject(words: Words, at: int) -> bool:
    if words[at].noun in tables.SETTINGS and not words[at].kind:
        return False
    noun, end = read_noun(words, at)
    return bool(noun and is_source(noun) and starts_predicate(words, skip_adverbs(words, end)))
