import numpy as np
import pytest

import headrace as hr
from headrace.kernels.native._rows import compact, concatenate, flat_positions, take
from tests.support import assert_same

RNG = np.random.default_rng(0)
WIDTHS = [*range(1, 20), 31, 32, 33, 63, 64, 65, 127, 128, 129, 300]


def noise(*shape, dtype=np.uint8):
    return RNG.integers(0, 100, shape).astype(dtype)


@pytest.mark.parametrize("threads", [1, 3])
def test_rows_of_every_width_are_joined_picked_and_compacted(threads):
    parts = tuple(noise(3000, width) for width in [0, *WIDTHS])
    assert_same(concatenate(parts, -1, threads), np.concatenate(parts, -1))
    for part in parts[1:]:
        indices = RNG.integers(0, 3000, (200, 100))
        for kind in (np.int16, np.int32, np.int64):
            assert_same(take(part, indices.astype(kind), threads), part[indices])
        view = np.tile(part, (10, 1)).reshape(300, 100, -1).transpose(1, 0, 2)[::-1]
        assert_same(compact(view, threads), view.copy())


@pytest.mark.parametrize("dtype", [bool, np.float16, np.int64, np.complex128])
def test_strided_and_broadcast_inputs(dtype):
    x = noise(20, 30, 14, dtype=dtype)
    for view in (x, x.T, x[::2, ::-1], x[..., 3:9], np.broadcast_to(x[:, :1], x.shape)):
        assert compact(view, 1).flags.c_contiguous
        assert_same(compact(view, 1), view.copy())
        for axis in range(3):
            assert_same(concatenate((view, view), axis, 1), np.concatenate((view, view), axis))


def test_what_the_loops_cannot_take_is_left_to_the_caller():
    x = noise(4, 3)
    for other in (noise(4, 2), noise(4), x.astype(np.int8)):
        assert concatenate((x, other), 0, 1) is None
    assert concatenate((x, x), 2, 1) is None
    for index in (-1, 4, 2**40):
        assert take(x, np.array([0, index]), 1) is None
    assert take(x.T, np.array([0]), 1) is None
    assert take(x.astype(object), np.array([0]), 1) is None


def test_a_bad_index_in_any_threads_share_is_named():
    indices = np.zeros(200_000, np.int32)
    indices[-1] = 9
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"indices\[199999\] = 9"):
        hr.ops.GatherV2(noise(9, 8), indices, 0)


@pytest.mark.parametrize("dtype", [np.int16, np.uint16, np.int32, np.int64])
def test_coordinates_are_flattened_or_refused(dtype):
    bounds = (100, 120, 101)
    table = noise(3, 50_000, dtype=dtype).T
    assert_same(flat_positions(table, bounds, 3), np.ravel_multi_index(table.T, bounds))
    assert_same(flat_positions(table[:4, :0], (), 1), np.zeros(4, np.int64))
    for outside in (120, -1):
        table[-1, 1] = np.int64(outside).astype(dtype)
        assert flat_positions(table, bounds, 3) is None
