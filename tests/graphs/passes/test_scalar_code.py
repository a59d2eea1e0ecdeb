import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, plan_of

X = np.random.default_rng(0).normal(size=40)


def smoothed(x):
    out = np.empty_like(x)
    out[0] = x[0]
    for i in range(1, len(x)):
        out[i] = 0.1 * x[i] + 0.9 * out[i - 1]
    return out


def running_total(x):
    total, peak = 0, x[-1]
    for i in range(len(x)):
        total, peak = total + x[i] * (x[i] > 0), np.maximum(peak, x[i])
    return total, peak


def bubbled(x):
    t = x * 1
    for i in range(len(x) - 1):
        t[i], t[i + 1] = np.minimum(t[i], t[i + 1]), np.maximum(t[i], t[i + 1])
    return t, t[3]


def table(x):
    rows = x.reshape(5, 8).T
    out, flags = np.zeros_like(rows), np.zeros_like(rows, bool)
    for i in range(8):
        for j in range(5):
            out[i, j] = 2 if i == j else out[i - 1, j] - out[i, j - 1] * rows[i, j]
            flags[i, -j] = out[i, j] > 0
    return out, flags


def steps_of(function, x):
    graph = hr.function(function).get_concrete_function(x).graph
    ends = [name for name in graph.nodes if name.startswith("output_")]
    return [step.node.op for step in plan_of(graph, ends, ["x"]).steps]


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int16])
@pytest.mark.parametrize("function", [smoothed, running_total, bubbled, table])
def test_a_loop_over_elements_is_one_step_with_numpys_bits(function, dtype):
    x = (X * 3).astype(dtype)[::-1]
    before = x.copy()
    with np.errstate(over="ignore"):
        assert_same(hr.function(function)(x), function(x))
    assert_same(x, before)
    assert steps_of(function, x).count("_ScalarCode") == 1


def test_a_version_that_two_writes_start_from_stays_as_it_was():
    def put(t, at, value):
        return hr.ops.TensorStridedSliceUpdate(t, [at], [at + 1], [1], value, shrink_axis_mask=1)

    def forked(x):
        first = put(x, 0, x[5])
        left, right = first, first
        for i in range(1, 12):
            left, right = put(left, i, first[i + 1]), put(right, i + 1, left[i])
        return first, left, right

    plain = hr.function(forked, config=hr.Config(optimize=False))
    assert_same(hr.function(forked)(X), plain(X))
    assert steps_of(forked, X) == ["_ScalarCode"]


def test_a_large_tensor_is_written_in_place_and_not_copied():
    def few(x):
        t = x * 2
        for i in range(20):
            t[i] = t[i + 1] + 1
        return t

    assert "_ScalarCode" not in steps_of(few, np.zeros(100_000))


@pytest.mark.parametrize("seed", range(20))
def test_random_statements_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    terms = [f"{name}[{at}]" for name in "abx" for at in (0, 1, -1)] + ["s", "2", "0.5"]
    lines = [
        f"{rng.choice([*terms[:6], 's'])} = {rng.choice(['', 'x[2] * ', 'a[2] - '])}{term}"
        for term in rng.choice(terms, 40)
    ]
    scope = {"np": np}
    body = "; ".join(["a, b, s = x * 2, np.zeros_like(x), x[3]", *lines])
    exec(f"def function(x): {body}; return a, b, s + x[0]", scope)
    assert_same(hr.function(scope["function"])(X[:4]), scope["function"](X[:4]))
