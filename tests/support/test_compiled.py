"""Our changes to numba's compiler must not change what a function means."""

import numba
import numpy as np
import pytest

from lexiphy.support.compiled import inlined, kernel


def extremes(values, small):
    a, b, c = values[0], values[1], values[2]
    return min(a, b), max(a, b), min(a, b, c), max(a, b, c), max(small[0], -1), min(small[0], c)


def indexing(cube, at, narrow):
    cube[at, -1, narrow[0]] = 7.9
    cube[-1, 0, -2] += cube[0, at, 1]
    column, row = cube[:, 1, 2], cube[1, 2]
    column[-1] = row[at] + row[narrow[0]]
    return cube[at, -2, narrow[0]], cube[1][0, 3]


def allocating(size, like):
    plain, typed = np.zeros(size), np.zeros((size, 2), dtype=np.uint8)
    copied, flags = np.empty((1, size, 3), like.dtype), np.zeros(size, np.bool_)
    copied[:] = 5
    return plain, typed, copied, flags


def test_min_and_max_are_pythons_even_with_nan():
    ours, small = kernel(extremes), np.array([200], np.uint8)
    for values in np.random.default_rng(0).choice([np.nan, -1.5, 0, 2, np.inf], (60, 3)):
        np.testing.assert_equal(ours(values, small), extremes(values.tolist(), [200]))


def test_indexing_is_numpys():
    ours, narrow = kernel(indexing), np.array([3], np.uint8)
    for at in (-2, -1, 0, 1):
        found, expected = np.arange(48, dtype=np.int16).reshape(2, 2, 3, 4) % 24
        assert ours(found, at, narrow) == indexing(expected, at, narrow)
        assert found.tolist() == expected.tolist()


def test_new_arrays_are_numpys():
    ours, like = kernel(allocating), np.zeros(1, np.float32)
    for size in (0, 3):
        for found, expected in zip(ours(size, like), allocating(size, like), strict=True):
            np.testing.assert_array_equal(found, expected, strict=True)
    with pytest.raises(ValueError, match="negative"):
        ours(-1, like)


@inlined
def _scaled(number, factor):
    return number * factor


@kernel
def _checked(values, at):
    if at >= len(values):
        raise IndexError("too far")
    return values[at:]


@kernel
def _outer(values, at):
    return _scaled(_checked(values, at)[0], 2) + _scaled(values[0], 3) + np.arange(4).sum()


def test_python_kernels_and_a_users_numba_can_all_call_a_kernel():
    values = np.array([10, 20])
    assert _outer(values, 1) == 76
    assert _checked(values, 1).tolist() == [20]
    assert numba.njit(lambda values: _outer(values, 0) + np.arange(4).sum())(values) == 62
    with pytest.raises(IndexError, match="too far"):
        _outer(values, 2)


def test_kernels_from_one_factory_stay_apart():
    def adder(step):
        return kernel(lambda number: number + step)

    assert [adder(step)(1) for step in (1, 2, 1)] == [2, 3, 2]


@kernel
def _say(number):
    print("number", number)


def test_a_helper_can_print(capsys):
    kernel(lambda number: _say(number + 1))(1)
    assert capsys.readouterr().out == "number 2\n"
