"""Assignment, `out=`, `ufunc.at` and the functions that write to an array."""

import numpy as np
import pytest

import headrace as hr
from tests.engine.numpy_rules.agreement import assert_agrees, ops_of, traced
from tests.support import assert_same

X = np.arange(24, dtype=np.float32).reshape(2, 3, 4) - 5.5


def program(statements):
    """A function of `x` that copies it to `t`, runs the statements, and returns `t`."""
    scope = {"np": np, "hr": hr}
    exec(f"def function(x): t = x * 1; i = (x[0, 0] > -4) * -1; {statements}; return t", scope)
    return scope["function"]


KEYS = [
    "0", "-1, 1, 2", "()", "...", ":, 1:, ::-2", "None, 1, ..., None", "i[3]", ":, :i[3]", "5:",
    "[1, 0, 1]", "i", ":, i", "..., i", "i, i", "i, :, i", "0, :, i", ":, i[0], i", "[]",
    "i[:, None], 1:, [0, 3]", "::-1, [2, 2]", "None, i", "x > 0", "x[..., 0] > 0", "True", "False",
    ":, x[0] > 0", "..., x[0, 1] > 0", "x[:, 0, 0] > 0, 1", "[True, False], :, [1, 2]",
    "x[:, 0, 0] > 0", "np.array([False, True])", "0, 1, 2, ...", "i.astype(np.int8)",
    "2", "[2]", "0, 0, 0, 0", "x[0] > 0", "0.5", ":, -4, i",
]  # fmt: skip


@pytest.mark.parametrize("key", KEYS)
def test_every_kind_of_key(key):
    part = f"x[{key}]"
    steps = f"t[{key}] = 7; u = t * 1; t[{key}] = {part} * 2; t[{key}] += {part}; t[{key}] *= 3"
    assert_agrees(program(f"{steps}; return t, u"), X)


