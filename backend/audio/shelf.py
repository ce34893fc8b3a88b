"""Decoded clips that were heard lately or will be next, within a fixed amount of memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from backend.audio import loudness, picture
from backend.audio.packing import level_db
from backend.audio.sound import Sound

_MOST_CLIPS, _MOST_BYTES = 64, 300_000_000


class Heard:
    """A sound, and what is worked out from it on first use. Ask first off the GUI thread."""

    def __init__(self, sound: Sound) -> None:
        self.sound, self.peak, self.level_db = sound, sound.peak, level_db(sound.samples)
        self._pictures: dict[str, picture.Picture] = {}
        self._loudness: loudness.Loudness | None = None

    def picture(self, scale: str) -> picture.Picture:
        if scale not in self._pictures:
            self._pictures[scale] = picture.of(self.sound, picture.whole(self.sound, scale))
        return self._pictures[scale]

    def loudness(self) -> loudness.Loudness:
        self._loudness = self._loudness or loudness.measure(self.sound)
        return self._loudness


class Shelf:
    """Safe to share among threads."""

    def __init__(self) -> None:
        self._held: OrderedDict[Hashable, Heard] = OrderedDict()
        # Long files on show may not all fit, and must not be decoded again for each family.
        self._in_use: WeakValueDictionary[Hashable, Heard] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, decode: Callable[[], Sound]) -> Heard:
        heard = self._in_use.get(key) or Heard(decode())
        with self._lock:
            heard = self._held[key] = self._in_use.setdefault(key, heard)
            self._held.move_to_end(key)
            size = sum(each.sound.samples.nbytes for each in self._held.values())
            while len(self._held) > 1 and (len(self._held) > _MOST_CLIPS or size > _MOST_BYTES):
                size -= self._held.popitem(last=False)[1].sound.samples.nbytes
        return heard
