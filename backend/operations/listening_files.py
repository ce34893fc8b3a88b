"""Saving what Listen shows and plays."""

import io
import re
from collections.abc import Callable
from pathlib import Path

import soundfile

from backend.audio.sound import Sound
from backend.operations.job import Job, Outcome, Progress
from workbench.store.files import draft_of, publish


def file_stem(*parts: str) -> str:
    """A name that every file system takes."""
    return "-".join(re.findall(r"[^\W_]+", " ".join(parts).lower()))[:60].strip("-") or "clip"


def save_bytes(target: Path, make: Callable[[], bytes]) -> Job:
    """Whole or not at all."""
    yield Progress(f"Writing {target.name}")
    with draft_of(target) as draft:
        draft.write_bytes(make())
        publish(draft, target)
    return Outcome(f"Saved {target}.")


def wav(sound: Sound) -> bytes:
    """32-bit float, which keeps every sample exactly, peaks above 1 included."""
    stream = io.BytesIO()
    soundfile.write(stream, sound.samples, sound.rate, "FLOAT", format="WAV")
    return stream.getvalue()
