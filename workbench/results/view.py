"""A study seen through a filter: what every table is built from."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from workbench.campaigns.ledger import rejected_prompts
from workbench.prompts.model import KIND_TITLES
from workbench.results.filter import Filter
from workbench.results.table import Row
from workbench.store import families, placed, rejections, systems
from workbench.store.placed import PlacedPrompt, Progress
from workbench.store.study import Study
from workbench.store.systems import System

T = TypeVar("T")


class Cohort(NamedTuple):
    field: str
    system_ids: frozenset[int]
    shared: int
    unshared: list[int]


def _field(prompt: PlacedPrompt) -> str:
    """A system that was given only groups must not cost the others their captions."""
    return (
        "groups" if prompt.kind in KIND_TITLES else "free" if prompt.kind == "free" else "captions"
    )


class View:
    def __init__(self, study: Study, chosen: Filter | None = None) -> None:
        self.study, self.filter = study, chosen or Filter()
        self._kept: dict[Callable[[View], Any], Any] = {}

    def read(self) -> None:
        """Read now what is otherwise read when first needed, so that it all agrees."""
        for label in self.filter.systems:
            systems.named(self.study, label)
        _ = self.clusters, self.prompts, self.progress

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
        """The prompts that are left out because of their ratings."""
        asked = rejected_prompts(self.study) if self.filter.without_rejected else set()
        return rejections.kept_out(self.study) | asked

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
    def progress(self) -> list[Progress]:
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
    def cohorts(self) -> list[Cohort]:
        """Systems that are linked by common prompts, field by field."""
        made: dict[tuple[str, frozenset[int]], list[PlacedPrompt]] = defaultdict(list)
        for prompt_id, makers in self.makers.items():
            made[_field(self.placed[prompt_id]), makers].append(self.placed[prompt_id])
        linked: list[tuple[str, frozenset[int]]] = []
        for field, makers in made:
            met = [each for each in linked if each[0] == field and each[1] & makers]
            linked = [each for each in linked if each not in met]
            linked.append((field, makers.union(*(others for _, others in met))))
        cohorts = []
        for field, members in linked:
            lone = [p for (f, by), ps in made.items() if f == field and by < members for p in ps]
            # Every pair of a caption holds its positive, and a group is compared whole.
            broken = {p.family_id for p in lone if p.kind not in ("negation", "omission")}
            common = made.get((field, members), [])
            shared = sum(p.family_id not in broken for p in common)
            unshared = [p.id for p in lone] + [p.id for p in common if p.family_id in broken]
            cohorts.append(Cohort(field, members, shared, unshared))
        return cohorts

    @cached_property
    def unshared(self) -> set[int]:
        """Prompts that only some of a cohort have made, where all of it has made others."""
        return {id_ for cohort in self.cohorts if cohort.shared for id_ in cohort.unshared}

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
