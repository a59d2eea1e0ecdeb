import numpy as np
import pytest

import headrace as hr
from headrace.kernels.common.shape_cache import MAX_LAYOUTS, cached_by_shape
from tests.support import assert_same


def test_a_layout_is_kept_for_each_shape_and_argument_up_to_a_bound():
    calls = []
    lay_out = cached_by_shape(lambda shape, sizes: calls.append(shape) or (shape, sizes.tolist()))
    for _ in range(2):
        assert lay_out((1,), np.int32([1, 2])) == ((1,), [1, 2])
        assert lay_out((1,), np.int32([[1, 2]])) == ((1,), [[1, 2]])
        assert lay_out((2,), np.int32([1, 2])) == ((2,), [1, 2])
    assert len(calls) == 3
    for size in range(3, 3 + MAX_LAYOUTS):
        lay_out((size,), np.int32([1, 2]))
    lay_out((1,), np.int32([1, 2]))
    assert len(calls) == 4 + MAX_LAYOUTS


def test_one_kernel_follows_arguments_that_change():
    with hr.Graph().as_default() as graph:
        x, multiples = hr.placeholder(hr.int64), hr.placeholder(hr.int32)
        tile = hr.Session(graph).make_callable(hr.ops.Tile(x, multiples), [x, multiples])
    value, counts = np.arange(6).reshape(2, 3), np.int32([1, 2])
    for counts[:] in ([1, 2], [2, 1], [0, 1], [1, 1], [1, 2]):
        assert_same(tile(value, counts), np.tile(value, counts))
        assert_same(tile(value.T, counts), np.tile(value.T, counts))
    with pytest.raises(hr.errors.InvalidArgumentError, match="must be a vector"):
        tile(value, counts[None])
