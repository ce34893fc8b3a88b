"""The player's end of the sound process. Threads do the waiting, so that no call blocks."""

import atexit
import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from backend.audio.sound import Sound

Message = dict[str, Any]

NOT_STARTED = (
    "The sound system failed as it started. Check the system's sound settings (on Linux, that "
    "ALSA's configuration is not empty or damaged). Everything but listening works without it."
)

_BOOT = "import sys; sys.path[:] = sys.argv[2:]; from backend.audio import engine; engine.main(sys.argv[1])"  # noqa: E501
_TICK_SECONDS = 0.1
_LIST_SECONDS = 15
_SPARE_SOUNDS = 4  # kept beyond those of the comparison


def _spawn(task: str) -> "subprocess.Popen[bytes]":
    paths = [str(Path(__file__).resolve().parents[2]), *filter(None, sys.path)]
    return subprocess.Popen(
        [sys.executable, "-c", _BOOT, task, *paths],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def survey() -> Message:
    """{"devices": names} or {"problem": text}, from a process that has just looked."""
    try:
        with _spawn("list") as process:
            try:
                return dict(json.loads(process.communicate(timeout=_LIST_SECONDS)[0]))
            finally:
                process.kill()
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return {"problem": NOT_STARTED}


class Link:
    """`hear` gets each report, {"quiet": seconds} while none comes, and at last {"gone": True}."""

    def __init__(self, hear: Callable[["Link", Message], None]) -> None:
        self._hear, self._process = hear, _spawn("play")
        self._outbox = queue.SimpleQueue[bytes | memoryview | None]()
        self._held: OrderedDict[Sound, int] = OrderedDict()
        self._keys, self._quiet = count(), 0.0
        self._threads = [
            threading.Thread(target=work, name="player", daemon=True)
            for work in (self._write, self._read)
        ]
        for thread in self._threads:
            thread.start()
        atexit.register(self.close)

    def send(self, **order: Any) -> None:
        self._outbox.put(json.dumps(order).encode() + b"\n")

    def hold(self, sounds: Sequence[Sound]) -> list[int]:
        """Hand over those that the process lacks, and return the keys that it knows them by."""
        for sound in sounds:
            if sound not in self._held:
                key = self._held[sound] = next(self._keys)
                data = np.ascontiguousarray(sound.samples).reshape(-1).view(np.uint8).data
                self.send(load=key, bytes=len(data), rate=sound.rate, channels=sound.channels)
                self._outbox.put(data)
            self._held.move_to_end(sound)
        while len(self._held) > len(sounds) + _SPARE_SOUNDS:
            self.send(forget=self._held.popitem(last=False)[1])
        return [self._held[sound] for sound in sounds]

    def expect_news(self) -> None:
        self._quiet = 0.0

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while True:
                try:
                    data = self._outbox.get(timeout=_TICK_SECONDS)
                except queue.Empty:
                    # In ticks, so that a machine that slept does not blame the device.
                    self._quiet += _TICK_SECONDS
                    self._hear(self, {"quiet": self._quiet})
                    continue
                if data is None:
                    return
                pipe.write(data)
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        with contextlib.suppress(ValueError), self._process.stdout as pipe:
            for line in pipe:
                news = json.loads(line)
                if "marks" in news:
                    self._quiet = 0.0
                self._hear(self, news)
        self._hear(self, {"gone": True})
        self._outbox.put(None)
        self._process.wait()
        atexit.unregister(self.close)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        for thread in self._threads:
            thread.join(2)
