"""Numbering the pieces of a text, in half the time of `split` and a dictionary."""

from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray

_SLOT_BITS, _KEY_BYTES = 16, 16
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
# By a piece's length with its space: what it fills of each half of a key.
_LOW, _HIGH = (
    np.array([256 ** min(max(size - skipped, 0), 8) - 1 for size in range(_KEY_BYTES + 1)], "<u8")
    for skipped in (0, 8)
)


class Numbering:
    """A table in front of the dictionary remembers short pieces by their very bytes."""

    def __init__(self) -> None:
        self.known: dict[bytes, int] = defaultdict(count().__next__)
        self._low, self._high = np.zeros((2, 1 << _SLOT_BITS), np.uint64)
        self._numbers = np.zeros(1 << _SLOT_BITS, np.uint32)

    def of(self, text: bytes) -> NDArray[np.uint32]:
        """The number of each of `text.split(b" ")`."""
        text += b" ".ljust(_KEY_BYTES, b"\0")
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(" "))
        starts = np.append(0, ends[:-1] + 1)
        sizes = ends - starts + 1
        eights = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))
        low = eights[starts] & _LOW.take(sizes, mode="clip")
        high = eights[starts + 8] & _HIGH.take(sizes, mode="clip")
        slots = ((low * _MIXERS[0] + high * _MIXERS[1]) >> (64 - _SLOT_BITS)).view(np.int64)
        numbers = self._numbers.take(slots)
        differing = (self._low.take(slots) != low) | (self._high.take(slots) != high)
        new = np.flatnonzero(differing | (sizes > _KEY_BYTES))
        pieces = map(text.__getitem__, map(slice, starts[new].tolist(), ends[new].tolist()))
        numbers[new] = list(map(self.known.__getitem__, pieces))
        new = new[sizes[new] <= _KEY_BYTES]
        taken, first = np.unique(slots[new], return_index=True)
        for table, values in ((self._low, low), (self._high, high), (self._numbers, numbers)):
            table[taken] = values[new[first]]
        return numbers
