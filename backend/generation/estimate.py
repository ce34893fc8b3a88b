"""What a run will take: its clips, and disk and time scaled from a trial batch."""

from pathlib import Path
from typing import NamedTuple

from backend.generation.crew import Report
from backend.generation.recipe import Recipe
from backend.models.systems import settings_of
from backend.operations.job import counted
from workbench.store import disk

_ROW_BYTES = 500  # of a clip's rows and indexes
_UNKNOWN_RATE = 48_000
_FEATURE_BYTES = 28_000  # of the spectral features of a second
_FLAC_BYTES = 2.4  # of a 24-bit sample of noisy sound


class Estimate(NamedTuple):
    clips: int
    size: float  # bytes
    room: int  # bytes that may still be written
    seconds: float | None = None  # None without a trial
    trial: int = 0  # how many clips it rests on
    dollars: float | None = None
    cached: float = 0  # bytes that measuring the clips adds

    @property
    def fits(self) -> bool:
        return self.size <= self.room

    def __str__(self) -> str:
        if not self.clips:
            return "No clips are missing."
        said = f"{counted(self.clips, 'clip')} to make: about {disk.spelled(self.size)} of disk"
        if self.seconds is not None:
            said += f" and {_spelled(self.seconds)}, from a trial of {self.trial:,}"
        if self.dollars is not None:
            said += f", for about US${self.dollars:,.2f}"
        if not self.fits:
            said += (
                f". Only {disk.spelled(max(0, self.room))} is free, so the run would stop "
                "early: take a sample, or free some space"
            )
        later = f" Measuring them will add about {disk.spelled(self.cached)}." * bool(self.cached)
        return f"{said}.{later}"


def clip_bytes(recipe: Recipe) -> float:
    """A guess at one stored clip, before any has been made."""
    entry = recipe.entry
    samples = settings_of(recipe.spec, entry)["seconds"] * (entry.rate or _UNKNOWN_RATE)
    return float(samples * (entry.channels or 1) * _FLAC_BYTES + _ROW_BYTES)


def guessed(path: Path, recipe: Recipe, clips: int) -> Estimate:
    dollars = clips * float(recipe.entry.options["price"]) if recipe.entry.paid else None
    cached = clips * settings_of(recipe.spec, recipe.entry)["seconds"] * _FEATURE_BYTES
    size = clips * clip_bytes(recipe)
    return Estimate(clips, size, disk.room(path), dollars=dollars, cached=cached)


def from_trial(guess: Estimate, trial: Report, lanes: int) -> Estimate | None:
    """None if the trial made nothing."""
    sizes = [len(result.audio.data) + _ROW_BYTES for result in trial.results if result.audio]
    if not sizes:
        return None
    scale = guess.clips / len(sizes)
    seconds = trial.seconds * max(1.0, scale / lanes)
    return guess._replace(size=sum(sizes) * scale, seconds=seconds, trial=len(sizes))


def _spelled(seconds: float) -> str:
    for unit, length, least in (("day", 86400, 2), ("hour", 3600, 1.5), ("minute", 60, 1.5)):
        if seconds >= least * length:
            count = seconds / length
            return f"{count:.1f} {unit}s" if count < 10 else f"{count:,.0f} {unit}s"
    return counted(max(1, round(seconds)), "second")
