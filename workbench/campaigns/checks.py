"""Items with known answers: practice, planted prompts, control clips and hidden repeats."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from workbench.campaigns.design import PAIRS, Design
from workbench.campaigns.sampling import draw
from workbench.ids import content_id
from workbench.store.campaigns import PRACTICE, REPEAT, Item

CANNOT_TELL = "cannot tell"


def known(item: Item, accepted: Sequence[str], why: str) -> Item:
    """`item` with the answers that pass, and what a practice item says afterwards."""
    return item._replace(facts=item.facts | {"accepted": list(accepted), "why": why})


def alternating(design: Design, *piles: Iterable[Item]) -> list[Item]:
    """A seeded draw from each pile in turn, so that no one answer passes every check."""
    wanted, salt = design.practice + design.checks, f"known {design.seed}"
    drawn = [draw({i.key: i for i in p}.values(), wanted, salt, lambda i: i.key) for p in piles]
    return [item for item in chain.from_iterable(zip_longest(*drawn)) if item]


def cast(design: Design, items: Sequence[Item], role: str) -> list[Item]:
    """The first as practice, and the next as checks in `role`."""
    roles = [PRACTICE] * design.practice + [role] * design.checks
    return [item._replace(role=each) for item, each in zip(items, roles, strict=False)]


def repeats(design: Design, scored: Sequence[Item]) -> list[Item]:
    """Consecutive items go to different raters, so each rater gets a like share of these."""
    return [
        item._replace(
            key=content_id("item", REPEAT, item.key),
            facts=item.facts | {"repeats": item.key},
            role=REPEAT,
        )
        for item in scored[: design.repeats]
    ]


def alike(kind: str, answers: Iterable[str]) -> bool:
    """Whether answers agree. On the scale of pairs, neighbouring steps do."""
    given = set(answers)
    if kind == PAIRS and given and all(answer.isdecimal() for answer in given):
        return max(map(int, given)) - min(map(int, given)) <= 1
    return len(given) <= 1
