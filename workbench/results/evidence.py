"""What stands behind a figure, so that a click can open it in Listen."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from workbench.store.study import Study

MOST_EXAMPLES = 5000


class Example(NamedTuple):
    """A pair of clips, one clip (`clip_b`), or just a family."""

    family_id: int
    system_id: int | None = None
    clip_a: int | None = None
    clip_b: int | None = None
    prompt_id: int | None = None  # of clip B
    value: float | None = None


# Called only on a click, off the GUI thread, with another connection than the table was built on.
Evidence = Callable[[Study], Iterable[Example]]


def listed(examples: Iterable[Example]) -> Evidence:
    """Evidence that is already at hand."""
    kept = list(islice(examples, MOST_EXAMPLES))
    return lambda _: kept


def found(evidence: Evidence, study: Study) -> list[Example]:
    return list(islice(evidence(study), MOST_EXAMPLES))
