import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st

from backend.metrics.frechet import Gaussian, at_same_size, distance


def test_it_equals_the_usual_formula_whole_or_in_blocks():
    random = np.random.default_rng(0)
    a, b = random.normal(0, 1, (300, 6)), random.normal(1, 1, (200, 6)) @ random.normal(size=(6, 6))
    first, second = np.cov(a.T), np.cov(b.T)
    spread = np.trace(first + second - 2 * scipy.linalg.sqrtm(first @ second).real)
    expected = np.square(a.mean(axis=0) - b.mean(axis=0)).sum() + spread
    in_blocks = Gaussian().add(a[:1]).add(a[1:4]).add(a[4:250]).add(a[250:])
    for fitted in (Gaussian().add(a), in_blocks):
        assert distance(fitted, Gaussian().add(b)) == pytest.approx(expected, rel=1e-9)


@given(st.integers(2, 9), st.integers(2, 9), st.integers(0, 100))
def test_fewer_clips_than_dimensions_give_a_real_distance(n, m, seed):
    random = np.random.default_rng(seed)
    a, b = (Gaussian().add(random.normal(size=(size, 64))) for size in (n, m))
    assert distance(a, b) == pytest.approx(distance(b, a)) and distance(a, b) > 0
    assert 0 <= distance(a, a) < 1e-9


def test_the_floor_is_the_bias_of_small_samples():
    reference, alike = np.random.default_rng(0).normal(size=(2, 40, 64))
    matched, floor = np.mean(list(at_same_size(reference, alike, 20)), axis=0)
    assert floor > 10 and matched == pytest.approx(floor, rel=0.1)
    shifted, same_floor = np.mean(list(at_same_size(reference, alike + 1, 20)), axis=0)
    assert same_floor == floor and shifted - floor == pytest.approx(64, rel=0.15)
