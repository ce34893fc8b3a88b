"""A record of two mentions that were taken for one sound, for the stage that doubts it."""

from typing import NamedTuple

from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.pairs import Pair, place_of


class Join(NamedTuple):
    """How they stood before the join changed them."""

    rule: str
    a: Identity  # of the one that was given up
    b: Identity
    link: str
    determiners: tuple[str, str]
    distances: tuple[str, str]
    shares_subject: bool
    has_object: bool


def join_of(rule: str, pair: Pair) -> Join:
    extra, main = pair.extra, pair.main
    return Join(
        rule,
        pair.a,
        pair.b,
        pair.link,
        (extra.subject.determiner, main.subject.determiner),
        (place_of(extra), place_of(main)),
        extra.shares_subject,
        bool(extra.predicates and extra.predicates[0].object),
    )
