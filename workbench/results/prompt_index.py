"""Sets of prompts and each system's progress with them, as arrays by prompt id."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.results.values import Ids
from workbench.store import placed
from workbench.store.placed import PlacedPrompt
from workbench.store.study import Study

CHUNK = 50_000
PROGRESS = np.dtype([("made", "i2"), ("failed", "i2"), ("waiting", "i2")])  # in clips

Mask = NDArray[np.bool_]


class Labels(NamedTuple):
    kind: str
    type: str | None
    scope: str | None
    event_count: int | None
    writer: str


@dataclass(frozen=True, eq=False)
class Prompts(Mapping[int, PlacedPrompt]):
    """A subset shares all but `held` with the whole, so it costs one byte a prompt."""

    labels: list[Labels]
    label_of: Ids
    family_of: Ids
    held: Mask

    def __getitem__(self, id_: int) -> PlacedPrompt:
        if id_ not in self:
            raise KeyError(id_)
        return PlacedPrompt(id_, self.family_of.item(id_), *self.labels[self.label_of.item(id_)])

    def __contains__(self, id_: object) -> bool:
        return isinstance(id_, int) and 0 <= id_ < len(self.held) and self.held.item(id_)

    def __iter__(self) -> Iterator[int]:
        return map(int, self.ids())

    def __len__(self) -> int:
        return int(np.count_nonzero(self.held))

    def ids(self) -> Ids:
        return np.flatnonzero(self.held)

    def holds(self, ids: Ids) -> Mask:
        return (ids < len(self.held)) & self.held.take(ids, mode="clip")

    def families(self) -> Ids:
        return np.unique(self.family_of[self.held])

    def labels_held(self) -> list[Labels]:
        return [self.labels[each] for each in np.unique(self.label_of[self.held])]

    def only(self, kept: Mask) -> "Prompts":
        return replace(self, held=self.held & kept)

    def without(self, ids: Iterable[int]) -> "Prompts":
        held = self.held.copy()
        held[[id_ for id_ in ids if id_ in self]] = False
        return replace(self, held=held)

    def labelled(self, test: Callable[[Labels], bool]) -> "Prompts":
        passing = [place for place, labels in enumerate(self.labels) if test(labels)]
        return self.only(np.isin(self.label_of, passing))

    def of_kind(self, *kinds: str) -> "Prompts":
        return self.labelled(lambda labels: labels.kind in kinds)

    def of_families(self, family_ids: Iterable[int] | Ids) -> "Prompts":
        return self.only(np.isin(self.family_of, list(family_ids)))


def chunks(rows: Iterator[tuple[Any, ...]], kind: np.dtype[Any]) -> Iterator[NDArray[Any]]:
    while len(chunk := np.fromiter(islice(rows, CHUNK), kind)):
        yield chunk


def read_prompts(study: Study) -> Prompts:
    """Every prompt that a system was given."""
    numbers: dict[tuple[Any, ...], int] = {}
    with study.snapshot():
        size = placed.last_prompt_id(study) + 1
        label_of, family_of = np.zeros(size, "i4"), np.zeros(size, "i4")
        held = np.zeros(size, bool)
        rows = ((*p[:2], numbers.setdefault(p[2:], len(numbers))) for p in placed.prompts(study))
        for chunk in chunks(rows, np.dtype(("i4", 3))):
            ids = chunk[:, 0]
            family_of[ids], label_of[ids], held[ids] = chunk[:, 1], chunk[:, 2], True
    return Prompts([Labels(*each) for each in numbers], label_of, family_of, held)


def read_progress(study: Study, among: Prompts, system_ids: list[int]) -> dict[int, NDArray[Any]]:
    """Each system's `PROGRESS` with each prompt."""
    found = {system_id: np.zeros(len(among.held), PROGRESS) for system_id in system_ids}
    kind = np.dtype([("prompt", "i4"), ("system", "i4"), *PROGRESS.descr])
    for chunk in chunks(placed.progress(study), kind):
        for system_id, progress in found.items():
            own = chunk[(chunk["system"] == system_id) & among.holds(chunk["prompt"])]
            progress[own["prompt"]] = own[["made", "failed", "waiting"]]
    return found
