"""Decode audio files at their true level, with their own rate and channels."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from backend.audio.sound import Sound
from workbench.errors import EarmarkError

MOST_BYTES = 900_000_000  # a study holds a file whole, and SQLite stops at a gigabyte
MOST_SECONDS = 3600
MOST_CHANNELS = 64
MOST_RATE = 768_000
MOST_SAMPLES = 400_000_000  # frames times channels: an hour of 48 kHz stereo fits

_BLOCK = 1 << 18  # frames
_UNSTATED = 1 << 36  # the header of a streamed file claims at least this many frames


class NotFinite(EarmarkError):
    """The audio holds NaN or infinity."""


class _Bytes(io.BytesIO):
    """A damaged header can point anywhere, and an error in a C callback can only be printed."""

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        try:
            return super().seek(offset, whence)
        except (ValueError, OverflowError):
            return super().seek(0, io.SEEK_END)


def read_file(path: Path, name: str = "") -> bytes:
    """An audio file's bytes. `name` is what messages call it."""
    name = name or str(path)
    try:
        size = path.stat().st_size
        if path.is_dir():
            raise EarmarkError(f"{name} is a folder. Choose an audio file inside it.")
        _require_size(name, size)
        with path.open("rb") as file:
            data = file.read(size or MOST_BYTES + 1)  # a pipe states no size
    except FileNotFoundError:
        raise EarmarkError(f"{name} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise EarmarkError(
            f"{name} cannot be read: {error.strerror}. Check its permissions."
        ) from error
    _require_size(name, len(data))
    return data


def decode_file(path: Path) -> Sound:
    return decode_bytes(read_file(Path(path)), str(path))


def _require_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise EarmarkError(
            f"{name} is larger than {MOST_BYTES // 10**6} MB, the limit for one audio file. "
            "Cut out the part that you need."
        )


def _require_shape(name: str, frames: float, channels: int, rate: int) -> None:
    """Asked of the header first, and again while decoding, since a header can be wrong."""
    if channels > MOST_CHANNELS:
        fault = f"has {channels} channels, and the limit is {MOST_CHANNELS}. Mix it down"
    elif rate > MOST_RATE:
        fault = f"has a rate of {rate:,} Hz, and the limit is {MOST_RATE:,}. Resample it"
    elif frames > MOST_SECONDS * rate:
        fault = f"is longer than {MOST_SECONDS // 60} minutes, the limit. Cut it shorter"
    elif frames * channels > MOST_SAMPLES:
        fault = f"holds more than {MOST_SAMPLES:,} samples, the limit. Cut it shorter"
    else:
        return
    raise EarmarkError(f"{name} {fault}.")


def decode_bytes(data: bytes, name: str = "") -> Sound:
    """Decode a whole file. Its content decides the format; `name` is only for messages."""
    name = name or "The audio"
    if not data:
        raise EarmarkError(f"{name} is empty. Copy or export it again.")
    sound = _with_soundfile(data, name)
    if sound is None or not sound.frames:
        sound = _with_av(data, name) or sound
    if sound is None:
        raise EarmarkError(
            f"{name} is damaged, or is not audio. Export it again as WAV, FLAC, Ogg, MP3 or M4A."
        )
    if not sound.frames:
        raise EarmarkError(f"{name} is empty: it holds no samples. Copy or export it again.")
    if not np.isfinite(sound.samples).all():
        raise NotFinite(
            f"{name} holds samples that are not numbers (NaN or infinity). Make it again."
        )
    return sound


def _with_soundfile(data: bytes, name: str) -> Sound | None:
    import soundfile

    try:
        with soundfile.SoundFile(_Bytes(data)) as file:
            # libsndfile stops early in an MP3 whose length it can only estimate.
            if file.format == "MP3":
                return None
            shape = file.channels, file.samplerate
            _require_shape(name, file.frames if file.frames < _UNSTATED else 0, *shape)
            # In blocks, because a streamed file's header can claim any length.
            blocks = [file.read(_BLOCK, dtype="float32", always_2d=True)]
            while len(blocks[-1]) == _BLOCK:
                _require_shape(name, len(blocks) * _BLOCK, *shape)
                blocks.append(file.read(_BLOCK, dtype="float32", always_2d=True))
            return Sound(np.concatenate(blocks), int(file.samplerate))
    except soundfile.SoundFileError:
        return None


def _with_av(data: bytes, name: str) -> Sound | None:
    import av

    blocks: list[NDArray[np.float32]] = []
    forms: set[tuple[int, int]] = set()
    try:
        # A playlist is not audio, so nothing that the data names may be opened.
        options = {"protocol_whitelist": "none"}
        with av.open(io.BytesIO(data), "r", options=options, metadata_errors="ignore") as file:
            if not file.streams.audio:
                return None
            # MP3 and AAC only estimate their length from their size, so allow for a bad guess.
            stated = (file.duration or 0) / av.time_base / (4 if _is_bare(file) else 1)
            stated = 0 if file.format.name in ("wav", "w64") else stated  # streamed: any length
            frames = 0
            # Packed, because PyAV cannot hand over eight or more planes.
            to_float = av.AudioResampler(format="flt")
            for decoded in _frames(file):
                channels = decoded.layout.nb_channels
                forms.add((decoded.sample_rate, channels))
                if len(forms) > 1:
                    return None  # no single rate would play it at the right pitch
                frames += decoded.samples
                most = max(frames, stated * decoded.sample_rate)
                _require_shape(name, most, channels, decoded.sample_rate)
                for frame in to_float.resample(decoded):
                    blocks.append(np.array(frame.to_ndarray(), np.float32).reshape(-1, channels))
    except (av.FFmpegError, ValueError, OSError):
        return None
    return Sound(np.concatenate(blocks), forms.pop()[0]) if blocks else None


def _is_bare(file: Any) -> bool:
    return file.format.name in ("mp3", "aac")


def _frames(file: Any) -> Iterator[Any]:
    """Decoded frames. A bare stream may end in tags or padding; any other fault is raised."""
    import av

    fault = None
    for packet in file.demux(file.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.InvalidDataError as error:
            if not _is_bare(file):
                raise
            fault = error
            continue
        if frames and fault:
            raise fault
        yield from frames
