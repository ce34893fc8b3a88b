"""Dynamic time warping, compiled. It gives librosa's values and paths.

Cells are visited by anti-diagonal, since those of one anti-diagonal do not depend on each other
and the processor can work on several at once. Memory is three such lines, unless a path is wanted.
"""

import numba
import numpy as np
from numpy.typing import NDArray

_DIAGONAL, _ALONG_B, _ALONG_A = 0, 1, 2
_FEATURES, _LINES = 4, 4  # worked on in one pass, which reads a quarter as much
_MARGIN = _LINES - 1

Array = NDArray[np.floating]


def mean_path_cost(a: Array, b: Array) -> float:
    """Euclidean cost of the best path over its length, for (features, frames) arrays."""
    return float(_warp(*_laid_out(a, b), np.empty((0, 0), np.uint8)))


def best_path(a: Array, b: Array) -> NDArray[np.int64]:
    """(steps, 2) frames of `a` and `b`, from the first to the last."""
    moves = np.empty((a.shape[1], b.shape[1]), np.uint8)
    _warp(*_laid_out(a, b), moves)
    i, j = a.shape[1] - 1, b.shape[1] - 1
    path = [(i, j)]
    while i or j:
        move = int(moves[i, j])
        i, j = i - (move != _ALONG_B), j - (move != _ALONG_A)
        path.append((i, j))
    return np.array(path[::-1])


def _laid_out(a: Array, b: Array) -> tuple[Array, Array]:
    """With `b` reversed, both run forward along an anti-diagonal. The padding changes nothing."""
    rows = -(-len(a) // _FEATURES) * _FEATURES
    first, second = np.zeros((rows, a.shape[1])), np.zeros((rows, b.shape[1] + 2 * _MARGIN))
    first[: len(a)], second[: len(b), _MARGIN:-_MARGIN] = a, b[:, ::-1]
    return first, second


@numba.njit(nogil=True, cache=True)
def _sum_squares(a: Array, b: Array, diagonal: int, squares: Array) -> None:
    """Squared distances on four anti-diagonals, by frame of `a`, summed in SciPy's order.

    Indices are unsigned, because a check for negative ones would keep the loops from vectorising.
    """
    index, last_b = np.uint64, b.shape[1] - 2 * _MARGIN - 1
    first, end = max(0, diagonal - last_b), min(diagonal + _LINES, a.shape[1])
    in_a, in_b, cells = index(first), index(last_b - diagonal + first), index(end - first)
    line0, line1, line2, line3 = squares[0], squares[1], squares[2], squares[3]
    for t in range(cells):
        line0[in_a + t] = line1[in_a + t] = line2[in_a + t] = line3[in_a + t] = 0.0
    for group in range(len(a) // _FEATURES):
        for t in range(cells):
            i, j = in_a + t, in_b + t
            sum0, sum1, sum2, sum3 = line0[i], line1[i], line2[i], line3[i]
            for row in range(_FEATURES):
                k = index(group * _FEATURES) + index(row)
                sum0 += (a[k, i] - b[k, j + index(3)]) ** 2
                sum1 += (a[k, i] - b[k, j + index(2)]) ** 2
                sum2 += (a[k, i] - b[k, j + index(1)]) ** 2
                sum3 += (a[k, i] - b[k, j]) ** 2
            line0[i], line1[i], line2[i], line3[i] = sum0, sum1, sum2, sum3


@numba.njit(nogil=True, cache=True)
def _warp(a: Array, b: Array, moves: NDArray[np.uint8]) -> float:
    """Ties go as in librosa: to the diagonal, then a step along `b`, then a step along `a`."""
    index, one = np.uint64, np.uint64(1)
    n, m = a.shape[1], b.shape[1] - 2 * _MARGIN
    # Of the last three anti-diagonals, by frame of `a` plus one.
    totals, lengths = np.empty((3, n + 1)), np.empty((3, n + 1))
    for line in range(3):
        for i in range(n + 1):
            totals[line, i], lengths[line, i] = np.inf, 0.0
    totals[1, 0] = 0.0
    lines = np.empty((_LINES, n))
    for diagonal in range(n + m - 1):
        first = max(0, diagonal - m + 1)
        cells = index(min(diagonal, n - 1) - first + 1)
        if diagonal % _LINES == 0:
            _sum_squares(a, b, diagonal, lines)
        squares = lines[diagonal % _LINES]
        new, last, older = diagonal % 3, (diagonal + 2) % 3, (diagonal + 1) % 3
        new_total, last_total, older_total = totals[new], totals[last], totals[older]
        new_length, last_length, older_length = lengths[new], lengths[last], lengths[older]
        for t in range(cells):
            at = index(first) + t
            cost = np.sqrt(squares[at])
            best, length = older_total[at] + cost, older_length[at]
            along_b, b_length = last_total[at + one] + cost, last_length[at + one]
            along_a, a_length = last_total[at] + cost, last_length[at]
            if along_b < best:
                best, length = along_b, b_length
            if along_a < best:
                best, length = along_a, a_length
            new_total[at + one], new_length[at + one] = best, length + 1.0
        if len(moves):
            for i in range(first, first + np.int64(cells)):
                cost, move = np.sqrt(squares[i]), _ALONG_A
                if new_total[i + 1] == older_total[i] + cost:
                    move = _DIAGONAL
                elif new_total[i + 1] == last_total[i + 1] + cost:
                    move = _ALONG_B
                moves[i, diagonal - i] = move
        totals[1, 0] = np.inf
    end = (n + m - 2) % 3
    return totals[end, n] / lengths[end, n]
