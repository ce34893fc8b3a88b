"""Changes one piece of a predicate."""

from collections.abc import Callable

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.noun_wording import SECOND, is_countable
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ed
from workbench.prompts.vocabulary.lexicon import look_up


def with_verb(predicate: Predicate, verb: str) -> Predicate:
    """With another verb, which takes no object."""
    parts = tuple(part for part in predicate.parts if part.role not in ("object", "particle"))
    return predicate._replace(word=look_up(verb), parts=parts, passive=False)


def as_passive(predicate: Predicate) -> Predicate:
    verb = predicate.word.verb
    done = tables.IRREGULAR.get(verb, ("", with_ed(verb)))[1]
    return predicate._replace(word=look_up(done), passive=True)


def with_seconds(
    subject: NounPhrase, predicates: tuple[Predicate, ...], name: Callable[[NounPhrase], str]
) -> tuple[Predicate, ...]:
    """ "A pipe hits another pipe", where `name` would say the same of both."""
    if not predicates or not predicates[-1].parts:
        return predicates
    *others, last = predicates
    parts, first = [], subject
    for part in last.parts:
        noun = part.noun
        if noun and noun.head == first.head and noun.head.kind and name(noun) == name(first):
            single = is_countable(noun) or noun.determiner in ("a", "an")
            part = part._replace(noun=noun._replace(determiner=SECOND)) if single else part
        first = noun if noun and part.role == "object" else first
        parts.append(part)
    return (*others, last._replace(parts=tuple(parts)))
