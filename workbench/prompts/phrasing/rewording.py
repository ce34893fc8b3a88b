"""Changes one piece of a predicate."""

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.vocabulary.lexicon import look_up


def with_verb(predicate: Predicate, verb: str) -> Predicate:
    """With another verb, which takes no object."""
    parts = tuple(part for part in predicate.parts if part.role not in ("object", "particle"))
    return predicate._replace(word=look_up(verb), parts=parts, passive=False)


def with_object(predicate: Predicate, noun: NounPhrase) -> Predicate:
    parts = (p._replace(noun=noun) if p.role == "object" else p for p in predicate.parts)
    return predicate._replace(parts=tuple(parts))