@pytest.mark.parametrize(
    "statements",
    [
        "t.partition(1, 1); t[:, :1].sort(1); t[:, 2:].sort(1)",
        # Values are cast and broadcast.
        "t[0] = x[1, 0]; t[:, i] = x[0, 0]; t[x[..., 0] > 0] = x[0, 2]",
        "t[1, 1] = [1, 2, 3, x[0, 0, 0]]",
        "t[0] = x[None, :1]; t[i, 0] = x[:1, :1]",
        "t[i, 0, 0] = x[0, 0]",
        "t = x.astype(np.int8); t[0] = x[1] * 1.3; t[1, 0] = 2.9; t[1, 1, 0] += 1.5",
        "t = x > 0; t[0] = x[1] - 6.5; t[1, 0] = 0",
        "t = x * 1j; t[0] = x[1]; t[x > 9] = 2j",
        "t = x.astype(np.uint8); t[0] = 256",
        "t = x.astype(int); t[0] += 1.5",
        "t[0] = x[0, :2]",
        "t[0] = x",
        "t[i] = x",
        "t[x > 0] = x[0, 0]",
        "t[0] = 'a'",
        # Every name sees a change, and so does the base of a slice.
        "u = t; u[0] = 1; u += 1; held = [t]; held[0][1, 1] = 2; return t, u, held[0]",
        "t[0][1][2] = 9; t[1][i] = 4; t[1:][0, ::2][1] -= 1",
        "v = t[1]; v[0] = 3; v *= 2; v[v > 20] = 0; return t, v",
        "v = t[0, 1, 2, ...]; v += 1; w = v[()]; v[...] = 2; return t, v, w",
        "t = t.astype(int); v = t[i[3]]; v[0] = 3; v[1] = 4",
        "t[0] /= t[0].max()",
        "a = x[0, 0] @ t[0, 0]; b = a; a += 1; c = np.take(x, 3); c += 1; return a, b, c, t",
        "t[:, 1:] += t[:, :-1]; t[..., 1:] = t[..., :-1]; t[::-1] = t; t[0] = t[0]",
        "t[0, 0, 0], t[1, 1, 1] = t[1, 1, 1], t[0, 0, 0]; t[[0, 1]] = t[[1, 0]]",
        "a, b, c = t[0, 0, 0], t[[0]], t[0].copy(); t[0] = 0; return a, b, c, t",
        "u = t.copy(); u[...] = t; t[0] = 1; u[1] = 2; return t, u",
        "a, b = np.zeros_like(x), np.zeros_like(x); a[0] = x[0]; b[1] = x[1]; return a, b",
        "t = t.reshape(-1); t[::5] = 0; t = t.reshape(4, 6).T; t[0] = 1",
        "t = hr.constant(np.ones(3)) if isinstance(x, hr.Tensor) else np.ones(3); t[0] = x.sum()",
        # New tensors.
        "t = np.zeros(3, like=x); t[0] = x.max(); return t, np.ones((2, x.shape[0]), int, like=x)",
        "t = np.full(x.shape, 2, like=x); t[0] = x[0]",
        "t = np.empty(4, 'f2', like=x); t[:] = x[0, 0]; u = np.empty_like(x); u[:] = t; return u",
        "t = np.zeros_like(x, shape=5); t[i] = x[0, 0]",
        # out=
        "u = np.add(x, 1, out=t); u[0] = 0; np.multiply(t, t, t); np.sqrt(t[0], out=t[1])",
        "np.divide(1, x[0], out=t, where=x > 0); np.negative(2.0, out=t[0, 0])",
        "np.add(x, np.float64(0.1), out=t); np.clip(t, 0, 5, out=t)",
        "t = x.astype(int); np.add(x, 1, out=t, casting='unsafe')",
        "t = x.astype(int); np.add(x, 1, out=t)",
        "np.add(x[:1], 1, out=t[0])",
        "np.divmod(x, 4, out=(t, None)); t += np.divmod(x, 3, out=(None, t * 1))[0]",
        "np.sum(x, axis=0, out=t[0]); x.max(1, out=t[:, 1]); np.cumsum(t, 2, out=t)",
        "np.matmul(x, np.eye(4, dtype='f4') * 2, out=t); np.add.reduce(x, out=t[1])",
        "np.sum(x[:, :1], axis=0, out=t[0])",
        # ufunc.at
        "np.add.at(t, i, 1); np.subtract.at(t, (i, i), x[0, 0]); np.add.at(t, x > 0, x[x > 0])",
        "np.add.at(t, (slice(None), i), np.float32(2)); np.add.at(t[0], i, 0.1)",
        "np.multiply.at(t, i, x[0]); np.negative.at(t, [0, 1, 1]); np.power.at(t, (0, 0), 2)",
        "np.add.at(t, (0, 1, 2), 1); np.add.at(t, slice(1, None), x[0])",
        "np.maximum.at(t, (0, 0, i), [1, np.nan, 2, 3]); np.minimum.at(t, i, x[1] - 20)",
        "t = x.astype('i1'); np.add.at(t, i, 100); np.maximum.at(t, i, t[0]); np.add.at(t, i, 0.6)",
        "t = x > 9; np.logical_or.at(t, i, x[0] > 0); np.add.at(t, (1, i), x[0, 1] > 0)",
        "np.add.at(t, [2], 1)",
        "np.bitwise_or.at(t, [0], 1)",
        # Functions and methods.
        "t.fill(2); t[0].fill(x.max())",
        "t.fill(x[0, 0])",
        "t = -t; t[0].sort(0); t[1].sort()",
        "np.put(t, [0, -1, 5], [1, 2]); t[1].put(i, x[0, 0]); t[0, 0].put(1, 3)",
        "np.put(t, [30, -2], x[0], mode='wrap'); np.put(t, [30, -2], 4, mode='clip')",
        "np.put(t, 24, 1)",
        "np.putmask(t, x > 0, x[0, :, 0]); np.putmask(t, x > 9, 0)",
        "np.place(t, x % 3 > 1, x[0, 0]); np.place(t, x > 15, [1])",
        "np.putmask(t, x[0] > 0, 1)",
        # With no values, nothing is written.
        "e = x[x > 99]; np.put(t, [0, 99], e); np.putmask(t, x > 0, e); np.place(t, x > 99, e)",
        "np.put(t, i, []); np.putmask(t, x > 0, x[:0]); np.fill_diagonal(t[0], x[:0])",
        "np.place(t, x > 0, x[:0])",
        # A scalar is cast as need be, and an array only safely.
        "t = x.astype(int); np.putmask(t, x > 0, x.max()); np.place(t, x > 9, x.min())",
        "t = x.astype(int); np.putmask(t, x > 0, x[0, 0, 0, ...])",
        "np.copyto(t, x[0] * 2); np.copyto(t[0], 1, where=x[0, 1] > 0)",
        "t = x.astype(int); np.copyto(t, x)",
        "np.fill_diagonal(t[0], [1, 2]); np.fill_diagonal(t[:, :2, :2], x.max())",
        "np.fill_diagonal(t, 0)",
        "np.put_along_axis(t, x.argmax(1, keepdims=True), 0, 1)",
    ],
)
def test_a_change_agrees_with_numpy(statements):
    assert_agrees(program(statements), X)


