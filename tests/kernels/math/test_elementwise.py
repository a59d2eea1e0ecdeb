"""The corners in which TensorFlow differs from the obvious NumPy call. The answers are its own."""

import math

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops, nan, inf, f32, i32 = hr.ops, np.nan, np.inf, np.float32, np.int32

X, Y = i32([7, -7, 7, -7, 1]), i32([2, 2, -2, -2, 40])
A, B = f32([7, -7, 1, 1, inf]), f32([2, 2, 0, -inf, 2])
P, Q = f32([nan, inf, 0, 0, 1, 0]), f32([0, 0, nan, 0, nan, -1])
FEATURES = f32([nan, 0, inf, -inf, -1, 100, -100])


@pytest.mark.parametrize(
    ("name", "inputs", "want"),
    [
        ("Div", (X, Y), [3, -3, -3, 3, 0]),
        ("TruncateDiv", (X, Y), [3, -3, -3, 3, 0]),
        ("FloorDiv", (X, Y), [3, -4, -4, 3, 0]),
        ("TruncateMod", (X, Y), [1, -1, 1, -1, 1]),
        ("FloorMod", (X, Y), [1, 1, -1, -1, 1]),
        ("LeftShift", (X, Y), [28, -28, 7, -7, -(2**31)]),
        ("RightShift", (X, Y), [1, -2, 7, -7, 0]),
        ("FloorDiv", (i32([]), i32(0)), []),
        ("Round", (X,), X),
        ("Round", (f32([0.5, 1.5, -2.5]),), [0, 2, -2]),
        ("TruncateDiv", (A, B), [3, -3, inf, 0, inf]),
        ("FloorDiv", (A, B), [3, -4, inf, 0, inf]),
        ("FloorMod", (A, B), [1, 1, nan, -inf, nan]),
        ("DivNoNan", (P, Q), [0, 0, nan, 0, nan, 0]),
        ("MulNoNan", (P, Q), [0, 0, nan, 0, nan, 0]),
        ("Xlogy", (P, Q), [nan, -inf, 0, 0, nan, 0]),
        ("Xdivy", (P, Q), [nan, inf, 0, 0, nan, 0]),
        ("Maximum", (P, Q), [nan, inf, nan, 0, nan, 0]),
        ("Relu6", (FEATURES,), [nan, 0, 6, 0, 0, 6, 0]),
        ("LeakyRelu", (FEATURES,), [nan, 0, inf, -inf, -0.2, 100, -20]),
        ("LeakyRelu", (FEATURES, 2.0), [nan, 0, inf, -inf, -2, 100, -200]),
        ("Elu", (FEATURES,), [nan, 0, inf, -1, -0.63212055, 100, -1]),
        ("Selu", (FEATURES,), [nan, 0, inf, -1.7580993, -1.1113307, 105.0701, -1.7580993]),
        ("Softplus", (FEATURES,), [nan, 0.6931472, inf, 0, 0.3132617, 100, 0]),
        ("Sigmoid", (FEATURES,), [nan, 0.5, 1, 0, 0.26894143, 1, 0]),
        ("ClipByValue", (f32([1, nan, 4]), 2, 3), [2, nan, 3]),
        ("BiasAdd", (np.zeros((1, 2, 1), f32), [3, 4], "NCHW"), [[[3], [4]]]),
    ],
)
def test_values(name, inputs, want):
    want = np.array(want, inputs[0].dtype)
    assert_same(getattr(ops, name)(*inputs), want, rtol=1e-6, atol=1e-30)


def test_select_picks_rows_and_select_v2_broadcasts():
    condition, x, y = np.array([True, False]), i32([[1, 2], [3, 4]]), np.zeros((2, 2), i32)
    assert_same(ops.Select(condition, x, y), i32([[1, 2], [0, 0]]))
    assert_same(ops.SelectV2(condition, x, y), i32([[1, 0], [3, 0]]))


def test_truncating_casts():
    x = f32([1 + 0.9 * 2**-10, 65530, nan])
    assert_same(ops.Cast(x, hr.float16, Truncate=True), np.float16([1, 65504, nan]))
    assert_same(ops.Cast(x, hr.float16), np.float16([1 + 2**-10, inf, nan]))


def test_equality_of_shapes_that_do_not_broadcast():
    assert_same(ops.Equal([1, 2], [1, 2, 3], incompatible_shape_error=False), np.array(False))
    assert_same(ops.NotEqual([1, 2], [1, 2, 3], incompatible_shape_error=False), np.array(True))


@pytest.mark.parametrize(("dtype", "rtol"), [(np.float16, 1e-3), (f32, 1e-6), (np.float64, 1e-14)])
@pytest.mark.parametrize(
    ("op", "reference"),
    [
        (ops.Erf, math.erf),
        (ops.Erfc, math.erfc),
        (ops.Sigmoid, lambda x: 1 / (1 + math.exp(-x))),
        (ops.Elu, lambda x: math.expm1(x) if x < 0 else x),
        (ops.Softplus, lambda x: x if x == inf else math.log1p(math.exp(x))),
    ],
)
def test_native_functions(op, reference, dtype, rtol):
    small = np.geomspace(1e-30, 1, 200)
    x = np.concatenate(
        [np.linspace(-12, 12, 20_001), np.linspace(-99, 99, 999), small, -small, [nan, inf, -inf]]
    ).astype(dtype)
    want = np.array([reference(value) for value in x.tolist()]).astype(dtype)
    assert_same(op(x), want, rtol=rtol, atol=np.finfo(dtype).tiny)
    assert_same(op(x[::-3]), op(x)[::-3])


@pytest.mark.parametrize(
    ("name", "inputs", "message"),
    [
        ("FloorDiv", (X, i32(0)), "division by zero"),
        ("TruncateMod", (X, X * 0), "division by zero"),
        ("Pow", (X, Y), "negative power -2"),
        ("AddN", ([X, X[:1]],), r"inputs\[1\] has \[1\]"),
        ("BiasAdd", (np.ones((2, 3)), [1.0]), "length 1, but value has 3"),
        ("BiasAdd", (X, X), "rank 2 or more"),
        ("Select", (np.array([True]), X, X), "one entry for each row"),
        ("ClipByValue", (np.ones((2, 2)), [1, 2], 3), "clip_value_min must be a scalar"),
    ],
)
def test_refused(name, inputs, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=f"^{name}: .*{message}"):
        getattr(ops, name)(*inputs)
