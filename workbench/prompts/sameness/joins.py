"""Records which mentions were taken for one sound, so that a caption can be read without a join."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.pairs import Pair, place_of

Places = frozenset[int]  # of two mentions among those that are sounds


class Join(NamedTuple):
    """How two mentions stood when a rule joined them."""

    rule: str
    a: Identity  # of the one that was given up
    b: Identity
    link: str
    determiners: tuple[str, str]
    distances: tuple[str, str]
    shares_subject: bool
    has_object: bool


class Joins:
    """The joins of one reading."""

    def __init__(self, mentions: Sequence[Mention] = (), forbidden: Iterable[Places] = ()) -> None:
        self._places = {mention: at for at, mention in enumerate(mentions)}
        self.forbidden = frozenset(forbidden)
        self.made: list[tuple[Places, Join]] = []

    def forbids(self, these: Sequence[Mention], those: Sequence[Mention]) -> bool:
        return bool(self.forbidden) and any(
            self._places_of(one, other) in self.forbidden for one in these for other in those
        )

    def record(self, rule: str, pair: Pair) -> None:
        if not self._places:
            return
        extra, main = pair.extra, pair.main
        join = Join(
            rule,
            pair.a,
            pair.b,
            pair.link,
            (extra.subject.determiner, main.subject.determiner),
            (place_of(extra), place_of(main)),
            extra.shares_subject,
            bool(extra.predicates and extra.predicates[0].object),
        )
        self.made.append((self._places_of(extra, main), join))

    def _places_of(self, one: Mention, other: Mention) -> Places:
        return frozenset((self._places[one], self._places[other]))
