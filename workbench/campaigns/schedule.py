"""Which items a rater gets, and in which order."""

from collections.abc import Sequence

from workbench.campaigns.design import Design
from workbench.campaigns.sampling import fraction, shuffled
from workbench.store.campaigns import PRACTICE, REPEAT, SCORED, Item


def with_checks(items: Sequence[Item], scored: Sequence[Item]) -> list[Item]:
    """`scored`, the repeats of those, and all practice items and checks."""
    keys = {item.key for item in scored}
    return [
        item
        for item in items
        if item.facts.get("repeats", item.key) in keys or item.role not in (SCORED, REPEAT)
    ]


def share(design: Design, items: Sequence[Item], seat: int) -> list[Item]:
    """One seat's items. Each round of as many items as seats gives every seat the same number,
    and other partners than the round before, so that all raters can be compared."""
    scored, own = [item for item in items if item.role == SCORED], []
    for start in range(0, len(scored), design.seats):
        offsets = shuffled(range(design.seats), f"{design.seed} {start}", str)
        places = (
            start + (seat + offset) % design.seats for offset in offsets[: design.raters_per_item]
        )
        own += [scored[place] for place in places if place < len(scored)]
    return with_checks(items, own)


def ordered(items: Sequence[Item], salt: str, *, as_drawn: bool = False) -> list[Item]:
    """Practice first. The rest are shuffled, with a repeat half the list after its original."""
    repeated = {item.facts["repeats"] for item in items if item.role == REPEAT}
    places = {item.key: fraction("shuffle", salt, item.key) for item in items}
    if as_drawn:
        scored = [item for item in items if item.role == SCORED]
        places |= {item.key: rank / len(scored) for rank, item in enumerate(scored)}

    def place(item: Item) -> float:
        if item.role == PRACTICE:
            return places[item.key] - 1
        if item.role == REPEAT:
            return places[item.facts["repeats"]] / 2 + 0.5
        return places[item.key] / (2 if item.key in repeated else 1)

    return sorted(items, key=place)
