"""Decides that a parse is likely to be wrong, so that its caption is set aside and not mangled."""

from collections.abc import Sequence
from itertools import groupby
from math import log, prod

from workbench.prompts.doubting.signs import signs
from workbench.prompts.doubting.strain import Parse, strain
from workbench.prompts.phrasing.forms import Forms
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.vocabulary.lexicon import Word

_TOO_DOUBTFUL = 0.51
_TOO_STRAINED = 4.0
_SIGN_POINTS = 2.0  # what the signs are worth beside the points of strain
_SURE_SIGN = 0.5
_LONE_SOURCE = 0.75
_JOINS = frozenset({"while", "as", "and", "then", ","})
_DETERMINERS = frozenset({"a", "an", "the", "his", "her"})
_WORDINESS = ((8, 0.39), (6.5, 0.27), (5, 0.1), (0, 0.0))


def doubt(parse: Parse, groups: Sequence[Group], forms: Sequence[Forms]) -> str | None:
    """What makes the parse too doubtful to use, if anything does. Weak signs add up."""
    mentions, kept, words = parse
    found = list(signs(mentions, kept, words))
    weak = all(weight < _SURE_SIGN for weight, _ in found)
    if weak and _plain_clauses(words) == len(mentions) == len(kept):
        return None
    # With one source there is no other to confuse it with, and only its wording can go wrong.
    share = 1 if len({mention.subject.head.noun for mention in kept}) > 1 else _LONE_SOURCE
    right = prod(1 - (weight if weight > _SURE_SIGN else share * weight) for weight, _ in found)
    if found and 1 - right * (1 - _wordiness(len(words) / len(kept))) >= _TOO_DOUBTFUL:
        return max(found)[1]
    if (
        len(groups) > 1
        and strain(parse, groups, forms) - _SIGN_POINTS * log(right) >= _TOO_STRAINED
    ):
        return max(found, default=(0, "several of its phrases are unusual"))[1]
    return None


def _plain_clauses(words: list[Word]) -> int:
    """How many clauses like "a dragon roars" it is made of, or 0. Rare words leave them clear."""
    spoken = [word for word in words if word.text != "."]
    clauses = [list(own) for joins, own in groupby(spoken, lambda w: w.text in _JOINS) if not joins]
    plain = all(
        len(clause) in (3, 5)
        and all(word.known for word in clause)
        and clause[0].text in ("a", "an")
        and clause[1].noun
        and clause[2].verb
        and clause[2].form == "s"
        and (len(clause) == 3 or (clause[3].text in _DETERMINERS and clause[4].noun))
        for clause in clauses
    )
    return len(clauses) if plain else 0


def _wordiness(words_per_sound: float) -> float:
    """A list of sounds goes wrong less often than prose, whatever the other signs."""
    return next(weight for least, weight in _WORDINESS if words_per_sound >= least)
