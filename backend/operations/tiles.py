"""One place in a comparison: a clip of the study or a file, decoded and described."""

from pathlib import Path
from typing import NamedTuple

from backend.audio.decode import decode_file
from backend.audio.packing import unpack
from backend.audio.shelf import Heard, Shelf
from backend.audio.sound import Sound
from backend.generation import guess
from backend.operations.job import explain
from workbench.errors import EarmarkError
from workbench.store import audio, clips, families, recaptions, stops, systems
from workbench.store.files import beside
from workbench.store.notes import Side
from workbench.store.study import Study

NOT_MADE, WAITING = "Not made yet.", "Waiting to be generated."

_LONGEST_FILE_MINUTES = 10
_STUDY_PARTS = ("", "-wal", "-shm", "-journal", "-audio")


class Pin(NamedTuple):
    """What stays beside every family: a clip, a file, or the clip to come of a scratch prompt."""

    title: str
    side: Side | None = None
    scratch: stops.Stop | None = None


class Tile(NamedTuple):
    title: str
    text: str = ""
    absence: str = ""  # why there is nothing to hear
    truth: str = ""  # which events are absent or faint
    prompt_id: int | None = None
    reference: int | None = None  # the place of the tile that it is an edit of
    pin: Pin | None = None
    side: Side | None = None
    heard: Heard | None = None
    system: systems.System | None = None  # None for a recording or a file
    maker: str = ""  # system and seed
    detail: str = ""
    explanation: str = ""


def signed(number: float, digits: int = 0, sign: str = "") -> str:
    return f"{round(number, digits) + 0:{sign},.{digits}f}".replace("-", "−")


class Filler:
    """Puts sound into tiles."""

    def __init__(self, study: Study, shelf: Shelf) -> None:
        self._study, self._shelf = study, shelf
        self.systems = {system.id: system for system in systems.every(study)}

    def with_clip(self, tile: Tile, clip: clips.Clip | stops.Take | None, system_id: int) -> Tile:
        if clip is None:
            return tile._replace(absence=NOT_MADE)
        system, audio_id = self.systems[system_id], clip.audio_id
        seed = "" if clip.seed is None else f", {clips.seed_title(clip.seed)}"
        tile = tile._replace(
            system=None if system.nature == systems.RECORDING else system, maker=system.title + seed
        )
        if audio_id is None:
            return tile._replace(absence=f"Failed: {clip.error}" if clip.error else WAITING)
        tile = tile._replace(side=Side(clip.id))
        try:
            heard = self._shelf.get(audio_id, lambda: unpack(audio.get(self._study, audio_id)))
        except EarmarkError as error:
            return tile._replace(absence=str(error))
        tile = _described(tile, heard)
        captions = recaptions.of_clip(self._study, clip.id).items()
        lines = [tile.explanation, *(f"{captioner} hears: {text}" for captioner, text in captions)]
        tile = tile._replace(explanation="\n".join(lines))
        if system.nature != systems.CONTROL or system.remedy_of or clip.known:
            return tile
        if denied := guess.absent(clip.scene):
            return tile._replace(
                truth=f"Left out on a guess: {'; '.join(denied)}.",
                explanation=f"{tile.explanation}\nA typed prompt has no stored truth, so the "
                "control goes by its wording. An unknown sound becomes a texture.",
            )
        return tile._replace(
            detail=f"{tile.detail} · stand-in",
            explanation=f"{tile.explanation}\nThe control does not know one of these sounds, "
            "and plays a texture for it.",
        )

    def of_clip(self, clip_id: int, title: str) -> Tile:
        """A clip from outside the grid, so it says where it is from."""
        take = stops.take(self._study, clip_id)
        if take is None:
            return Tile(title, absence="This clip is no longer in the study.")
        tile = self.with_clip(Tile(title, take.text), take, take.system_id)
        return tile._replace(truth="\n".join(filter(None, [tile.maker, tile.truth])))

    def of_pin(self, pin: Pin) -> Tile:
        if pin.scratch:
            tile = self._of_scratch(pin.scratch, pin.title)
        elif pin.side and pin.side.clip_id:
            tile = self.of_clip(pin.side.clip_id, pin.title)
        else:
            assert pin.side and pin.side.file
            tile = self._of_file(Path(pin.side.file), pin.title)
        return tile._replace(pin=pin)

    def _of_scratch(self, stop: stops.Stop, title: str) -> Tile:
        for _, system_id, clip in clips.of_family(self._study, stop.family_id):
            if (self.systems[system_id].label, clip.seed) == (stop.system, stop.seed):
                tile = self.of_clip(clip.id, title)
                advice = " Or press S for another system, and send it again." if clip.error else ""
                return tile._replace(absence=tile.absence + advice)
        return Tile(title, families.get(self._study, stop.family_id).text, WAITING)

    def _of_file(self, path: Path, title: str) -> Tile:
        tile = Tile(title, path.name, side=Side(file=str(path)))
        # Closing a file drops this process's locks on it, those of SQLite included.
        if {path, path.parent} & {beside(self._study.path, ending) for ending in _STUDY_PARTS}:
            return tile._replace(absence=f"{path.name} is part of this study, and is not audio.")
        try:
            stat = path.stat()
            heard = self._shelf.get((path, stat.st_mtime_ns, stat.st_size), lambda: _short(path))
        except (EarmarkError, OSError) as error:
            return tile._replace(absence=explain(error))
        return _described(tile, heard)


def _short(path: Path) -> Sound:
    sound = decode_file(path)
    if sound.seconds > _LONGEST_FILE_MINUTES * 60:
        raise EarmarkError(
            f"{path.name} is longer than {_LONGEST_FILE_MINUTES} minutes. Cut out the part to hear."
        )
    return sound


def _described(tile: Tile, heard: Heard) -> Tile:
    sound = heard.sound
    return tile._replace(
        heard=heard,
        detail="silent" if heard.level_db < audio.SILENCE_DB else f"{signed(heard.level_db)} dBFS",
        explanation=f"RMS level. {sound.seconds:.2f} s, {sound.rate:,} Hz, {sound.channels} ch, "
        f"peak {heard.peak:.2f}.",
    )
