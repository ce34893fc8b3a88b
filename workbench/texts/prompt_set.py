"""The prompt set, split by cluster as the training pairs are, with no text on both sides."""

from array import array
from collections.abc import Iterator
from typing import Any

import numpy as np

from workbench.store import families, tallies
from workbench.store.exports import EXPORTS
from workbench.store.study import Study
from workbench.texts import wording
from workbench.texts.pairs import TEST, TRAIN, cluster_side

_EXPORT = EXPORTS["prompts"]
_TEXT, _KIND, _FAMILY = map(_EXPORT.columns.index, ("text", "kind", "family"))
COLUMNS = [*_EXPORT.columns, "cluster"]


class Split:
    """Two captions can share a wording. It stays with a caption of that text, or else in train."""

    def __init__(self, study: Study) -> None:
        self._study, clusters = study, families.clusters(study)
        self._clusters = {key: clusters[id_] for id_, key in tallies.family_keys(study)}
        seen = {side: array("q") for side in (TRAIN, TEST)}  # eight bytes a prompt
        captions: dict[int, str] = {}
        for side, text, row in self._sided():
            seen[side].append(text)
            if row[_KIND] == "positive":
                captions.setdefault(text, side)
        self.total = sum(map(len, seen.values()))
        contested = np.intersect1d(seen[TRAIN], seen[TEST]).tolist()
        self._owners = {text: captions.get(text, TRAIN) for text in contested}

    def _sided(self) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
        family, side, cluster = None, TRAIN, ""
        for row in _EXPORT.rows(self._study):
            if row[_FAMILY] != family:
                family, cluster = row[_FAMILY], self._clusters[row[_FAMILY]]
                side = cluster_side(cluster)
            yield side, hash(wording.plain(row[_TEXT])), (*row, cluster)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """The split, and then `COLUMNS`."""
        for side, text, row in self._sided():
            if self._owners.get(text, side) == side:
                yield side, *row
