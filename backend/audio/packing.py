"""Sound to stored bytes and back, at its true level."""

import hashlib
import io
import math
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from backend.audio.decode import decode_bytes, read_file
from backend.audio.sound import Sound
from workbench.store.audio import AudioFacts, PackedAudio

FLOOR_DB = -120.0

_STEPS = 2**23  # 24 bits
_FLAC_CHANNELS, _FLAC_RATE = 8, 384_000


def level_db(samples: NDArray[np.float32]) -> float:
    """RMS level in dBFS, floored at -120."""
    power = float(np.mean(np.square(samples, dtype=np.float64)))
    return max(FLOOR_DB, 10 * math.log10(power)) if power > 0 else FLOOR_DB


def digest(sound: Sound) -> str:
    """SHA-256 of the samples as interleaved little-endian float32."""
    return hashlib.sha256(np.ascontiguousarray(sound.samples, dtype="<f4").data).hexdigest()


def _facts(sound: Sound, scale: float) -> AudioFacts:
    shape = sound.rate, sound.channels, sound.frames
    return AudioFacts(digest(sound), *shape, sound.peak, level_db(sound.mono()), scale)


def pack_generated(sound: Sound) -> PackedAudio:
    """24-bit FLAC. Peaks above 1 are scaled by a power of two, which undoes exactly."""
    stream = io.BytesIO()
    if sound.channels > _FLAC_CHANNELS or sound.rate > _FLAC_RATE:
        soundfile.write(stream, sound.samples, sound.rate, "FLOAT", format="WAV")
        return PackedAudio(_facts(sound, 1.0), stream.getvalue())
    scale = 1.0
    while round(sound.peak / scale * _STEPS) >= _STEPS:
        scale *= 2
    steps = np.rint(sound.samples.astype(np.float64) * (_STEPS / scale)).astype(np.int32)
    soundfile.write(stream, steps << 8, sound.rate, "PCM_24", format="FLAC")
    stored = Sound((steps * (scale / _STEPS)).astype(np.float32), sound.rate)
    return PackedAudio(_facts(stored, scale), stream.getvalue())


def pack_file(data: bytes, name: str) -> PackedAudio:
    """An imported file keeps its bytes."""
    return PackedAudio(_facts(decode_bytes(data, name), 1.0), data)


def pack_path(file: Path, name: str) -> PackedAudio:
    return pack_file(read_file(file, name), name)


def unpack(packed: PackedAudio) -> Sound:
    sound = decode_bytes(packed.data, "A stored clip")
    if packed.facts.scale == 1:
        return sound
    return Sound(sound.samples * np.float32(packed.facts.scale), sound.rate)


def is_intact(packed: PackedAudio) -> bool:
    """Whether it still decodes to the samples that were stored. Raises if it does not decode."""
    return digest(unpack(packed)) == packed.facts.sha256
