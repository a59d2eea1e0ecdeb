"""Broadcasts and empty axes where sizes or ranks are unknown, and broadcasts as views."""

from itertools import product

import numpy as np
import pytest

import headrace as hr


@pytest.mark.parametrize("subscripts", ["ij,ij->i", "ij,jk", "ij,ji,ij->j"])
def test_einsum_broadcasts_an_unknown_size_of_one(subscripts):
    count = subscripts.count(",") + 1
    function = hr.function(
        lambda *xs: np.einsum(subscripts, *xs),
        input_signature=[hr.TensorSpec([None, None], hr.float64)] * count,
    )
    for shapes in product([(1, 3), (3, 1), (3, 3), (2, 3), (0, 1)], repeat=count):
        xs = [np.arange(1.0, 1 + a * b).reshape(a, b) for a, b in shapes]
        try:
            want = np.einsum(subscripts, *xs)
        except ValueError:
            with pytest.raises(hr.errors.InvalidArgumentError):
                function(*xs)
        else:
            np.testing.assert_array_equal(function(*xs), want, strict=True)


def test_einsum_keeps_its_sizes_unknown_under_reduce_retracing():
    function = hr.function(lambda a, b: np.einsum("ij,ij->i", a, b), reduce_retracing=True)
    for n, m in [(3, 1), (2, 2), (4, 4), (5, 1), (1, 6)]:
        assert function(np.ones((n, 2)), np.ones((m, 2))).tolist() == [2] * max(n, m)
    assert function.trace_count == 2


@pytest.mark.parametrize("reduce", [np.sum, np.prod, np.mean, np.max, np.any, np.std, np.ptp])
def test_no_axes_of_an_unknown_rank(reduce):
    specs, x = [hr.TensorSpec(None, hr.float64)], np.arange(6.0).reshape(2, 3)
    got = hr.function(lambda x: reduce(x, axis=()), input_signature=specs)(x)
    np.testing.assert_array_equal(got, reduce(x, axis=()), strict=True)


@pytest.mark.parametrize(
    "widen", [lambda y, x: np.broadcast_to(y, x.shape), lambda y, x: np.broadcast_arrays(y, x)[0]]
)
def test_a_broadcast_is_a_view(widen):
    def halved(x):
        totals = x.sum(axis=0)
        wide = widen(totals, x)
        totals /= 2
        return wide

    with pytest.raises(hr.errors.UnimplementedError, match="in-place"):
        hr.function(halved)(np.ones((2, 2)))
