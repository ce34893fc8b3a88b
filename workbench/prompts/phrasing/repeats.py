"""Calls the second of two things with one name "another" in its event."""

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.noun_wording import SECOND, bare_noun, is_countable
from workbench.prompts.vocabulary.lexicon import PRONOUNS


def with_repeats_marked(
    subject: NounPhrase, predicates: tuple[Predicate, ...], pared: bool
) -> tuple[Predicate, ...]:
    """ "A pipe hits another pipe"."""
    marked = []
    for predicate in predicates:
        parts, first = list(predicate.parts), subject
        for at, part in enumerate(parts):
            if part.noun and part.noun.head == first.head and _is_second(part.noun, first, pared):
                parts[at] = part._replace(noun=part.noun._replace(determiner=SECOND))
                predicate = predicate._replace(parts=tuple(parts))
            first = part.noun if part.noun and part.role == "object" else first
        marked.append(predicate)
    return tuple(marked)


def _is_second(noun: NounPhrase, first: NounPhrase, pared: bool) -> bool:
    """A thin pipe is told from a thick one until a denial pares them both."""
    counted = is_countable(noun) or noun.determiner in ("a", "an") or noun.head.text in PRONOUNS
    if not (noun.head.kind and (counted or noun.head.plural)) or noun.owner or noun.partners:
        return False
    if pared:
        return bare_noun(noun) in (noun.head.text, bare_noun(first))
    return set(noun.words) <= set(first.words)
