"""A study seen through a filter: what every table is built from."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.campaigns.ledger import rejected_prompts
from workbench.prompts.model import KIND_TITLES
from workbench.results.filter import Filter
from workbench.results.prompt_index import Mask, Prompts, read_progress, read_prompts
from workbench.results.table import Row
from workbench.results.values import Ids
from workbench.store import families, rejections, systems
from workbench.store.study import Study
from workbench.store.systems import System

T = TypeVar("T")

# A system that was given only groups must not cost the others their captions.
_FIELDS = {
    "captions": ("positive", "negation", "omission"),
    "perturbation groups": tuple(KIND_TITLES),
    "free prompts": ("free",),
}


class Cohort(NamedTuple):
    """Systems that are linked by common prompts of one field."""

    field: str
    system_ids: frozenset[int]
    shared: int
    unshared: Prompts


def _linked(made: dict[int, Mask]) -> list[frozenset[int]]:
    linked: list[frozenset[int]] = []
    for system_id, own in made.items():
        met = [each for each in linked if any((own & made[other]).any() for other in each)]
        if own.any():
            linked = [each for each in linked if each not in met]
            linked.append(frozenset([system_id]).union(*met))
    return linked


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
    def cluster_numbers(self) -> Ids:
        """The same by family id, numbered in the order of the clusters' names."""
        numbers = {name: n for n, name in enumerate(sorted(set(self.clusters.values())))}
        found = np.zeros(max(self.clusters, default=0) + 1, int)
        found[list(self.clusters)] = [numbers[name] for name in self.clusters.values()]
        return found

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
    def placed(self) -> Prompts:
        """Every prompt that a system was given, whatever the filter."""
        return read_prompts(self.study)

    @cached_property
    def admitted(self) -> Prompts:
        """Those that pass the filter, shared or not."""
        passing = self.placed.labelled(
            lambda p: self.admits(p.kind, p.type, p.scope, p.event_count)
        )
        return passing.without(self.rejected)

    @cached_property
    def progress(self) -> dict[int, NDArray[Any]]:
        """How many clips of each prompt each chosen system has made, failed or waiting."""
        return read_progress(self.study, self.placed, [system.id for system in self.systems])

    @cached_property
    def cohorts(self) -> list[Cohort]:
        cohorts = []
        for field, kinds in _FIELDS.items():
            own = self.placed.of_kind(*kinds)
            made = {id_: own.held & (each["made"] > 0) for id_, each in self.progress.items()}
            for members in _linked(made):
                some = own.only(np.any([made[each] for each in members], axis=0))
                common = np.all([made[each] for each in members], axis=0)
                # Every pair of a caption holds its positive, and a group is compared whole.
                whole = some.only(~common).labelled(
                    lambda p: p.kind not in ("negation", "omission")
                )
                shared = common & ~own.of_families(whole.families()).held
                cohorts.append(Cohort(field, members, int(shared.sum()), some.only(~shared)))
        return cohorts

    @cached_property
    def prompts(self) -> Prompts:
        """The prompts that figures about systems are worked out from."""
        kept = self.admitted
        for cohort in self.cohorts if self.filter.shared_only else ():
            if cohort.shared:
                kept = kept.only(~cohort.unshared.held)
        return kept

    @cached_property
    def made(self) -> Prompts:
        """Those of them that some chosen system has a clip of."""
        return self.prompts.only(np.any([each["made"] for each in self.progress.values()], axis=0))

    def keeps(self, prompt_id: int) -> bool:
        return prompt_id in self.prompts


def system_cells(system: System) -> Row:
    """How every row about a system begins. Show `system_title`, which marks a control."""
    return {"system": system.label, "system_title": system.title, "nature": system.nature}
