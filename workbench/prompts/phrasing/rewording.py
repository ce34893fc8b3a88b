"""Changes one piece of a predicate."""

from workbench.prompts.grammar.phrases import Predicate
from workbench.prompts.vocabulary.inflection import participle_of
from workbench.prompts.vocabulary.lexicon import look_up


def with_verb(predicate: Predicate, verb: str) -> Predicate:
    """With another verb, which takes no object."""
    parts = tuple(part for part in predicate.parts if part.role not in ("object", "particle"))
    return predicate._replace(word=look_up(verb), parts=parts, passive=False)


def as_passive(predicate: Predicate) -> Predicate:
    verb = predicate.word.verb
    done = participle_of(verb)
    return predicate._replace(word=look_up(done), passive=True)
