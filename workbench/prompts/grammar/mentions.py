"""What the parser finds: one source, or one sound, and what is said of it."""

from dataclasses import dataclass

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.vocabulary.lexicon import look_up

SOMEONE = NounPhrase((look_up("someone"),), implied=True)
THEY = NounPhrase((look_up("people"),), plural=True, implied=True)  # where no noun has come before
SOMETHING = NounPhrase((look_up("something"),), implied=True)


@dataclass(slots=True, eq=False)
class Mention:
    subject: NounPhrase
    predicates: list[Predicate]
    parts: tuple[Part, ...]  # when there is no predicate
    spans: list[tuple[int, int]]
    link: str
    audible: bool = False
    shares_subject: bool = False  # with the mention before it
    stated: bool = False  # as in Clause
    co_subjects: tuple["Mention", ...] = ()  # the man of "a man and a girl talk"
    open_ended: bool = False  # a bare noun that a later verb may still claim
    guessed: float = 0  # how often a subject found in the way that this one was is the wrong one
    abrupt: bool = False  # not even a preposition joins it to the clause before
    after_strays: bool = False  # words beside it were skipped
    restates: bool = False  # another mention stands for it
    alternative: bool = False  # as "growls" is in "barks or growls"
    fell_back: bool = False  # its verb fitted no shape
    unsure: bool = False  # it fits no shape, and has no plainer form
    connective: str = ""  # the words that bring it in, such as "with", "over" or "by"

    def nouns(self) -> list[NounPhrase]:
        """Its subject, then those of its objects and phrases."""
        parts = (*self.parts, *(part for one in self.predicates for part in one.parts))
        return [self.subject, *(part.noun for part in parts if part.noun)]


def last_tensed(mentions: list[Mention]) -> Mention | None:
    """The last mention with a verb, if its clause is a whole sentence."""
    said = [one for one in mentions if one.predicates]
    whole = any(one.predicates[0].finite and one.subject == said[-1].subject for one in said)
    return said[-1] if whole else None


def is_distance(part: Part) -> bool:
    return part.role == "adverb" and part.text.endswith(("ground", "distance", "nearby", "away"))


def extend(mention: Mention, parts: tuple[Part, ...]) -> None:
    if not parts:
        return
    if mention.predicates:
        last = mention.predicates[-1]
        mention.predicates[-1] = last._replace(parts=last.parts + parts)
    else:
        mention.parts += parts
