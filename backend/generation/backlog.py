"""The next few clips to make. The coordinator fills it from the study; any thread takes from it."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from workbench.store.clips import Clip


class Backlog:
    def __init__(
        self,
        source: Iterator[Clip],
        wished: Callable[[], list[Clip]] = list,
        sift: Callable[[list[Clip]], list[Clip]] = list,
    ) -> None:
        """`wished` gives the clips that have newly been asked for, the most urgent first.

        `sift` gives the clips that must be made for its own to be.
        """
        self._source, self._wished, self._sift = source, wished, sift
        self._urgent: deque[Clip] = deque()
        self._usual: deque[Clip] = deque()
        self._out: set[str] = set()  # the keys of clips here, or taken and not yet settled
        self._jumped: set[str] = set()  # those that the source need no longer give
        self._drained = self._closed = False
        self._changed = threading.Condition()

    @property
    def unsettled(self) -> int:
        return len(self._out)

    @property
    def finished(self) -> bool:
        return self._drained and not self._out

    def refill(self, most: int) -> None:
        """Read on until `most` clips are unsettled."""
        wished, wanted = self._wished(), max(0, most - len(self._out))
        self._jumped |= {clip.key for clip in wished}
        read = list(islice((c for c in self._source if c.key not in self._jumped), wanted))
        wished = self._sift(wished)
        keys = {clip.key for clip in wished}
        more = [c for c in self._sift(read) if c.key not in self._out and c.key not in keys]
        with self._changed:
            if wished:
                here = {clip.key for clip in (*self._urgent, *self._usual)}
                front = [c for c in wished if c.key in here or c.key not in self._out]
                # What was wished for earlier is no longer what the user is waiting to hear.
                self._usual = deque(c for c in (*self._urgent, *self._usual) if c.key not in keys)
                self._urgent = deque(front)
            self._usual += more
            self._out |= keys | {clip.key for clip in more}
            self._drained |= len(read) < wanted
            self._changed.notify_all()

    def take(self, size: int, timeout: float = 0) -> list[Clip]:
        """A whole batch, the last clips, or the urgent ones alone; nothing if none is ready."""

        def ready() -> bool:
            enough = 1 if self._drained else size
            return bool(self._closed or self._urgent or len(self._usual) >= enough)

        with self._changed:
            if not self._changed.wait_for(ready, timeout) or self._closed:
                return []
            queue = self._urgent or self._usual
            return [queue.popleft() for _ in range(min(size, len(queue)))]

    def give_back(self, clips: Sequence[Clip]) -> None:
        with self._changed:
            self._usual.extendleft(reversed(clips))
            self._changed.notify_all()

    def settle(self, clip: Clip) -> None:
        self._out.discard(clip.key)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
