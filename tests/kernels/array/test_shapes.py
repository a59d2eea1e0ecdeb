"""What the array ops infer before a run, from shapes and values that are partly known."""

import numpy as np
import pytest

import headrace as hr
from headrace import ops


def floats(*dims):
    return hr.placeholder(hr.float32, dims)


def ints(*dims):
    return hr.placeholder(hr.int32, dims)


def anything():
    return hr.placeholder(hr.float32, None)


def sizes():
    """A vector that is known to be [?, 8, 16]."""
    return ops.Shape(floats(None, 8, 16))


def entry(vector, index):
    return ops.StridedSlice(vector, [index], [index + 1], [1], shrink_axis_mask=1)


SPELLED = [
    (sizes, [None, 8, 16]),
    (lambda: ops.Pack([entry(sizes(), 0), entry(sizes(), 1), 16]), [None, 8, 16]),
    (lambda: ops.ConcatV2([ops.Slice(sizes(), [0], [2]), [3]], 0), [None, 8, 3]),
    (lambda: ops.GatherV2(sizes(), [2, 0], 0), [16, None]),
    (lambda: ops.ReverseV2(ops.StopGradient(sizes()), [0]), [16, 8, None]),
    (lambda: ops.Squeeze(ops.ExpandDims(sizes(), 0)), [None, 8, 16]),
    (lambda: ops.Reshape(ops.Rank(floats(None, 2)), [1]), [2]),
    (lambda: ops.Pack([ops.Size(floats(3, 2)), ops.Size(floats(None))]), [6, None]),
    (lambda: ops.Range(1, ops.Rank(floats(None, None, None)), 1), [1, 2]),
    (lambda: ops.Fill([2], 3), [3, 3]),
    (lambda: ops.BroadcastArgs(sizes(), [4, 1, 1, 1]), [4, None, 8, 16]),
    (lambda: ops.Gather(sizes(), [7]), [None]),
    (lambda: ops.Shape(anything()), None),
]


@pytest.mark.parametrize("vector, want", SPELLED)
def test_known_entries_of_a_shape_reach_a_reshape(vector, want):
    with hr.Graph().as_default():
        assert ops.Reshape(anything(), vector()).shape == hr.TensorShape(want)


INFERRED = [
    (lambda: ops.Reshape(floats(4, 6), [-1, 3]), [8, 3]),
    (lambda: ops.Reshape(floats(None, 6), [-1, 3]), [None, 3]),
    (lambda: ops.Reshape(floats(4, 6), ops.Pack([ints(), 3])), [8, 3]),
    (lambda: ops.Squeeze(floats(None, 1)), None),
    (lambda: ops.Squeeze(floats(None, 1), axis=[0]), [1]),
    (lambda: ops.ExpandDims(floats(2, 3), ints()), [None] * 3),
    (lambda: ops.Transpose(anything(), [1, 0]), [None, None]),
    (lambda: ops.ConcatV2([floats(None, 2), floats(5, 3)], -1), [5, 5]),
    (lambda: ops.ConcatV2([anything(), floats(5, 3)], 1), [5, None]),
    (lambda: ops.Pack([floats(None, 2), floats(5, None)], axis=1), [5, 2, 2]),
    (lambda: ops.Unpack(floats(None, 4), num=2)[1], [4]),
    (lambda: ops.Split(1, floats(None, 6), num_split=3)[2], [None, 2]),
    (lambda: ops.SplitV(floats(None, 6), [2, -1], 1, num_split=2)[1], [None, 4]),
    (lambda: ops.Slice(floats(None, 6), ints(2), [3, -1]), [3, None]),
    (lambda: ops.StridedSlice(floats(None, 7, 2), [0, 1], [1, 9], [1, 2]), [None, 3, 2]),
    (lambda: ops.StridedSlice(floats(5, 7), ints(1), ints(1), [1], shrink_axis_mask=1), [7]),
    (lambda: ops.StridedSlice(floats(5), ints(1), ints(1), [1], begin_mask=1, end_mask=1), [5]),
    (lambda: ops.GatherV2(floats(None, 9, 4), ints(2, None), 1, batch_dims=1), [2, None, 4]),
    (lambda: ops.GatherNd(floats(9, 4), ints(None, 1)), [None, 4]),
    (lambda: ops.Pad(floats(None, 4), [[1, 1], [0, 2]]), [None, 6]),
    (lambda: ops.Tile(floats(2, 3, None), sizes()), [None, 24, None]),
    (lambda: ops.BroadcastTo(floats(3, 1, 1), sizes()), [3, 8, 16]),
    (lambda: ops.Fill(sizes(), 0.0), [None, 8, 16]),
    (lambda: ops.OneHot(ints(None), 5, 1.0, 0.0, axis=0), [5, None]),
    (lambda: ops.Where(floats(None, 2)), [None, 2]),
    (lambda: ops.SpaceToBatchND(floats(3, 5, None), [2], [[1, 0]]), [6, 3, None]),
    (lambda: ops.DepthToSpace(floats(None, 2, None, 8), block_size=2), [None, 4, None, 2]),
    (lambda: ops.DynamicStitch([[4, 0]], [floats(2, 3)]), [5, 3]),
    (lambda: ops.EnsureShape(floats(None, 2), [3, None]), [3, 2]),
]


@pytest.mark.parametrize("tensor, want", INFERRED)
def test_inferred_shape(tensor, want):
    with hr.Graph().as_default():
        assert tensor().shape == hr.TensorShape(want)


def test_a_partly_known_shape_follows_each_feed():
    graph = hr.Graph()
    with graph.as_default():
        x = floats(None, 128)
        y = ops.Reshape(x, ops.Pack([entry(ops.Shape(x), 0), 8, 16]))
    with hr.Session(graph) as session:
        for rows in (3, 0, 1):
            assert session.run(y, {x: np.zeros((rows, 128), np.float32)}).shape == (rows, 8, 16)
