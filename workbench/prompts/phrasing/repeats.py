"""Says whether a noun that comes twice in one event is the same thing or another."""

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.noun_wording import SAME, SECOND, bare_noun, is_countable
from workbench.prompts.vocabulary.lexicon import PRONOUNS


def with_repeats_marked(
    subject: NounPhrase, predicates: tuple[Predicate, ...], pared: bool
) -> tuple[Predicate, ...]:
    """ "A pipe hits another pipe", but "opens a tin and taps on the tin"."""
    if not any(part.noun for one in predicates for part in one.parts):
        return predicates
    seen = {subject.owner.head} if subject.owner else set()
    marked = []
    for predicate in predicates:
        parts, first = list(predicate.parts), subject
        for at, part in enumerate(parts):
            if not (noun := part.noun):
                continue
            if noun.head == first.head and _needs_another(noun, first, pared):
                parts[at] = part._replace(noun=noun._replace(determiner=SECOND))
            elif noun.determiner in ("the", SAME) and not noun.owner:
                again = noun.head in seen and is_countable(noun)
                parts[at] = part._replace(noun=noun._replace(determiner=SAME if again else "the"))
            if part.role == "object":
                first = noun
            if part.role == "object" or part.needed or not pared:  # a denial drops the rest
                seen.add(noun.head)
        marked.append(predicate._replace(parts=tuple(parts)))
    return tuple(marked)


def _needs_another(noun: NounPhrase, first: NounPhrase, pared: bool) -> bool:
    """A thin pipe is told from a thick one until a denial pares them both."""
    counted = is_countable(noun) or noun.determiner in ("a", "an") or noun.head.text in PRONOUNS
    if not (noun.head.kind and (counted or noun.head.plural)) or noun.owner or noun.partners:
        return False
    if pared:
        return bare_noun(noun) in (noun.head.text, bare_noun(first))
    return set(noun.words) <= set(first.words)
