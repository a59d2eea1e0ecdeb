"""Sizes that cost nothing to state must not cost time, memory or a long message."""

import numpy as np
import pytest

import headrace as hr
from tests.graph_files import X, const, load, node, run

ops = hr.ops
HUGE = 2**40


@pytest.mark.parametrize("dtype", ["uint64", "int8", "float16", "float32"])
def test_products_of_many_empty_matrices(dtype):
    def empty(*shape):
        return np.empty(shape, dtype)

    results = [
        (ops.BatchMatMul(empty(HUGE, 0, 0), empty(HUGE, 0, 2)), (HUGE, 0, 2)),
        (ops.BatchMatMulV2(empty(HUGE, 1, 0, 3), empty(2, 3, 1)), (HUGE, 2, 0, 1)),
        (ops.MatMul(empty(HUGE, 0), empty(0, 0)), (HUGE, 0)),
        (ops.Einsum([empty(HUGE, 0, 0)] * 2, equation="bij,bjk->ibk"), (0, HUGE, 0)),
    ]
    for result, shape in results:
        assert (result.shape, result.dtype) == (shape, dtype)
    assert ops.MatMul(empty(1, 0), empty(0, 2)).tolist() == [[0, 0]]
    with pytest.raises(hr.errors.InvalidArgumentError, match="inner sizes"):
        ops.BatchMatMul(empty(HUGE, 0, 1), empty(HUGE, 0, 2))


@pytest.mark.parametrize("op", ["Reshape", "Tile", "Transpose"])
@pytest.mark.parametrize("rank", [65, 1_000_000])
def test_too_many_axes_stop_only_the_runs_that_need_them(tmp_path, op, rank):
    sizes = const("sizes", "DT_INT32", [rank], "int_val: 1")
    graph = load(tmp_path, X + sizes + node("y", op, "x", "sizes") + node("z", "Neg", "x"))
    assert run(graph, "z", {"x": 1}) == -1
    with pytest.raises(hr.errors.UnimplementedError, match="axes; the limit is 64"):
        run(graph, "y", {"x": 1})


def test_no_shape_function_gives_too_many_axes():
    with hr.Graph().as_default():
        widest = hr.placeholder(hr.float32, [1] * 64)
        for build in [
            lambda: ops.ExpandDims(widest, 0),
            lambda: ops.Pack([widest]),
            lambda: ops.Fill(np.ones(65, np.int32), 0),
        ]:
            with pytest.raises(hr.errors.InvalidArgumentError, match="cannot have 65 axes"):
                build()


def test_a_shape_functions_message_is_short():
    with hr.Graph().as_default(), pytest.raises(hr.errors.InvalidArgumentError) as caught:
        x = hr.placeholder(hr.float32, [3])
        ops.SplitV(x, np.ones(5000, np.int64), np.int32(0), num_split=5000)
    assert "do not add up" in str(caught.value)
    assert len(str(caught.value)) < 1200
