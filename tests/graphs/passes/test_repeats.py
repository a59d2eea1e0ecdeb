import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, plan_of, strings

ops = hr.ops


def repeat(data, lengths, inner, floor=0, start=0, extra=0):
    """The nodes of `tf.repeat(data, lengths, axis=0)`, unless a keyword changes them."""
    limit = ops.Maximum(np.int32(floor), ops.Max(lengths, [0]))
    mask = ops.Less(ops.Range(np.int32(start), limit, np.int32(1)), ops.ExpandDims(lengths, -1))
    one = np.int32(1)
    multiples = ops.Pack([one, limit + extra if extra else limit, *[one] * len(inner)])
    tiled = ops.Reshape(ops.Tile(ops.ExpandDims(data, 1), multiples), [-1, *inner])
    picks = ops.Squeeze(ops.Where(ops.Reshape(mask, [-1])), [1])
    return ops.GatherV2(tiled, picks, 0)


def run(data, lengths, **changes):
    """The result, which must be the unoptimised graph's, and whether the mask is gone."""
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(data.dtype, [None, *data.shape[1:]])
        counts = hr.placeholder(hr.int32, [None])
        end = repeat(x, counts, data.shape[1:], **changes)
    feeds = {x: data, counts: np.int32(lengths)}
    got, want = (hr.Session(graph, hr.Config(optimize=on)).run(end, feeds) for on in (True, False))
    assert_same(got, want)
    planned = {step.node.op for step in plan_of(graph, [end], [x, counts]).steps}
    return got, planned == {"_RowIds", "GatherV2"}


@pytest.mark.parametrize("lengths", [[], [1], [0, 0], [3, -2, 0, 8, 9, 1], [20, 1, 0, 2]])
@pytest.mark.parametrize("row", [np.int64(1), np.float32([[1, 2, 3]]), strings("a", "b")])
def test_rows_are_repeated_without_a_mask(row, lengths):
    data = np.array([row * n for n in range(9)], row.dtype)[: len(lengths)]
    got, rewritten = run(data, lengths)
    assert_same(got, data.repeat(np.int32(lengths).clip(0), 0))
    assert rewritten


@pytest.mark.parametrize("changes", [{"floor": 5}, {"start": 1}, {"extra": 1}])
def test_a_graph_that_only_looks_alike_is_left(changes):
    assert not run(np.arange(3), [2, 0, 3], **changes)[1]


def test_more_lengths_than_rows_are_refused():
    with pytest.raises(hr.errors.InvalidArgumentError, match="GatherV2"):
        run(np.arange(2), [1, 1, 1])
