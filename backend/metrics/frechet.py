"""Fréchet audio distance (Kilgour et al., 2019), between Gaussians fitted to sets of vectors."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from backend.metrics import blas

FEWEST = 2  # clips in a set

_DRAWS = 5

Vectors = NDArray[np.floating]


class Gaussian:
    """Fitted to rows that come a block at a time. Memory does not grow with their number."""

    def __init__(self) -> None:
        self.count, self.mean = 0, np.zeros(())
        self._root: Any = None

    def add(self, block: Vectors) -> Self:
        size, centre = len(block), block.mean(axis=0, dtype=np.float64)
        rows = block - centre
        if self.count:
            between = np.sqrt(self.count * size / (self.count + size)) * (centre - self.mean)
            rows = np.vstack([self._root, rows, between])
        with blas.one_thread():
            self._root = np.linalg.qr(rows, mode="r") if len(rows) > rows.shape[1] else rows
        self.count += size
        self.mean = self.mean + (centre - self.mean) * (size / self.count)
        return self

    @property
    def root(self) -> Vectors:
        """The covariance is `root.T @ root`."""
        return self._root / np.sqrt(self.count - 1)


def distance(a: Gaussian, b: Gaussian) -> float:
    """Singular values take the place of a matrix square root, which few clips make complex."""
    with blas.one_thread():
        shared = np.linalg.svd(a.root @ b.root.T, compute_uv=False).sum()
    spread = np.square(a.root).sum() + np.square(b.root).sum() - 2 * shared
    return float(np.square(a.mean - b.mean).sum() + max(0.0, spread))


def at_same_size(reference: Vectors, other: Vectors, size: int) -> Iterator[tuple[float, float]]:
    """For a few seeded draws: FAD from `size` of the reference to as many of the other set,
    and its floor, the FAD to as many other clips of the reference."""
    random = np.random.default_rng(0)
    for _ in range(_DRAWS):
        order = random.permutation(len(reference))
        first = Gaussian().add(reference[order[:size]])
        second = Gaussian().add(reference[order[size : 2 * size]])
        third = Gaussian().add(other[random.permutation(len(other))[:size]])
        yield distance(first, third), distance(first, second)