def test_the_rows_of_a_loop_write_to_their_tensor():
    assert_agrees(program("[row.__itruediv__(row.max()) for row in t]"), X, sizes=[True])


def test_strings_can_be_assigned():
    def function(words):
        words = words.copy()
        words[0], words[[2]] = b"new", words[1]
        return words

    got = hr.function(function)(np.array([b"a", b"b", b"c"], object))
    assert got.tolist() == [b"new", b"b", b"b"]


@pytest.mark.parametrize(
    ("statements", "op"),
    [
        ("t[0, 1:] = 1", "TensorStridedSliceUpdate"),
        ("t[i] = 1", "TensorScatterUpdate"),
        ("t[x > 0] = 1", "SelectV2"),
        ("np.add.at(t, i, x[0])", "TensorScatterAdd"),
    ],
)
def test_tensorflows_ops_are_used(statements, op):
    assert ops_of(program(statements), X)[-1] == op


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ("x[0] = 1", r"is an input.*x = x\.copy\(\)"),
        ("x[0][1] += 1", "view of one"),
        ("np.add(x, 1, out=x)", "is an input"),
        ("np.add.at(x, i, 1)", "is an input"),
        ("x.sort()", "is an input"),
        ("x[0, 0].ravel()[0] = 1", "is an input"),
        ("v = t[0]; t[0] = 1; return v", "used after"),
        ("v = t[0]; t[0] = 1; v[...] = 2", "used after"),
        ("v = t[0]; t[0] = 1; t[0] = v", "used after"),
        ("v = t[0, 0, 0, ...]; t[0] = 1; return v", "used after"),
        ("v = t[:1, 0, 0].reshape(()); t[0] = 1; return v", "used after"),
        ("t[0], t[1] = t[1], t[0]", "used after"),
        ("v = t[:1, 0, 0].reshape(()); v += 1", "used after"),
        ("v = x[:1, 0, 0].squeeze(); v += 1", "is an input"),
        ("t.reshape(-1)[0] = 1", "used after"),
        ("t.T[0] = 1", "used after"),
        ("t[0, 0, ::2].ravel()[0] = 1", "used after"),
        ("np.broadcast_arrays(t[0], x)[0][0] = 1", "broadcast view"),
        ("t.sum()[...] = 1", "rank 0"),
        ("np.sum(x.astype(int), 0, out=t[0])", "out= of float32"),
        ("np.copyto(np.zeros(4), x[0, 0])", "like=x"),
        ("np.add.at(np.zeros(4), i, 1)", "like=x"),
        ("np.add(x[0, 0], 1, out=np.zeros(4))", "like=x"),
        ("hr.cond(x.sum() > 0, lambda: t.fill(0), lambda: None)", "outside this function, branch"),
        ("hr.while_loop(lambda u: u.sum() > 0, lambda u: u.fill(0) or u, t)", "loop variable"),
    ],
)
def test_a_change_that_cannot_be_right_is_refused(statements, message):
    with pytest.raises(hr.errors.UnimplementedError, match=message):
        traced(program(statements), X)


@pytest.mark.parametrize("dtype", ["float", "int", "bool", "complex", "'f4'"])
@pytest.mark.parametrize("write", ["[0] = x.sum()", "[:] = x[0, 0]", "[i] = 1", "[i[0]] = 1"])
def test_a_plain_array_that_is_given_a_tensor_says_what_to_write(dtype, write):
    advice = r"np\.zeros_like\(x, shape=\.\.\.\) or np\.zeros\(shape, like=x\)"
    with pytest.raises(hr.errors.InvalidArgumentError, match=advice):
        traced(program(f"np.zeros(4, {dtype}){write}"), X)


def test_a_plain_graph_has_no_assignment():
    with hr.Graph().as_default(), pytest.raises(hr.errors.UnimplementedError, match="plain graph"):
        (hr.constant(X) * 2)[0] = 1


def test_branches_and_loops_change_their_own_tensors():
    def function(x):
        t = x * 1

        def step(n, u):
            u = u.copy()
            u[:, n] += t[:, n - 1]
            return n + 1, u

        t[0] = 1
        t = hr.while_loop(lambda n, u: n < 3, step, (0, t))[1]
        t[1, 0] = 2
        return hr.cond(x.sum() > 0, lambda: step(1, t)[1], lambda: t * 2)

    assert_agrees(function, X)
    assert_agrees(function, -X)


def test_a_nested_function_sees_the_value_at_its_call():
    def function(x):
        t = x * 1
        double = hr.function(lambda u: u * 2)
        before = double(t)
        t[0] = before[1]
        return before, double(t)

    for got, want in zip(hr.function(function)(X), function(X), strict=True):
        assert_same(got, want)
