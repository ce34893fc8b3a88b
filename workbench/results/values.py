"""Observations, summed by what they belong to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Ids = NDArray[Any]


class Values(NamedTuple):
    """A row of (sum, count) for each owner, such as a family. Owners are distinct and sorted."""

    owners: Ids
    sums: Array

    @classmethod
    def of(cls, owners: Ids, values: Array) -> "Values":
        return cls(*summed(owners, np.column_stack([values, np.ones(len(values))])))

    @classmethod
    def joined(cls, parts: Iterable["Values"]) -> "Values":
        found = list(parts) or [cls.of(np.zeros(0, int), np.zeros(0))]
        if len(found) == 1:
            return found[0]
        return cls(*summed(*(np.concatenate(each) for each in zip(*found, strict=True))))

    @property
    def means(self) -> Array:
        return self.sums[:, 0] / self.sums[:, 1]

    def at(self, owners: Ids) -> Array:
        """The rows of these sorted owners; zeros for one that has none."""
        rows = np.zeros((len(owners), 2))
        rows[np.isin(owners, self.owners)] = self.sums[np.isin(self.owners, owners)]
        return rows

    def by_cluster(self, clusters: Ids) -> Array:
        """`clusters` holds each owner's."""
        return summed(clusters[self.owners], self.sums)[1]


def summed(owners: Ids, rows: Array) -> tuple[Ids, Array]:
    """The distinct owners, and the sum of each one's rows."""
    names, places = np.unique(owners, return_inverse=True)
    return names, np.array([np.bincount(places, each, len(names)) for each in rows.T], float).T
