"""What a row of the table of keys is."""

from typing import NamedTuple


class Keys(NamedTuple):
    place: str
    keys: tuple[str, ...]
    does: str
    numbered: bool = False  # the handler is told which of the keys it was


DIGITS = tuple("123456789")
