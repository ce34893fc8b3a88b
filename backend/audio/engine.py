"""The sound process. It has its own GIL, so no job starves it, and a driver's abort ends only it.

Orders and reports are lines of JSON; a "load" order is followed by its float32 samples. Times are
those of `perf_counter`, which all processes share. After reporting a problem, the process ends.
"""

import contextlib
import json
import os
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import IO, Any

import numpy as np
import soxr

from backend.audio import devices, picture
from backend.audio.mixer import Mark, Mixer, Samples, Voice
from backend.audio.sound import Sound
from workbench.errors import EarmarkError

Message = dict[str, Any]

_TICK_SECONDS = 0.01
_IDLE_SECONDS = 10.0  # the device stays open this long, so that the next key is heard at once
_DRAIN_SECONDS = 0.025
_SAFE_PEAK = 0.4  # resampling does not lift this to full scale, so it can wait until it is played


class _Clip:
    """Mono goes to both ears. So does the mean of three or more, whose layout is unknown."""

    def __init__(self, sound: Sound, rate: int, channels: int) -> None:
        samples = np.nan_to_num(sound.samples, nan=0.0, posinf=0.0, neginf=0.0)
        if sound.channels not in (1, channels):
            samples = samples.mean(axis=1, keepdims=True, dtype=np.float32)
        if rate != sound.rate and sound.frames:
            samples = soxr.resample(samples, sound.rate, rate)
        self.samples = samples
        self.peak = float(np.abs(samples).max(initial=0.0))  # resampling can lift it


class _Output:
    """An open device. Only its callback touches the mixer."""

    def __init__(self, device: str | None, buffer_seconds: float) -> None:
        self.device = device
        self.name, self.stream = devices.open_stream(device, buffer_seconds, self._fill)
        self.rate, self._latency = round(self.stream.samplerate), self.stream.latency
        self.mixer = Mixer(self.rate, self.stream.channels)
        self._filled_at = 0.0
        self.clips: dict[int, _Clip] = {}
        self.changes: deque[Callable[[], None]] = deque()
        self.blocks: deque[tuple[float, Samples, list[Mark], bool, bool]] = deque()

    def _fill(self, out: Samples, frames: int, clock: Any, status: Any) -> None:
        delay = clock.outputBufferDacTime - clock.currentTime
        if not (clock.outputBufferDacTime and 0 <= delay < 5):
            delay = self._latency  # some drivers report no DAC time
        now = time.perf_counter()
        # Not every driver reports an underflow, but a wait longer than the buffer is one.
        late = now - (self._filled_at or now) > self._latency + frames / self.rate
        heard_at, dry = now + delay, (status.output_underflow or late) and self.mixer.moving
        self._filled_at = now
        while self.changes:
            self.changes.popleft()()
        block, marks = self.mixer.render(frames)
        out[:] = block
        self.blocks.append((heard_at, block, marks, self.mixer.ended, dry))


