"""How many items a margin needs."""

from bisect import bisect_left

from scipy import special

from workbench.errors import EarmarkError

_MOST_ITEMS = 10**7


def margin(items: int, expected: float) -> float:
    """How far the exact 95% interval reaches on its longer side, at the expected share."""
    rarer = min(expected, 1 - expected)
    return float(special.betaincinv(rarer * items + 1, (1 - rarer) * items, 0.975)) - rarer


def items_needed(wanted: float, expected: float = 0.5) -> int:
    """The fewest independent items whose interval stays within `wanted` of the share."""
    if not (0.001 <= wanted <= 0.5 and 0 <= expected <= 1):
        raise EarmarkError(
            "Give the margin as 0.001 to 0.5 (0.05 is 5 points), and the expected share as 0 to 1."
        )
    return 1 + bisect_left(range(1, _MOST_ITEMS), True, key=lambda n: margin(n, expected) <= wanted)
