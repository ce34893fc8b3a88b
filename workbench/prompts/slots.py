"""Which types, scopes and truths a caption gets."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from workbench.prompts.analysis import Analysis
from workbench.prompts.model import ABSENT, FAINT, PRESENT, TYPES
from workbench.prompts.phrasing.forms import is_faint


class Slot(NamedTuple):
    """What one negated prompt must say."""

    type: str
    scope: str
    truth: tuple[str, ...]


def caption_seed(caption: str) -> int:
    """A 256-bit number that depends on the caption alone, the same in every process."""
    return int.from_bytes(hashlib.sha256(caption.encode(errors="replace")).digest(), "big")


def plan_slots(analysis: Analysis) -> list[Slot]:
    """4 slots for one event, 15 for more, and none for a caption that was set aside."""
    count = len(analysis.events)
    if analysis.set_aside or not count:
        return []
    seed, first = divmod(caption_seed(analysis.caption), count)
    seed, skipped_type = divmod(seed, len(TYPES))
    strong = tuple(i for i, event in enumerate(analysis.events) if not is_faint(event.phrase))
    # When every event is faint already, one of them has to become fainter still.
    strong = strong or tuple(range(count))
    return list(_slots(count, first, skipped_type, strong, seed % len(strong)))


@lru_cache(maxsize=4096)
def _slots(
    count: int, first: int, skipped_type: int, strong: tuple[int, ...], first_faint: int
) -> tuple[Slot, ...]:
    slots = [Slot(kind, "full", (ABSENT,) * count) for kind in TYPES]
    if count == 1:
        return tuple(slots)
    for turn in range(2 * len(TYPES)):
        slots.append(Slot(TYPES[turn // 2], "partial", _truth(count, (first + turn) % count)))
    deniable = [i % count for i in range(first + 8, first + 8 + count) if strong != (i % count,)]
    for turn, kind in enumerate(TYPES[:skipped_type] + TYPES[skipped_type + 1 :]):
        absent = deniable[turn % len(deniable)]
        rotated = [strong[(first_faint + turn + i) % len(strong)] for i in range(len(strong))]
        faint = next(i for i in rotated if i != absent)
        slots.append(Slot(kind, "mixed", _truth(count, absent, faint)))
    return tuple(slots)


def _truth(count: int, absent: int, faint: int | None = None) -> tuple[str, ...]:
    return tuple(ABSENT if i == absent else FAINT if i == faint else PRESENT for i in range(count))
