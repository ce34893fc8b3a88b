"""What Listen shows for one family, decoded and ready to draw."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from backend.audio import loudness, picture
from backend.audio.shelf import Shelf
from backend.operations.tiles import Filler, Pin, Tile
from workbench.prompts.model import ABSENT, FAINT, SCOPES, TYPES
from workbench.store import clips, families, measures, prompts, systems
from workbench.store.notes import Side
from workbench.store.prompts import StoredPrompt
from workbench.store.stops import Stop
from workbench.store.study import Study

Row = tuple[str | None, int]  # a scope, and which of each type's prompts of that scope

OMISSIONS = "omission"  # stands for a scope in a Row
FAMILY, SYSTEMS, SEEDS, PINNED = "family", "systems", "seeds", "pinned"

_NO_ORIGINAL = "No recording.\nFile › Import › Original recordings adds them."
_REMARKS = {
    "control-deaf": "A control, not a model: it sounds all that is mentioned, denied or not.",
    "control-aware": "A control, not a model: it sounds only what a prompt leaves present.",
}


class Selection(NamedTuple):
    system: str | None = None
    seed: int | None = None
    row: Row | None = None
    place: int | None = None  # of the prompt that is compared across systems or seeds
    view: str = FAMILY


class Request(NamedTuple):
    stop: Stop | None  # what it names comes before `wanted`
    wanted: Selection = Selection()
    pins: tuple[Pin, ...] = ()
    scale: str = picture.MEL
    levels: str = loudness.TRUE


class Comparison(NamedTuple):
    request: Request
    selection: Selection  # the nearest to what was asked for
    choices: dict[str, list[tuple[str, object]]]  # (title, value) for fields of the selection
    tiles: list[Tile]
    gains_db: list[float]  # by tile
    focus: tuple[int | None, int | None]  # the places of the stop's clips A and B
    remark: str = ""
    is_caption: bool = True

    @property
    def family_id(self) -> int | None:
        return self.request.stop.family_id if self.request.stop else None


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


def comparison(study: Study, request: Request, shelf: Shelf) -> Comparison:
    with study.snapshot():
        filler = Filler(study, shelf)
        found = Comparison(request, Selection(view=PINNED), {}, [], [], (None, None))
        if request.stop:
            found = _Family(study, filler, request.stop, request.wanted).comparison(found)
        found.tiles.extend(filler.of_pin(pin) for pin in request.pins)
    audible = list(dict.fromkeys(tile.heard for tile in found.tiles if tile.heard))
    for heard in audible:
        heard.picture(request.scale)
    levels = [
        loudness.Loudness(None, heard.peak) if request.levels == loudness.TRUE else heard.loudness()
        for heard in audible
    ]
    gains = dict(zip(audible, loudness.gains_db(levels, request.levels), strict=True))
    return found._replace(gains_db=[gains[t.heard] if t.heard else 0.0 for t in found.tiles])


class _Family:
    def __init__(self, study: Study, filler: Filler, stop: Stop, wanted: Selection) -> None:
        self._study, self._filler, self._stop = study, filler, stop
        self._family = families.get(study, stop.family_id)
        self._members = prompts.of_family(study, stop.family_id)
        self._rows = _rows(self._members)
        placed = clips.of_family(study, stop.family_id)
        self._clips = {(p.prompt_id, p.system_id, p.clip.seed): p.clip for p in placed}
        self._prompt_id = stop.prompt_id
        named = [place for place in placed if place.clip.id == stop.clip_b]
        label, seed = stop.system or wanted.system, wanted.seed if stop.seed is None else stop.seed
        if named:
            place = next((p for p in named if p.prompt_id == stop.prompt_id), named[0])
            self._prompt_id, seed = place.prompt_id, place.clip.seed
            label = filler.systems[place.system_id].label
        used = {place.system_id for place in placed}
        self._systems = [s for s in filler.systems.values() if s.id in used]
        self._system = next(
            (s for s in self._systems if s.label == label), next(iter(self._systems), None)
        )
        self._seeds = self._seeds_of(self._system)
        self._seed = seed if seed in self._seeds else next(iter(self._seeds), None)
        holding = (r for r, held in self._rows.items() for p in held.values() if self._is_named(p))
        row = next(holding, wanted.row)
        like = (each for each in self._rows if row and each[0] == row[0])
        self._row = row if row in self._rows else next(like, next(iter(self._rows), None))
        self._wanted = wanted._replace(view=FAMILY) if stop.prompt_id or stop.clip_b else wanted

    def _is_named(self, prompt: StoredPrompt) -> bool:
        return prompt.id == self._prompt_id

    def _seeds_of(self, system: systems.System | None) -> list[int]:
        seeds = {seed for _, s, seed in self._clips if system and s == system.id}
        return sorted((seed for seed in seeds if seed is not None), key=lambda s: (s < 0, abs(s)))

    def comparison(self, empty: Comparison) -> Comparison:
        is_caption, view = self._family.kind == families.CAPTION, self._wanted.view
        grid = self._of_caption() if is_caption else self._of_group()
        written = [place for place, tile in enumerate(grid) if tile.prompt_id]
        place = self._wanted.place if self._wanted.place in written else next(iter(written), None)
        choices: dict[str, list[tuple[str, object]]] = {
            "system": [(each.title, each.label) for each in self._systems],
            "seed": [(clips.seed_title(each).capitalize(), each) for each in self._seeds],
            "row": [(_row_title(each, self._rows), each) for each in self._rows],
            "place": [(grid[each].title, each) for each in written],
        }
        if view == PINNED:
            tiles, choices = [], {}
        elif view == FAMILY or place is None:
            tiles, choices["place"] = self._filled(grid), []
        elif view == SYSTEMS:
            tiles, choices["system"] = self._across_systems(grid[place]), []
        else:
            tiles, choices["seed"] = self._across_seeds(grid[place]), []
        label = self._system.label if self._system else None
        remark = _REMARKS.get((label or "").partition("[")[0], "") if choices.get("system") else ""
        return empty._replace(
            selection=Selection(label, self._seed, self._row, place, view),
            choices=choices,
            tiles=tiles,
            focus=self._focus(tiles, grid),
            remark=remark,
            is_caption=self._family.kind in (families.CAPTION, "free"),
        )

    def _focus(self, tiles: list[Tile], grid: list[Tile]) -> tuple[int | None, int | None]:
        """Adds the stop's clips to `tiles` if they are not there."""

        def place_of(clip_id: int | None, title: str) -> int | None:
            if clip_id is None:
                return None
            sides = [tile.side for tile in tiles]
            if Side(clip_id) not in sides:
                own = {prompt for (prompt, *_), clip in self._clips.items() if clip.id == clip_id}
                title = next((tile.title for tile in grid if tile.prompt_id in own), title)
                tiles.append(self._filler.of_clip(clip_id, title))
                return len(sides)
            return sides.index(Side(clip_id))

        a, b = place_of(self._stop.clip_a, "Compared with"), place_of(self._stop.clip_b, "Clip")
        named = (n for n, t in enumerate(tiles) if t.prompt_id and t.prompt_id == self._prompt_id)
        return a, next(named, None) if b is None else b

    def _of_caption(self) -> list[Tile]:
        positive = next((prompt for prompt in self._members if prompt.kind == "positive"), None)
        tiles = [Tile("Original", self._family.text), self._blank("Positive", positive, 0)]
        row = self._rows[self._row] if self._row else {}
        negated = any(prompt.kind == "negation" for prompt in row.values())
        for type_ in dict.fromkeys([*TYPES, *row]) if negated else row:
            tiles.append(self._blank((type_ or "unlabelled").capitalize(), row.get(type_), 1))
        return tiles

    def _of_group(self) -> list[Tile]:
        noun = "Step" if len(self._members) > 2 else "Prompt"
        return [
            self._blank(f"{noun} {n + 1}", prompt, n - 1 if n else None)
            for n, prompt in enumerate(self._members)
        ]

    def _blank(self, title: str, prompt: StoredPrompt | None, reference: int | None) -> Tile:
        if prompt is None:
            return Tile(title, absence="This caption has no such prompt.")
        states = list(zip(self._family.phrases, prompt.truth, strict=False))
        named = {s: [phrase for phrase, state in states if state == s] for s in (ABSENT, FAINT)}
        truth = " ".join(f"{s.capitalize()}: {'; '.join(e)}." for s, e in named.items() if e)
        truth = "" if prompt.scope == "full" else truth
        return Tile(title, prompt.text, truth=truth, prompt_id=prompt.id, reference=reference)

    def _with_clip(self, tile: Tile, system: systems.System | None, seed: int | None) -> Tile:
        system_id = system.id if system else 0
        clip = self._clips.get((tile.prompt_id or 0, system_id, seed))
        return self._filler.with_clip(tile, clip, system_id)

    def _original(self) -> Tile:
        clip = clips.original(self._study, self._family.id)
        if clip is None:
            return Tile("Original", self._family.text, _NO_ORIGINAL)
        return self._filler.of_clip(clip.id, "Original")._replace(truth="", maker="")

    def _filled(self, grid: list[Tile]) -> list[Tile]:
        system = self._system
        tiles = [self._with_clip(t, system, self._seed) if t.prompt_id else t for t in grid]
        if self._family.kind == families.CAPTION:
            tiles[0] = self._original()
        values = measures.of_family(self._study, self._family.id, system.id) if system else {}
        for place, tile in enumerate(tiles):
            other = None if tile.reference is None else tiles[tile.reference]
            if other and other.side and tile.side and tile.heard:
                distance = values.get(
                    (other.side.clip_id or 0, tile.side.clip_id or 0, "logmel_l1")
                )
                if distance is not None:
                    # A clip of another seed may be on show under the same title.
                    beside = self._stop.clip_a not in (None, other.side.clip_id)
                    same = ", same seed" * (beside and other.prompt_id is not None)
                    tiles[place] = tile._replace(
                        detail=f"{tile.detail} · L1 {distance:.1f} from {other.title}{same}",
                        explanation=f"{tile.explanation}\nL1 is the log-mel distance.",
                    )
        return tiles

    def _across_systems(self, blank: Tile) -> list[Tile]:
        tiles = [original] if (original := self._original()).side else []
        for system in self._systems:
            seeds = self._seeds_of(system)
            seed = self._seed if self._seed in seeds else seeds[0]
            tile = self._with_clip(blank._replace(title=system.title, reference=0), system, seed)
            if seed != self._seed and tile.heard:
                tile = tile._replace(detail=f"{tile.detail} · {clips.seed_title(seed)}")
            tiles.append(tile)
        return tiles

    def _across_seeds(self, blank: Tile) -> list[Tile]:
        return [
            self._with_clip(
                blank._replace(title=clips.seed_title(seed).capitalize(), reference=0),
                self._system,
                seed,
            )
            for seed in self._seeds
        ]
