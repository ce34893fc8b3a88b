"""Playing a clip through PortAudio, with a playhead that follows what is being heard."""

import atexit
import contextlib
import math
import re
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from backend.audio.sound import Sound
from backend.machine import libraries
from workbench.errors import EarmarkError

# The callback needs the GIL, so the device must hold enough to outlast a busy window.
BUFFER_SECONDS = 0.2
_BLOCK_SECONDS = 0.025
# Wireless devices hold more than they report, so silence goes on for a while after the end.
_LINGER_SECONDS = 0.5
_STALL_SECONDS = 3.0
_RELEASE_SECONDS = 0.5
_NOT_STARTED = "The sound system does not start ({}). Check the system's sound settings."

# PortAudio is not thread-safe, and may look for devices again only while no stream is open.
_portaudio_lock = threading.RLock()
_open_playbacks: set["_Playback"] = set()


class SoundUnavailable(EarmarkError):
    """Nothing can be played, or not on the chosen device."""


def output_devices() -> list[str]:
    """The names of the devices that can play now; none if PortAudio is missing."""
    try:
        with _portaudio() as sd:
            _rescan(sd)
            return list(_outputs(sd))
    except SoundUnavailable:
        return []


def sound_problem() -> str | None:
    """Why nothing can be played on this machine, or None."""
    try:
        with _portaudio() as sd:
            if not _outputs(sd):
                _rescan(sd)
            _find(sd, None)
    except SoundUnavailable as problem:
        return str(problem)
    return None


class Player:
    """Plays one clip at a time. `device` is a name from output_devices(), or None: the default."""

    def __init__(self, device: str | None = None, buffer_seconds: float = BUFFER_SECONDS) -> None:
        self.device = device
        self._buffer_seconds = buffer_seconds
        self._playback: _Playback | None = None

    def play(self, sound: Sound, start: float = 0.0, loop: bool = False) -> None:
        """Replace what is playing. A loop goes on from the clip's beginning, not from `start`."""
        self.close()
        self._playback = None
        playback = _Playback(sound, start, loop)
        with _portaudio() as sd:
            try:
                playback.open(sd, self.device, self._buffer_seconds)
            except SoundUnavailable:
                _rescan(sd)
                playback.open(sd, self.device, self._buffer_seconds)
        self._playback = playback

    def stop(self) -> None:
        """Fall silent. The position stays where it was."""
        if self._playback:
            self._playback.stop()

    def close(self) -> None:
        """Stop, and wait until the device is released. The player can be used again."""
        if self._playback:
            self._playback.close()

    @property
    def playing(self) -> bool:
        return self._playback is not None and self._playback.playing

    @property
    def position(self) -> float:
        """The moment of the clip that is being heard, in seconds."""
        return self._playback.position if self._playback else 0.0

    @property
    def finished(self) -> bool:
        """The clip's last sample has been heard. Never true of a stopped or looping clip."""
        return self._playback is not None and self._playback.finished

    @property
    def problem(self) -> str | None:
        """Why the clip broke off, if it did."""
        return self._playback.problem if self._playback else None

    @property
    def dropouts(self) -> int:
        """How often the device ran dry during this clip."""
        return self._playback.dropouts if self._playback else 0

    @property
    def gain_db(self) -> float:
        """0, or how far this clip was turned down so that its peak fits."""
        return 20 * math.log10(self._playback.gain) if self._playback else 0.0


