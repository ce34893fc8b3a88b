"""A study seen through a filter: what every table is built from."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from workbench.prompts.model import KIND_TITLES
from workbench.results.table import Row
from workbench.store import families, placed, systems
from workbench.store.placed import PlacedPrompt
from workbench.store.study import Study
from workbench.store.systems import System

T = TypeVar("T")


@dataclass(frozen=True)
class Filter:
    """An empty field keeps everything."""

    systems: tuple[str, ...] = ()  # labels
    type: str | None = None  # of negations
    scope: str | None = None  # of negations and omissions
    event_count: int | None = None  # of captions
    shared_only: bool = True
    without_rejected: bool = False  # leave out prompts that most of their raters found invalid


def _field(prompt: PlacedPrompt) -> str:
    """Systems share prompts within a field, so that a music model takes no caption from another."""
    return (
        "groups" if prompt.kind in KIND_TITLES else "free" if prompt.kind == "free" else "captions"
    )


class View:
    def __init__(self, study: Study, chosen: Filter | None = None) -> None:
        self.study, self.filter = study, chosen or Filter()
        self._kept: dict[Callable[[View], Any], Any] = {}

    def once(self, work: Callable[["View"], T]) -> T:
        """`work(view)`, worked out once for all the tables that need it."""
        if work not in self._kept:
            self._kept[work] = work(self)
        return self._kept[work]

    @cached_property
    def systems(self) -> list[System]:
        """The chosen generators, without the original recordings."""
        chosen = self.filter.systems
        return [s for s in systems.generators(self.study) if not chosen or s.label in chosen]

    @cached_property
    def clusters(self) -> dict[int, str]:
        """Each family's cluster."""
        return families.clusters(self.study)

    @cached_property
    def rejected(self) -> set[int]:
        return set()

    def admits(
        self, kind: str, type_: str | None, scope: str | None, event_count: int | None
    ) -> bool:
        """Whether a prompt's labels pass. A filter leaves alone what has no such label."""
        chosen, of_caption = self.filter, kind in ("positive", "negation", "omission")
        return (
            (kind != "negation" or chosen.type in (None, type_))
            and (kind not in ("negation", "omission") or chosen.scope in (None, scope))
            and (not of_caption or chosen.event_count in (None, event_count))
        )

    @cached_property
    def placed(self) -> dict[int, PlacedPrompt]:
        """Every prompt that a system was given, whatever the filter."""
        return {prompt.id: prompt for prompt in placed.prompts(self.study)}

    @cached_property
    def admitted(self) -> dict[int, PlacedPrompt]:
        """Those that pass the filter, shared or not."""
        return {
            p.id: p
            for p in self.placed.values()
            if self.admits(p.kind, p.type, p.scope, p.event_count) and p.id not in self.rejected
        }

    @cached_property
    def progress(self) -> list[placed.Progress]:
        chosen = {system.id for system in self.systems}
        every = placed.progress(self.study)
        return [p for p in every if p.system_id in chosen and p.prompt_id in self.placed]

    @cached_property
    def makers(self) -> dict[int, frozenset[int]]:
        """The chosen systems that have made a clip of each prompt."""
        makers: dict[int, frozenset[int]] = defaultdict(frozenset)
        alike: dict[frozenset[int], frozenset[int]] = {}
        for each in self.progress:
            if each.made:
                more = makers[each.prompt_id] | {each.system_id}
                makers[each.prompt_id] = alike.setdefault(more, more)
        return dict(makers)

    @cached_property
    def unshared(self) -> set[int]:
        """Prompts that only some of the systems have made, in fields where they share others."""
        made = [(self.placed[prompt_id], makers) for prompt_id, makers in self.makers.items()]
        rivals: dict[str, frozenset[int]] = defaultdict(frozenset)
        for prompt, makers in made:
            rivals[_field(prompt)] |= makers
        lone = [prompt for prompt, makers in made if makers != rivals[_field(prompt)]]
        # Every pair of a caption holds its positive, and a group is compared whole.
        broken = {p.family_id for p in lone if p.kind not in ("negation", "omission")}
        unshared = {p.id for p in lone} | {p.id for p, _ in made if p.family_id in broken}
        sharing = {_field(p) for p, _ in made if p.id not in unshared}
        return {prompt_id for prompt_id in unshared if _field(self.placed[prompt_id]) in sharing}

    @cached_property
    def prompts(self) -> dict[int, PlacedPrompt]:
        """The prompts that figures about systems are worked out from."""
        if not self.filter.shared_only or not self.unshared:
            return self.admitted
        return {id_: p for id_, p in self.admitted.items() if id_ not in self.unshared}

    def keeps(self, prompt_id: int) -> bool:
        return prompt_id in self.prompts


def system_cells(system: System) -> Row:
    """How every row about a system begins. Show `system_title`, which marks a control."""
    return {"system": system.label, "system_title": system.title, "nature": system.nature}
