"""What the listening grid shows for one family, decoded and ready to draw."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from backend.audio.packing import unpack
from backend.audio.picture import spectrogram
from backend.audio.sound import Sound
from workbench.errors import EarmarkError
from workbench.prompts.model import ABSENT, FAINT, SCOPES, TYPES
from workbench.store import audio, clips, families, measures, prompts, systems
from workbench.store.prompts import StoredPrompt
from workbench.store.study import Study

Row = tuple[str | None, int]  # a scope, and which of each type's prompts of that scope

OMISSIONS = "omission"  # stands for a scope in a Row

_NO_ORIGINAL = "No recording.\nFile › Import original recordings adds them."
_REMARKS = {
    "control-deaf": "A control, not a model: it sounds all that is mentioned, denied or not.",
    "control-aware": "A control, not a model: it sounds only what a prompt leaves present.",
}


class Selection(NamedTuple):
    system: str | None = None
    seed: int | None = None
    row: Row | None = None


class Heard(NamedTuple):
    sound: Sound
    picture: NDArray[np.float32]


class Tile(NamedTuple):
    title: str
    text: str = ""
    absence: str = ""  # why there is nothing to hear
    truth: str = ""  # which events are absent or faint
    audio_id: int | None = None
    heard: Heard | None = None
    detail: str = ""
    explanation: str = ""


class Comparison(NamedTuple):
    family_id: int
    selection: Selection  # the nearest to what was asked for
    systems: list[tuple[str, str]]  # each choice as (title, value)
    seeds: list[tuple[str, int]]
    rows: list[tuple[str, Row]]
    tiles: list[Tile]
    remark: str


def _rows(members: Sequence[StoredPrompt]) -> dict[Row, dict[str | None, StoredPrompt]]:
    rows: dict[Row, dict[str | None, StoredPrompt]] = {}
    negations = [prompt for prompt in members if prompt.kind == "negation"]
    for scope in dict.fromkeys([*SCOPES, *(prompt.scope for prompt in negations)]):
        for prompt in sorted(negations, key=lambda p: (p.variant, p.writer, p.truth)):
            if prompt.scope == scope:
                place = 0
                while prompt.type in rows.setdefault((scope, place), {}):
                    place += 1
                rows[scope, place][prompt.type] = prompt
    for number, prompt in enumerate(p for p in members if p.kind == "omission"):
        rows.setdefault((OMISSIONS, number // len(TYPES)), {})[f"omission {number + 1}"] = prompt
    return rows


def _row_title(row: Row, rows: Mapping[Row, object]) -> str:
    scope, place = row
    title = "Omissions" if scope == OMISSIONS else f"{(scope or 'unlabelled').capitalize()} scope"
    return f"{title}, set {place + 1}" if (scope, 1) in rows else title


def comparison(
    study: Study, family_id: int, wanted: Selection, before: Comparison | None = None
) -> Comparison:
    """Audio that `before` holds is not decoded again."""
    family, members = families.get(study, family_id), prompts.of_family(study, family_id)
    placed, rows = clips.of_family(study, family_id), _rows(members)
    used = {place.system_id for place in placed}
    present = [system for system in systems.generators(study) if system.id in used]
    system = next((s for s in present if s.label == wanted.system), next(iter(present), None))
    own = [place for place in placed if system and place.system_id == system.id]
    seeds = sorted({place.clip.seed for place in own if place.clip.seed is not None})
    seed = wanted.seed if wanted.seed in seeds else next(iter(seeds), None)
    row = wanted.row if wanted.row in rows else next(iter(rows), None)
    maker = _Tiles(study, family, before)
    maker.by_prompt = {place.prompt_id: place.clip for place in own if place.clip.seed == seed}
    maker.values = measures.of_family(study, family_id, system.id) if system else {}
    if family.kind == families.CAPTION:
        tiles = maker.of_caption(members, rows[row] if row else {})
    else:
        tiles = maker.of_group(members)
    return Comparison(
        family_id,
        Selection(system.label if system else None, seed, row),
        [(each.title, each.label) for each in present],
        [(f"Seed {each}", each) for each in seeds],
        [(_row_title(each, rows), each) for each in rows],
        tiles,
        _REMARKS.get(system.label.partition("[")[0], "") if system else "",
    )


class _Tiles:
    def __init__(self, study: Study, family: families.Family, before: Comparison | None) -> None:
        self._study, self._family = study, family
        self._decoded = {t.audio_id: t.heard for t in before.tiles if t.heard} if before else {}
        self.by_prompt: dict[int, clips.Clip] = {}
        self.values: dict[tuple[int, int, str], float] = {}

    def of_caption(
        self, members: Sequence[StoredPrompt], row: Mapping[str | None, StoredPrompt]
    ) -> list[Tile]:
        original = clips.original(self._study, self._family.id)
        positive = next((prompt for prompt in members if prompt.kind == "positive"), None)
        first = Tile("Original", self._family.text, _NO_ORIGINAL)
        tiles = [self._with_audio(first, original) if original else first]
        tiles.append(self._tile("Positive", positive))
        omissions = any(prompt.kind == "omission" for prompt in row.values())
        for type_ in row if omissions else dict.fromkeys([*TYPES, *row]):
            title = (type_ or "unlabelled").capitalize()
            tiles.append(self._tile(title, row.get(type_), positive, "Positive"))
        return tiles

    def of_group(self, members: Sequence[StoredPrompt]) -> list[Tile]:
        noun = "Step" if len(members) > 2 else "Prompt"
        return [
            self._tile(
                f"{noun} {n + 1}", prompt, members[n - 1] if n else None, f"{noun.lower()} {n}"
            )
            for n, prompt in enumerate(members)
        ]

    def _tile(
        self,
        title: str,
        prompt: StoredPrompt | None,
        reference: StoredPrompt | None = None,
        reference_name: str = "",
    ) -> Tile:
        if prompt is None:
            return Tile(title, absence="This caption has no such prompt.")
        states = list(zip(self._family.phrases, prompt.truth, strict=False))
        named = {s: [phrase for phrase, state in states if state == s] for s in (ABSENT, FAINT)}
        truth = " ".join(f"{s.capitalize()}: {'; '.join(e)}." for s, e in named.items() if e)
        tile = Tile(title, prompt.text, truth="" if prompt.scope == "full" else truth)
        clip = self.by_prompt.get(prompt.id)
        if clip is None or clip.audio_id is None:
            return tile._replace(
                absence=f"Failed: {clip.error}" if clip and clip.error else "Not made yet."
            )
        tile = self._with_audio(tile, clip)
        other = self.by_prompt.get(reference.id) if reference else None
        distance = other and self.values.get((other.id, clip.id, "logmel_l1"))
        if distance is None:
            return tile
        return tile._replace(
            detail=f"{tile.detail} · L1 {distance:.1f} from {reference_name}",
            explanation=f"{tile.explanation} L1 is the log-mel distance.",
        )

    def _with_audio(self, tile: Tile, clip: clips.Clip) -> Tile:
        assert clip.audio_id is not None
        try:
            packed = audio.get(self._study, clip.audio_id)
            if clip.audio_id not in self._decoded:
                sound = unpack(packed)
                self._decoded[clip.audio_id] = Heard(sound, spectrogram(sound))
        except EarmarkError as error:
            return tile._replace(absence=str(error))
        facts = packed.facts
        level = f"{facts.level_db:.0f} dBFS".replace("-", "−")
        explanation = f"RMS level. {facts.rate:,} Hz, {facts.channels} ch, peak {facts.peak:.2f}."
        if facts.peak > 1:
            level += ", played quieter"
        if clip.scene and clip.seed is not None and not clip.known:
            level += " · stand-in"
            explanation += (
                " The control does not know one of these sounds, and plays a texture for it."
            )
        return tile._replace(
            audio_id=clip.audio_id,
            heard=self._decoded[clip.audio_id],
            detail="silent" if facts.level_db < audio.SILENCE_DB else level,
            explanation=explanation,
        )
