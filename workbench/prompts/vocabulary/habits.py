"""What a source usually does. It settles readings that the grammar alone leaves open."""

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word
from workbench.prompts.vocabulary.usage import OBJECTS, SUBJECTS, is_usual

# What captions say of "a vehicle" or "a bird" holds for a van or a finch.
_ALIKE = frozenset({"vehicle", "engine", "machine", "bird", "insect", "water"})

_KNOWN_CRIERS = frozenset().union(*tables.CRIERS.values())


def _name(head: Word) -> str:
    return "person" if head.kind == "human" else head.noun


def often_does(head: Word, verb: Word) -> bool:
    typical = tables.TYPICAL.get(head.noun) or tables.TYPICAL.get(head.kind, frozenset())
    if verb.group in typical or is_usual(SUBJECTS, verb.verb, _name(head)):
        return True
    return head.kind in _ALIKE and is_usual(SUBJECTS, verb.verb, head.kind)


def is_foreign_cry(head: Word, verb: Word) -> bool:
    """Whether the cry is another species', as barking is to a goat."""
    makers, names = tables.CRIERS.get(verb.verb), {head.noun, head.kind}
    return makers is not None and makers.isdisjoint(names) and not _KNOWN_CRIERS.isdisjoint(names)


def often_undergoes(head: Word, verb: Word) -> bool:
    return is_usual(OBJECTS, verb.verb, _name(head))


def is_own_sound(head: Word, verb: Word) -> bool:
    """Whether a person or creature would be named after it, as "a barking dog" is."""
    maker = tables.GROUP_MAKER.get(verb.group, "general")
    if head.kind == "human":
        return maker in ("human", "general") or verb.group in ("whistle", "play")
    if head.noun in tables.TYPICAL and maker == "animal":
        return often_does(head, verb)
    return maker in ("animal", "general") or often_does(head, verb)