class _Engine:
    def __init__(self, tell: Callable[[Message], None]) -> None:
        self._tell = tell
        self._sounds: dict[int, Sound] = {}
        self._peaks: dict[int, float] = {}
        self._output: _Output | None = None
        self._gain = self._volume = 1.0
        self._busy_at = 0.0
        self._ended = (0, 0.0)  # a take, and when its end is heard

    @property
    def is_open(self) -> bool:
        return self._output is not None

    def obey(self, order: Message) -> None:
        output = self._output
        if "load" in order:
            self._sounds[order["load"]] = order["sound"]
            self._peaks[order["load"]] = order["sound"].peak
        elif "forget" in order:
            del self._sounds[order["forget"]], self._peaks[order["forget"]]
            if output:
                output.clips.pop(order["forget"], None)
        elif "play" in order:
            self._play(order)
        elif "volume" in order:
            self._volume = order["volume"]
            if output:
                output.changes.append(partial(output.mixer.set_gain, self._gain * self._volume))
        elif "pause" in order and output:
            output.changes.append(output.mixer.pause)

    def _open(self, device: str | None, buffer_seconds: float) -> _Output:
        if self._output is None or self._output.device != device:
            self.close()
            devices.rescan()
            self._output = _Output(device, buffer_seconds)
            self._tell({"device": self._output.name})
        return self._output

    def _play(self, order: Message) -> None:
        output = self._open(order["device"], order["buffer"])
        gains = dict(order["gains"])
        risky = {key for key in gains if not gains[key] * self._peaks[key] < _SAFE_PEAK}
        for key in (risky | {order["play"]}) - output.clips.keys():
            output.clips[key] = _Clip(self._sounds[key], output.rate, output.stream.channels)
        highest = max((gains[key] * output.clips[key].peak for key in risky), default=0.0)
        self._gain, self._volume = gains[order["play"]] / max(1.0, highest), order["volume"]
        samples = output.clips[order["play"]].samples
        begin, end = (round(edge * output.rate) for edge in order["span"] or (0, 0))
        voice = Voice(
            samples,
            order["take"],
            self._gain * self._volume,
            begin,
            end or len(samples),
            order["loop"],
        )
        start = round(order["start"] * output.rate)
        output.changes.append(partial(output.mixer.play, voice, start, follow=order["follow"]))
        self._busy_at = time.perf_counter()
        self._tell({"gain": self._gain})
        if output.stream.stopped:
            output.stream.start()

    def report(self) -> None:
        output = self._output
        while output and output.blocks:
            heard_at, block, marks, ended, dry = output.blocks.popleft()
            rate, now = output.rate, time.perf_counter()
            news: Message = {
                "marks": [
                    (heard_at + offset / rate, take, cursor / rate, moving)
                    for offset, take, cursor, moving in marks
                ],
                "dry": dry,
            }
            if any(mark.moving for mark in marks):
                self._busy_at = now
                peaks = np.abs(block).max(axis=0).tolist()
                news["meter"] = heard_at, peaks, picture.live_column(block, rate).hex()
            if ended and self._ended[0] != marks[-1].take:
                self._ended = marks[-1].take, heard_at + marks[-1].offset / rate
            elif ended and now > self._ended[1] + _DRAIN_SECONDS:
                news["finished"] = self._ended[0]
            self._tell(news)
        if output and time.perf_counter() - self._busy_at > _IDLE_SECONDS:
            self.close()
        elif output and not output.stream.active:
            raise ConnectionError

    def close(self) -> None:
        if self._output:
            self._output.stream.abort(ignore_errors=True)
            self._output.stream.close(ignore_errors=True)
            self._output = None


def _read(source: IO[bytes], orders: "queue.SimpleQueue[Message]") -> None:
    """Ends the process with its parent, even if a driver has hung the main thread."""
    with contextlib.suppress(ValueError, OSError):
        for line in source:
            order = json.loads(line)
            if "load" in order:
                samples = np.frombuffer(source.read(order["bytes"]), np.float32)
                order["sound"] = Sound(samples.reshape(-1, order["channels"]), order["rate"])
            orders.put(order)
    os._exit(0)


def _serve(tell: Callable[[Message], None]) -> None:
    engine, orders = _Engine(tell), queue.SimpleQueue[Message]()
    threading.Thread(target=_read, args=(sys.stdin.buffer, orders), daemon=True).start()
    wait = None
    while True:
        with contextlib.suppress(queue.Empty):
            engine.obey(orders.get(timeout=wait))
        engine.report()
        wait = _TICK_SECONDS if engine.is_open else None


def main(task: str) -> None:
    reports = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # drivers print
    sys.setswitchinterval(0.001)

    def tell(message: Message) -> None:
        reports.write(json.dumps(message) + "\n")

    try:
        if task == "list":
            tell({"devices": list(devices.outputs())})
        else:
            _serve(tell)
    except EarmarkError as error:
        tell({"problem": str(error)})
    except ConnectionError:
        pass  # the player words the loss of a device, as it does when this process dies
    except Exception as error:
        tell({"problem": f"Playing failed ({error}). Press play again, or choose another device."})
    finally:
        os._exit(0)  # an orderly exit would wait for a lost device
