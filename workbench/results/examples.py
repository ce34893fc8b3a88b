"""The families that a report lets its reader hear."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.prompts.model import KIND_TITLES
from workbench.results.view import View
from workbench.store import clips, families, prompts
from workbench.store.clips import Clip
from workbench.store.prompts import StoredPrompt

_MOST_COLUMNS = 7


class Tile(NamedTuple):
    title: str
    clip: Clip
    text: str


class Grid(NamedTuple):
    title: str
    rows: dict[str, list[Tile]]  # by system


def _title(prompt: StoredPrompt) -> str:
    if prompt.kind == "negation":
        return ", ".join(
            filter(None, ["Negation", prompt.type, prompt.scope and f"{prompt.scope} scope"])
        )
    return f"Step {prompt.variant + 1}" if prompt.kind in KIND_TITLES else prompt.kind.capitalize()


def _shown(own: list[StoredPrompt]) -> list[StoredPrompt]:
    """The positive, one negation of each type, and the omission that goes with them."""
    if own[0].kind in (*KIND_TITLES, "free"):
        return own[:_MOST_COLUMNS]
    negations = sorted((p for p in own if p.kind == "negation"), key=lambda p: p.scope != "partial")
    by_type = {prompt.type: prompt for prompt in reversed(negations)}
    chosen = [prompt for prompt in negations if prompt in by_type.values()][: _MOST_COLUMNS - 3]
    omissions = [p for p in own if p.kind == "omission" and chosen and p.truth == chosen[0].truth]
    return [*(p for p in own if p.kind == "positive"), *chosen, *omissions[:1]]


def _grid(view: View, family: families.Family) -> Grid:
    shown = _shown([p for p in prompts.of_family(view.study, family.id) if p.id in view.made])
    made = [each for each in clips.of_family(view.study, family.id) if each.clip.audio_id]
    rows = {}
    if original := clips.original(view.study, family.id):
        rows["Original recording"] = [Tile("Original", original, family.text)]
    for system in view.systems:
        tiles = []
        for prompt in shown:
            takes = [p.clip for p in made if (p.prompt_id, p.system_id) == (prompt.id, system.id)]
            takes.sort(key=lambda clip: abs(clip.seed or 0))
            tiles += [
                Tile(f"{_title(prompt)} · {clips.seed_title(clip.seed or 0)}", clip, prompt.text)
                for clip in takes[: 1 if len(shown) > 1 else _MOST_COLUMNS - 3]
            ]
        if tiles:
            rows[system.title] = tiles
    kind = KIND_TITLES.get(family.kind)
    return Grid(f"{kind}: {family.text}" if kind else family.text, rows)


def grids(view: View, most: int) -> Iterator[Grid]:
    """The first of the shuffled order, so that nobody picked them; each kind takes its turn."""
    heard = set(view.made.labelled(lambda labels: labels.kind != "omission").families().tolist())
    kinds = {p.family_id: p.kind for p in view.made.of_kind(*KIND_TITLES, "free").values()}
    turns: dict[str | None, int] = {}
    order = []
    for family_id in clips.families_with_audio(view.study):
        if family_id in heard:
            kind = kinds.get(family_id)
            turns[kind] = turns.get(kind, 0) + (2 if kind else 1)  # captions get twice the turns
            order.append((turns[kind], family_id))
    order.sort(key=lambda each: each[0])
    chosen = families.get_many(view.study, [family_id for _, family_id in order[:most]])
    return (_grid(view, family) for family in sorted(chosen, key=lambda each: each.kind))
