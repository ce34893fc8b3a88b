"""Finds the lists of modifiers that share one head, as in "a rattling, metallic sound"."""

from workbench.prompts.grammar.nouns import Words, read_noun
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.tables import CLASSES, MASS


def shares_head(before: Words, connective: str, after: Words) -> bool:
    """Whether the words before the connective end in a modifier of the noun after it."""
    last = before[-1]
    if (
        not (last.form == "ing" or last.text in CLASSES["materials"])
        or len(after) < 2
        or after[0].role
    ):
        return False
    if not _has_article(before):
        return False
    noun, _ = read_noun(after, 0)
    if noun is None or len(noun.words) < 2 or noun.head.plural:
        return False
    first, head = noun.words[0], noun.head
    if last.text in CLASSES["materials"]:
        return first.text in CLASSES["materials"] and head.kind in ("", "thing") and not head.sound
    if not last.sound or head.form == "ing" or any(word.kind for word in noun.words[:-1]):
        return False
    if first.form == "ing":
        # "A hissing and clicking sound" may well be two.
        one_sound = head.sound == "noise" and connective == ","
        return one_sound or head.noun == "tool" or often_does(head, last)
    counted = head.sound == "noise" or head.noun not in MASS
    return connective == "," and first.adjective and counted


def _has_article(words: Words) -> bool:
    """Whether only modifiers stand between "a" and the last word, which then awaits its noun."""
    for word in reversed(words[:-1]):
        if word.text in ("a", "an"):
            return True
        describes = word.adjective or word.form == "ing" or word.role in ("list", "adverb")
        if word.kind or not describes:
            return False
    return False
