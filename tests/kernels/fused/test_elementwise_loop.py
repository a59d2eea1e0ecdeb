"""The native loop gives the bits that the kernels give one at a time."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes

import headrace as hr
from headrace.graphs.ops.registry import find_op
from headrace.graphs.types.dtypes import BOOL, REAL
from headrace.kernels.fused import elementwise_loop as fused
from headrace.kernels.fused import node_groups
from tests.support import ELEMENTWISE_OPS, assert_same, build, fed, plan_of

ops = hr.ops
any_sizes = fed(lambda array: [None] * array.ndim)
no_shape = fed(lambda array: None)


@pytest.fixture
def native_only(monkeypatch):
    def refuse(*inputs):
        raise AssertionError("the call fell back to the members' kernels")

    monkeypatch.setattr(fused, "one_by_one", lambda group, env: refuse)
    assert node_groups.one_by_one is not fused.one_by_one


def check(function, stand_in=any_sizes, threads=1, **arrays):
    before = {name: array.copy() for name, array in arrays.items()}
    graph, ends, feeds = build(function, arrays, stand_in)
    got = hr.Session(graph, hr.Config(threads=threads)).run(ends, feeds)
    assert_same(got, function(**arrays))
    assert_same(arrays, before)
    return [step.node.op for step in plan_of(graph, ends, list(feeds)).steps]


def awkward(dtype, count, seed):
    rng = np.random.default_rng(seed)
    if dtype.is_floating:
        special = [0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 0.5]
        return rng.permutation([*special, *rng.normal(0, 3, count - 8)]).astype(dtype.dtype)
    return rng.integers(-9, 10, count).astype(dtype.dtype)


# The others have their own arguments, and tests below.
PLAIN = sorted(ELEMENTWISE_OPS - {"AddN", "BiasAdd", "BiasAddV1", "Cast", "ClipByValue", "Select"})


@pytest.mark.parametrize("name", PLAIN)
def test_each_op_in_each_dtype(name, native_only):
    op = find_op(name)
    used = []
    for dtype in op.attrs["T"].allowed & (REAL | BOOL) if "T" in op.attrs else [hr.bool]:
        arrays = {a.name: awkward(a.dtype or dtype, 70, n) for n, a in enumerate(op.inputs)}
        if dtype.is_integer and "y" in arrays:
            arrays["y"] = arrays["y"] % 5 + 1
        used += check(getattr(ops, name), **arrays)
    assert "_Fused" in used


@pytest.mark.parametrize("source", sorted(REAL | BOOL, key=str), ids=str)
def test_casts(source, native_only):
    def casts(x, one):
        targets = sorted((REAL | BOOL) - {source}, key=str)
        return [
            ops.AddV2(ops.Cast(one, hr.float32), ops.Cast(ops.Cast(x, t), hr.float32))
            for t in targets
        ]

    x = (np.arange(100) / 2).astype(source.dtype)
    check(casts, no_shape, x=x, one=x[3:4])


@settings(max_examples=150)
@given(
    mutually_broadcastable_shapes(num_shapes=3, min_side=0, max_side=17, max_dims=4),
    st.lists(st.sampled_from(["c", "f", "reversed", "wide"]), min_size=3, max_size=3),
    st.sampled_from([any_sizes, no_shape]),
)
def test_any_broadcast_and_layout(shapes, layouts, stand_in):
    def made(shape, layout, seed):
        array = np.random.default_rng(seed).normal(size=shape).astype(np.float32)
        if not shape or layout == "c":
            return array
        if layout == "wide":
            return np.repeat(array, 2, -1)[..., ::2]
        return np.asfortranarray(array) if layout == "f" else array[::-1]

    def model(a, b, c):
        part = ops.Mul(a, b)
        return [ops.SelectV2(ops.Less(a, c), ops.AddV2(part, c), b), part, ops.Neg(c)]

    check(
        model,
        stand_in,
        **dict(zip("abc", map(made, shapes.input_shapes, layouts, range(3)), strict=True)),
    )


@pytest.mark.parametrize("width", [1, 7, 64, 2047, 2048, 5001])
def test_rows_and_columns_over_many_blocks_and_threads(width, native_only):
    def model(x, row, column):
        return ops.Relu(ops.Sub(ops.Mul(ops.AddV2(x, row), column), 0.25))

    x = np.random.default_rng(0).random((600_011 // width, width), np.float32)
    assert check(model, threads=3, x=x, row=x[0], column=x[:, :1]) == ["_Fused"]


@pytest.mark.parametrize("scalars", range(7))
def test_select_with_scalar_operands(scalars, native_only):
    arrays = {"condition": np.arange(9) % 3 == 0, "t": np.arange(9.0), "e": -np.arange(9.0)}
    chosen = {k: v[1:2] if scalars >> n & 1 else v for n, (k, v) in enumerate(arrays.items())}
    assert check(ops.SelectV2, **chosen) == ["_Fused"]


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("shapes", [(5001, 5001), (5001, ()), ((), 5001), ((), ())], ids=str)
def test_integer_extremes_with_scalar_operands(dtype, shapes, native_only):
    rng, limits = np.random.default_rng(0), np.iinfo(dtype)
    x, y, z = (np.asarray(rng.integers(limits.min, limits.max, n, dtype)) for n in (*shapes, 5001))
    check(lambda x, y, z: ops.Sub(ops.Maximum(x, y), ops.Sub(ops.Minimum(x, y), z)), x=x, y=y, z=z)


def test_long_chains_and_many_inputs_are_cut_into_groups(native_only):
    def model(**arrays):
        total = 0.0
        for array in list(arrays.values()) * 4:
            total = ops.AddV2(ops.Mul(array, 0.5), total)
        return total

    assert 1 < len(check(model, **{f"x{n}": np.full(3, n / 7) for n in range(150)})) < 30


def test_only_a_fresh_buffer_with_one_reader_is_overwritten(native_only):
    def model(x):
        lone, fetched, shared, late = (ops.Cumsum(ops.Mul(x, k), 0) for k in (1, 2, 3, 4))
        early = ops.Neg(late)
        ends = [ops.Neg(lone), ops.Neg(fetched), fetched, ops.Neg(shared), ops.Cumsum(shared, 0)]
        return [*ends, early, ops.Mul(early, late), ops.Neg(ops.Reshape(x, [1, -1]))]

    check(model, x=np.arange(5000.0))


def test_a_chain_needs_no_memory_beyond_its_result():
    def model(x):
        return ops.Tanh(ops.AddV2(ops.Mul(ops.Cumsum(x, 0), 2), x))

    x = np.ones(1_000_000)
    graph, end, feeds = build(model, {"x": x}, any_sizes)
    run = hr.Session(graph).make_callable(end, list(feeds))
    tracemalloc.start()
    run(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert x.nbytes <= peak < 1.1 * x.nbytes


def test_an_integer_division_by_zero_is_never_hidden():
    graph, end, feeds = build(lambda x: ops.Neg(ops.FloorDiv(x, x)), {"x": np.arange(2)}, any_sizes)
    with pytest.raises(hr.errors.InvalidArgumentError, match="division by zero"):
        hr.Session(graph).run(end, feeds)


def test_an_empty_batch_needs_no_fallback(native_only):
    arrays = {"x": np.zeros((0, 3), np.float32), "bias": np.ones(3, np.float32)}
    assert check(lambda x, bias: ops.Relu(ops.AddV2(x, bias)), **arrays) == ["_Fused"]
