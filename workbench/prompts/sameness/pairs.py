"""Two mentions that may be one sound, and the signs in a caption that they are two."""

from collections.abc import Callable
from enum import IntEnum

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.kinship import SELDOM, SIZE, WORDS
from workbench.prompts.vocabulary import tables

_PLACING = frozenset({"distant", "background", "faraway", "faint", "nearby"})
_OTHER = frozenset({"other", "another", "second", "different"})
_AGES = frozenset({"young", "adult"})
_BODILY = frozenset({"write", "type", "eat", "walk", "dial", "swim", "hooves", "flap", "peck"})


class Bond(IntEnum):
    """How closely the caption joins two mentions."""

    APART = 0
    LISTED = 1
    MEANWHILE = 2
    SAID_OF_IT = 3


class Likelihood(IntEnum):
    """How likely one mention is to be the sound of another."""

    UNLIKELY = 0
    POSSIBLE = 1
    LIKELY = 2
    SURE = 3


def is_enough(bond: Bond, likelihood: Likelihood) -> bool:
    """A sure sound need only be listed, and a possible one must be said of its maker."""
    return bond + likelihood >= Bond.LISTED + Likelihood.SURE


class Pair:
    """A mention that may add nothing, and the one that would stand for it."""

    def __init__(
        self, extra: Mention, a: Identity, main: Mention, b: Identity, offset: int
    ) -> None:
        self.extra, self.a, self.main, self.b = extra, a, main, b
        self.offset = offset
        self.follows, self.beside = offset == 1, abs(offset) == 1
        self.link = (extra if offset > 0 else main).link  # of the later one
        self.together = self.beside and self.link != "then"
        self.action = main.predicates[0] if main.predicates else None

    @property
    def tied(self) -> bool:
        """Whether more than a list joins them: "with", "as", "which" or a participle."""
        return self.together and self.link != "and"

    @property
    def with_it(self) -> bool:
        """Whether a lone "with" brings it in, straight after the clause that it is said of."""
        if not (self.follows and self.link == self.extra.connective == "with"):
            return False
        gap = self.extra.spans[0][0] - self.main.spans[-1][1]
        return gap <= len(", with ") or is_bare_source(self.main)

    @property
    def describes(self) -> bool:
        """Whether it is the "with a buzzing sound" of the clause before."""
        subject = self.extra.subject
        named = subject.head.sound == "noise" and subject.determiner in ("a", "an", "the")
        return named and self.with_it and not subject.owner

    @property
    def apart(self) -> bool:
        """As `are_apart`, but a "nearby" or an "other" may be said of both neighbours."""
        extra, main = self.extra, self.main
        if self.beside and is_laid_over(extra if self.follows else main):
            return True
        carried = self.follows and self.link == "with" and not (self.a.source or self.a.stated)
        if not (carried or (self.together and "human" not in (self.a.kind, self.b.kind))):
            return are_apart(extra, main)
        one_is_far = (place_of(extra) == "far") != (place_of(main) == "far")
        return one_is_far or is_other(extra) or (is_other(main) and not carried)

    def swapped(self) -> "Pair":
        return Pair(self.main, self.b, self.extra, self.a, -self.offset)


Rule = Callable[[Pair], bool]


def is_far(mention: Mention) -> bool:
    parts = (*mention.parts, *(part for one in mention.predicates for part in one.parts))
    return any(map(is_distance, parts))


def place_of(mention: Mention) -> str:
    """ "near", "far", or nothing if the caption does not say."""
    parts = (*mention.parts, *(part for one in mention.predicates for part in one.parts))
    said = [part.text for part in parts if is_distance(part)]
    said += [word.text for word in mention.subject.words[:-1] if word.text in _PLACING]
    if not said:
        return ""
    return "near" if said[0].endswith(("nearby", "foreground")) else "far"


def is_other(mention: Mention) -> bool:
    subject = mention.subject
    words = subject.determiner.split() + [word.text for word in subject.words]
    return not _OTHER.isdisjoint(words) or subject.head.text == "others"


def is_laid_over(mention: Mention) -> bool:
    """Whether "over" or "interrupted by" sets it against the sound before."""
    return not WORDS["layering"].isdisjoint(mention.connective.split())


def is_owned(mention: Mention) -> bool:
    return mention.subject.determiner in ("its", "their", "his", "her")


def are_apart(a: Mention, b: Mention) -> bool:
    """Whether the caption sets them apart, by their distance or with "other"."""
    return place_of(a) != place_of(b) or is_other(a) or is_other(b)


def comes_and_goes(mention: Mention) -> bool:
    """Whether it is "some clicks" beside an engine, and not the engine's own "rattle"."""
    subject = mention.subject
    counted = subject.head.plural and subject.head.sound != "noise"
    counted = counted or subject.determiner not in ("", "a", "an", "the")
    return counted or is_seldom(mention)


def is_seldom(mention: Mention) -> bool:
    subject = mention.subject
    spurts = subject.portion.endswith(("series of", "spurts of"))
    return spurts or any(word.text in SELDOM for word in subject.words)


def _sizes(mention: Mention) -> set[str]:
    return {SIZE[word.text] for word in mention.subject.words[:-1] if word.text in SIZE}


def differ_in_age(a: Mention, b: Mention) -> bool:
    """As "a young female" and "an adult female" do. A denial drops other words for age."""
    one, other = ({word.text for word in m.subject.words[:-1]} & _AGES for m in (a, b))
    return bool(one and other) and one.isdisjoint(other)


def differ_in_size(a: Mention, b: Mention) -> bool:
    """As "adult ducks" and "baby ducks" do."""
    one, other = _sizes(a), _sizes(b)
    known = "the" in (a.subject.determiner, b.subject.determiner)
    return one != other and (bool(one and other) or not known)


def is_vocal(identity: Identity) -> bool:
    vocal = tables.GROUP_MAKER.get(identity.group) in ("human", "animal")
    hummed = ("whistle", "hum") if identity.kind == "human" else ("whistle",)
    return (vocal and identity.group not in _BODILY) or identity.group in hummed


def is_by_hand(deed: Identity) -> bool:
    return deed.kind == "human" and not is_vocal(deed) and deed.group != "walk"


def object_of(mention: Mention) -> NounPhrase | None:
    return mention.predicates[0].object if mention.predicates else None


def is_bare_source(mention: Mention) -> bool:
    head = mention.subject.head
    return not mention.predicates and not head.sound and bool(head.kind)


def nouns_after(mention: Mention) -> list[NounPhrase]:
    return [part.noun for one in mention.predicates for part in one.parts if part.noun]