class _Playback:
    """One clip on one stream. Its thread does all that can be slow: converting and closing."""

    def __init__(self, sound: Sound, start: float, loop: bool) -> None:
        self.finished = False
        self.problem: str | None = None
        self.dropouts = 0
        self.gain = 1 / max(1.0, _peak(sound.samples))
        self._sound = sound
        self._start = min(max(0.0, start), sound.seconds)
        self._loop = loop and sound.frames > 0
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="player", daemon=True)
        # Seconds count from the clip's beginning, and go on rising through loops and the tail.
        self._heard = self._start
        self._blocks: deque[tuple[float, float, float]] = deque(maxlen=512)  # heard at, from, to
        self._data = memoryview(b"")
        self._cursor = 0  # frames handed to the device

    def open(self, sd: Any, name: str | None, buffer_seconds: float) -> None:
        self._name, device = _find(sd, name)
        self._channels = min(2, device["max_output_channels"])
        rates = [self._sound.rate, round(device["default_samplerate"]), 48000, 44100]
        for rate in dict.fromkeys(rates):
            try:
                self._stream = sd.RawOutputStream(
                    device=device["index"],
                    samplerate=rate,
                    channels=self._channels,
                    dtype="float32",
                    blocksize=math.ceil(rate * _BLOCK_SECONDS),
                    latency=buffer_seconds,
                    callback=self._fill,
                )
            except sd.PortAudioError as error:
                reason = error.args[0]
                continue
            self._rate, self._latency = rate, self._stream.latency
            _open_playbacks.add(self)
            # Registered after sounddevice's own handler, so that it runs before PortAudio ends.
            atexit.register(self.close)
            self._thread.start()
            return
        raise SoundUnavailable(
            f"The sound device '{self._name}' cannot be opened ({reason}). Check that it is "
            "plugged in and that no other program holds it, or choose another device."
        )

    def stop(self) -> None:
        self._advance()
        self._stopped.set()

    def close(self) -> None:
        self.stop()
        self._thread.join(_RELEASE_SECONDS)

    @property
    def playing(self) -> bool:
        return not (self.finished or self.problem or self._stopped.is_set())

    @property
    def position(self) -> float:
        heard, length = self._advance(), self._sound.seconds
        return heard % length if self._loop else min(heard, length)

    def _advance(self) -> float:
        """Bring the playhead up to the block now leaving the device. It never steps back."""
        if not (self._stopped.is_set() or self.problem):
            now = time.perf_counter()
            for heard_at, begin, end in reversed(self._blocks.copy()):
                if heard_at <= now:
                    self._heard = max(self._heard, min(begin + now - heard_at, end))
                    break
        return self._heard

    def _fill(self, out: Any, frames: int, clock: Any, status: Any) -> None:
        """PortAudio's callback. It copies bytes only: NumPy would give up the GIL and queue."""
        delay = clock.outputBufferDacTime - clock.currentTime
        if not (clock.outputBufferDacTime and 0 <= delay < 5):
            delay = self._latency  # some drivers report no DAC time
        begin, end = self._cursor / self._rate, (self._cursor + frames) / self._rate
        self._blocks.append((time.perf_counter() + delay, begin, end))
        if status.output_underflow and not self.finished:
            self.dropouts += 1

        size, filled = len(out), 0
        offset = self._cursor * (size // frames)
        while filled < size and self._data and not self._stopped.is_set():
            at = (offset + filled) % len(self._data) if self._loop else offset + filled
            piece = self._data[at : at + size - filled]
            if not piece:
                break
            out[filled : filled + len(piece)] = piece
            filled += len(piece)
        out[filled:size] = bytes(size - filled)
        self._cursor += frames

    def _run(self) -> None:
        try:
            self._prepare()
            if not self._stopped.is_set():
                self._stream.start()
                self._watch()
        except Exception as error:  # nobody else would hear of it on this thread
            self.problem = f"Playing on '{self._name}' failed ({error}). Press play again."
        finally:
            with _portaudio_lock:
                self._stream.abort(ignore_errors=True)
                self._stream.close(ignore_errors=True)
                _open_playbacks.discard(self)
            atexit.unregister(self.close)

    def _prepare(self) -> None:
        samples = _convert(self._sound, self._rate, self._channels) * np.float32(self.gain)
        # Resampling can lift a peak that lay between two samples above full scale.
        if (peak := _peak(samples)) > 1:
            samples /= np.float32(peak)
            self.gain /= peak
        self._data = memoryview(np.ascontiguousarray(samples).reshape(-1).view(np.uint8).data)
        self._cursor = round(self._start * self._rate)

    def _watch(self) -> None:
        """Wait for the end to be heard, a stop, or the loss of the device."""
        tick, stalled, cursor = 0.02, 0.0, self._cursor
        while not self._stopped.wait(tick):
            beyond = -1.0 if self._loop else self._advance() - self._sound.seconds
            if beyond >= _BLOCK_SECONDS:
                self.finished = True
            if beyond >= _LINGER_SECONDS:
                return
            # Counted in ticks, so that a process that was suspended does not blame the device.
            stalled = stalled + tick if cursor == self._cursor else 0.0
            cursor = self._cursor
            if stalled > _STALL_SECONDS or not self._stream.active:
                if not self.finished:
                    self.problem = (
                        f"The sound device '{self._name}' stopped before the clip's end. "
                        "Plug it in again or choose another device, then press play."
                    )
                return


def _peak(samples: NDArray[np.float32]) -> float:
    peak = max(float(samples.max(initial=0.0)), -float(samples.min(initial=0.0)))
    return peak if math.isfinite(peak) else _peak(samples[np.isfinite(samples)])


def _convert(sound: Sound, rate: int, channels: int) -> NDArray[np.float32]:
    """Mono goes to both ears. So does the mean of three or more, whose layout is unknown."""
    samples = np.nan_to_num(sound.samples, nan=0.0, posinf=0.0, neginf=0.0)
    if sound.channels not in (1, channels):
        samples = samples.mean(axis=1, keepdims=True, dtype=np.float32)
    if rate != sound.rate and sound.frames:
        import soxr

        samples = soxr.resample(samples, sound.rate, rate)
    return np.broadcast_to(samples, (len(samples), channels))


@contextlib.contextmanager
def _portaudio() -> Iterator[Any]:
    """sounddevice, for one thread at a time."""
    try:
        import sounddevice
    except OSError as error:
        command = libraries.install_command(libraries.missing_libraries(libraries.SOUND))
        remedy = f"Install it with:\n  {command}" if command else "Install PortAudio again."
        raise SoundUnavailable(
            f"Sound cannot be played, because PortAudio does not load ({error}). "
            f"Everything but listening works without it. {remedy}"
        ) from None
    except Exception as error:  # its own error class is out of reach when the import fails
        raise SoundUnavailable(_NOT_STARTED.format(error)) from None
    # A driver can hang while closing a lost device; the window must not hang with it.
    if not _portaudio_lock.acquire(timeout=_RELEASE_SECONDS):
        raise SoundUnavailable("The sound device is not responding. Wait, then press play again.")
    try:
        yield sounddevice
    except sounddevice.PortAudioError as error:
        raise SoundUnavailable(_NOT_STARTED.format(error)) from None
    finally:
        _portaudio_lock.release()


def _rescan(sd: Any) -> None:
    """PortAudio lists devices only as it starts, and sounddevice has no public restart."""
    if not _open_playbacks:
        if sd._initialized:
            sd._terminate()
        sd._initialize()


def _outputs(sd: Any) -> dict[str, Any]:
    """Devices by a name that survives replugging, so without ALSA's card number."""
    if not sd._initialized:
        return {}
    devices = [device for device in sd.query_devices() if device["max_output_channels"] > 0]
    # Windows lists each device once for each of its four sound interfaces.
    usual = [device for device in devices if device["hostapi"] == sd.default.hostapi]
    named: dict[str, Any] = {}
    for device in usual or devices:
        name = stem = re.sub(r"\s*\((?:plug)?hw:\d+,\d+\)$", "", device["name"])
        twin = 1
        while name in named:
            twin += 1
            name = f"{stem} #{twin}"
        named[name] = device
    return named


def _find(sd: Any, name: str | None) -> tuple[str, Any]:
    outputs = _outputs(sd)
    if not outputs:
        raise SoundUnavailable(
            "There is no sound device to play on. Plug in headphones or speakers, check the "
            "system's sound settings, then try again. Everything but listening works without one."
        )
    if not name:
        default = sd.default.device["output"]
        usual = (item for item in outputs.items() if item[1]["index"] == default)
        return next(usual, next(iter(outputs.items())))
    if name not in outputs:
        raise SoundUnavailable(
            f"The sound device '{name}' is not connected. Plug it in, or choose another: "
            f"{', '.join(outputs)}."
        )
    return name, outputs[name]
