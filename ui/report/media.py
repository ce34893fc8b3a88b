"""The sounds and spectrograms of the report's example grids."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
from matplotlib import image

from backend.audio import picture
from backend.audio.packing import unpack
from backend.audio.sound import Sound
from workbench.errors import EarmarkError
from workbench.results.examples import Grid, Tile
from workbench.store import audio
from workbench.store.study import Study

FOLDER = "examples"
LONGEST_SECONDS = 30

_RATES = 8_000, 48_000  # every browser plays these
_COLUMNS = 240


class Shown(NamedTuple):
    title: str
    text: str
    stem: str | None  # of its .flac and .png
    remark: str


def _write(sound: Sound, stem: Path) -> None:
    samples = sound.samples if sound.channels <= 2 else sound.mono()[:, None]
    rate = int(np.clip(sound.rate, *_RATES))
    if rate != sound.rate:
        samples = soxr.resample(samples, sound.rate, rate)
    soundfile.write(stem.with_suffix(".flac"), np.clip(samples, -1, 1), rate, "PCM_16")
    drawn = picture.of(sound, columns=_COLUMNS)
    image.imsave(stem.with_suffix(".png"), drawn.decibels, *picture.RANGE_DB, "magma")


def _show(study: Study, tile: Tile, folder: Path) -> Shown:
    assert tile.clip.audio_id is not None
    try:
        packed = audio.get(study, tile.clip.audio_id)
        sound = unpack(packed)
    except EarmarkError as error:
        return Shown(tile.title, tile.text, None, str(error))
    remarks = {
        "Silent.": packed.facts.level_db < audio.SILENCE_DB,
        f"The first {LONGEST_SECONDS} s.": sound.seconds > LONGEST_SECONDS,
        f"Turned down by {20 * np.log10(max(sound.peak, 1)):.1f} dB to fit.": sound.peak > 1.01,
    }
    samples = sound.samples[: LONGEST_SECONDS * sound.rate] / np.float32(max(sound.peak, 1))
    stem = f"{FOLDER}/{tile.clip.audio_id}"
    _write(Sound(samples, sound.rate), folder / stem)
    return Shown(tile.title, tile.text, stem, " ".join(r for r, holds in remarks.items() if holds))


def write_grid(study: Study, grid: Grid, folder: Path) -> dict[str, list[Shown]]:
    """One clip is in memory at a time."""
    return {name: [_show(study, tile, folder) for tile in row] for name, row in grid.rows.items()}
