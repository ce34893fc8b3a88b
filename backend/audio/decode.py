"""Decode audio files at their true level, with their own rate and channels."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from backend.audio.sound import Sound
from workbench.errors import EarmarkError

_BLOCK = 1 << 18  # frames


def decode_file(path: Path) -> Sound:
    path = Path(path)
    try:
        if path.is_dir():
            raise EarmarkError(f"{path} is a folder. Choose an audio file inside it.")
        data = path.read_bytes()
    except FileNotFoundError:
        raise EarmarkError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise EarmarkError(
            f"{path} cannot be read: {error.strerror}. Check its permissions."
        ) from error
    return decode_bytes(data, str(path))


def decode_bytes(data: bytes, name: str = "") -> Sound:
    """Decode a whole file. Its content decides the format; `name` is only for messages."""
    name = name or "The audio"
    if not data:
        raise EarmarkError(f"{name} is empty. Copy or export it again.")
    sound = _with_soundfile(data)
    if sound is None or not sound.frames:
        sound = _with_av(data) or sound
    if sound is None:
        raise EarmarkError(
            f"{name} is damaged, or is not audio. Export it again as WAV, FLAC, Ogg, MP3 or M4A."
        )
    if not sound.frames:
        raise EarmarkError(f"{name} is empty: it holds no samples. Copy or export it again.")
    if not np.isfinite(sound.samples).all():
        raise EarmarkError(
            f"{name} holds samples that are not numbers (NaN or infinity). Make it again."
        )
    return sound


def _with_soundfile(data: bytes) -> Sound | None:
    import soundfile

    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            # libsndfile stops early in an MP3 whose length it can only estimate.
            if file.format == "MP3":
                return None
            # In blocks, because a streamed file's header can claim any length.
            blocks = [file.read(_BLOCK, dtype="float32", always_2d=True)]
            while len(blocks[-1]) == _BLOCK:
                blocks.append(file.read(_BLOCK, dtype="float32", always_2d=True))
            return Sound(np.concatenate(blocks), int(file.samplerate))
    except soundfile.SoundFileError:
        return None


def _with_av(data: bytes) -> Sound | None:
    import av

    blocks: list[NDArray[np.float32]] = []
    forms: set[tuple[int, int]] = set()
    try:
        # A playlist is not audio, so nothing that the data names may be opened.
        options = {"protocol_whitelist": "none"}
        with av.open(io.BytesIO(data), "r", options=options, metadata_errors="ignore") as file:
            if not file.streams.audio:
                return None
            # Packed, because PyAV cannot hand over eight or more planes.
            to_float = av.AudioResampler(format="flt")
            for decoded in _frames(file):
                channels = decoded.layout.nb_channels
                forms.add((decoded.sample_rate, channels))
                if len(forms) > 1:
                    return None  # no single rate would play it at the right pitch
                for frame in to_float.resample(decoded):
                    blocks.append(np.array(frame.to_ndarray(), np.float32).reshape(-1, channels))
    except (av.FFmpegError, ValueError, OSError):
        return None
    return Sound(np.concatenate(blocks), forms.pop()[0]) if blocks else None


def _frames(file: Any) -> Iterator[Any]:
    """Decoded frames. A bare stream may end in tags or padding; any other fault is raised."""
    import av

    fault = None
    for packet in file.demux(file.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.InvalidDataError as error:
            if file.format.name not in ("mp3", "aac"):
                raise
            fault = error
            continue
        if frames and fault:
            raise fault
        yield from frames
