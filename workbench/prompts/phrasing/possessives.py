"""Makes a possessive agree with its subject, or drops it if it points at anything else."""

from workbench.prompts.grammar.phrases import NounPhrase, Part
from workbench.prompts.phrasing.noun_wording import is_countable
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, look_up

_POSSESSIVES = frozenset({"its", "his", "her", "their", "my", "your", "our"})
_PRONOUN_OF = {"man": "he", "boy": "he", "woman": "she", "girl": "she"}
_POSSESSIVE_OF = {"he": "his", "she": "her", "it": "its"}


def with_own_possessive(part: Part, subject: NounPhrase) -> Part:
    noun = part.noun
    if noun is None or part.role == "place":
        return part
    head, doer = noun.head, subject.head
    if noun.determiner not in _POSSESSIVES:
        if part.role != "object" or noun.determiner not in ("", "a", "the"):
            return part
        bodily = doer.kind == "human" and head.noun in LISTS["body"] and not noun.owner
        bodily = bodily and (not noun.determiner or head.noun == "throat") and head.text != "hair"
        bodily = bodily and not any(w.noun and not w.adjective for w in noun.words[:-1])
        fitted = doer.kind == "vehicle" and head.noun in ("horn", "siren") and not head.plural
        owned = bodily or fitted
        return part._replace(noun=noun._replace(determiner=_own(subject))) if owned else part
    if doer.kind == "human":
        theirs = noun.determiner in _said_of(subject) and not noun.is_sound
        owned = theirs or head.noun in LISTS["body"]
    else:
        fitted = head.noun in LISTS["fittings"] or head.noun in LISTS["body"] or bool(head.kind)
        owned = fitted and (doer.kind in ANIMATE | POWERED or doer.kind == "thing")
    determiner = _own(subject) if owned else "a" if is_countable(noun) else ""
    named = doer.noun not in tables.GENERAL and not subject.plural  # not "no one shaking his head"
    if owned and named and noun.determiner in _said_of(subject) and determiner == "their":
        determiner = noun.determiner
    if subject.plural and head.text in ("horn", "siren", "engine"):  # each has its own
        noun = noun._replace(words=(*noun.words[:-1], look_up(f"{head.text}s")), plural=True)
    return part._replace(noun=noun._replace(determiner=determiner))


def pronoun_for(subject: NounPhrase) -> str:
    """Nothing for one person whose sex is not known."""
    head = subject.head
    if subject.plural or head.kind != "human":
        return "they" if subject.plural else "it"
    return _PRONOUN_OF.get(tables.SYNONYM.get(head.noun, head.noun), "")


def _own(subject: NounPhrase) -> str:
    one = subject.head.text in LISTS["gatherings"] and not subject.plural
    return "its" if one else _POSSESSIVE_OF.get(pronoun_for(subject), "their")


def _said_of(subject: NounPhrase) -> tuple[str, ...]:
    """The possessives that can point at it."""
    own = _own(subject)
    return ("his", "her", "their") if own == "their" and not subject.plural else (own, "their")
