"""Dynamic time warping, compiled. It gives librosa's values, in two rows of memory."""

import numba
import numpy as np
from numpy.typing import NDArray


@numba.njit(nogil=True, cache=True)
def mean_path_cost(a: NDArray[np.float64], b: NDArray[np.float64]) -> float:
    """Euclidean cost of the best path over its length, for (features, frames) arrays.

    Ties go as in librosa: to the diagonal, then a step along `b`, then a step along `a`.
    """
    frames = b.shape[1]
    above, row = np.full(frames + 1, np.inf), np.full(frames + 1, np.inf)
    above_steps, row_steps = np.zeros(frames + 1, np.int64), np.zeros(frames + 1, np.int64)
    squares = np.empty(frames)
    above[0] = 0.0
    for i in range(a.shape[1]):
        squares[:] = 0.0
        for k in range(a.shape[0]):
            for j in range(frames):
                squares[j] += (a[k, i] - b[k, j]) ** 2
        row[0] = np.inf
        for j in range(frames):
            cost = np.sqrt(squares[j])
            best, steps = above[j] + cost, above_steps[j]
            if row[j] + cost < best:
                best, steps = row[j] + cost, row_steps[j]
            if above[j + 1] + cost < best:
                best, steps = above[j + 1] + cost, above_steps[j + 1]
            row[j + 1], row_steps[j + 1] = best, steps + 1
        above, row = row, above
        above_steps, row_steps = row_steps, above_steps
    return float(above[frames] / above_steps[frames])
