import inspect

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, strings

errors = hr.errors


@pytest.mark.parametrize(
    ("call", "want"),
    [
        (lambda: hr.ops.AddV2(np.float32([1]), 2), np.float32([3])),
        (lambda: hr.ops.AddV2(1, 2.5), np.float64(3.5)),
        (lambda: hr.ops.Mul(np.array(2), np.array(3)), np.int64(6)),
        (lambda: hr.ops.Sqrt(4), np.float64(2)),
        (lambda: hr.ops.Sum(np.int8([[1, 2]]), []), np.int8([[1, 2]])),
        (lambda: hr.ops.Sum(np.int8([[1, 2]]), np.array(1), keep_dims=None), np.int8([3])),
        (lambda: hr.ops.Squeeze(np.ones((1, 1)), axis=[0]), np.ones(1)),
        (lambda: hr.ops.Add("a", np.array("é")), strings("aé", shape=())),
        (lambda: hr.identity(np.array(["a"], object)), strings("a")),
        (lambda: hr.constant([1, 2], hr.uint8), np.uint8([1, 2])),
    ],
)
def test_the_first_call_and_the_cached_one_agree(call, want):
    assert_same([call(), call()], [want, want])


def test_nothing_is_promoted_even_when_a_kernel_is_cached():
    hr.ops.AddV2(np.int32([1]), np.int32([1]))
    with pytest.raises(errors.InvalidArgumentError, match=r"^AddV2: input 'y' is int64"):
        hr.ops.AddV2(np.int32([1]), np.int64([1]))
    with pytest.raises(errors.InvalidArgumentError, match="input 'y': expected int32"):
        hr.ops.AddV2(np.int32([1]), 0.5)
    for _ in range(2):
        with pytest.raises(errors.InvalidArgumentError, match=r"^AddV2: .*\(2,\) \(3,\)"):
            hr.ops.AddV2(np.ones(2), np.ones(3))


def test_a_dtype_that_an_op_lacks():
    with pytest.raises(errors.UnimplementedError, match=r"Sqrt: .*int32.*float16, float32"):
        hr.ops.Sqrt(np.int32([4]))


def test_functions_come_from_declarations():
    assert list(inspect.signature(hr.ops.Unique).parameters) == ["x", "out_idx", "name"]
    assert "first appearance" in hr.ops.Unique.__doc__
    assert "Unique" in dir(hr.ops)
    with pytest.raises(AttributeError, match="did you mean 'MatMul'"):
        hr.ops.matmul  # noqa: B018


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (lambda x: x.astype(np.float64), "returned float64.*declares int32"),
        (lambda x: None, "returned None"),
        (lambda x: x[:1], r"returned int32\[1\], but the op declares int32\[2\]"),
    ],
)
def test_a_users_kernel_is_held_to_its_declaration(result, message):
    @hr.op("TestLiar(x: int32) -> y: int32", shape=lambda context: context.shape(0))
    def liar(attrs, env):
        return result

    with hr.Graph().as_default() as graph:
        end = hr.ops.TestLiar([1, 2], name="liar")
    with pytest.raises(errors.InvalidArgumentError, match=f"'liar'.*{message}"):
        hr.Session(graph).run(end)


def test_a_false_claim_of_freshness_harms_no_input():
    @hr.op("TestStale(x: float64) -> y: float64", shape=lambda c: c.shape(0), fresh=True)
    def stale(attrs, env):
        return lambda x: x

    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [2])
        end = hr.ops.Neg(hr.ops.TestStale(x))
    value = np.ones(2)
    assert_same([hr.Session(graph).run(end, {x: value}), value], [-np.ones(2), np.ones(2)])


@pytest.mark.parametrize(
    ("signature", "attrs", "message"),
    [
        ("Bad x", {}, "does not have the form"),
        ("Bad(x: T) -> y: T", {}, "'T' is neither a dtype nor"),
        ("Bad(x: N * int32)", {}, "'N' is not a declared IntAttr"),
        ("Bad(lambda: int32)", {}, "'lambda' cannot be"),
        ("Bad(x: int32)", {"x": hr.IntAttr()}, "different names"),
        ("Bad()", {"a=print()": hr.IntAttr()}, "cannot be a public Python name"),
        ("Bad()", {"a": int}, "hr.IntAttr"),
        ("Unique()", {}, "already an op"),
    ],
)
def test_bad_declarations(signature, attrs, message):
    with pytest.raises(errors.OpError, match=message):
        hr.op(signature, attrs=attrs)(lambda attrs, env: None)


@pytest.mark.parametrize("traced", [False, True])
def test_a_warm_call_still_looks_at_what_an_object_array_holds(traced):
    add = hr.function(lambda x, y: hr.ops.Add(x, y)) if traced else hr.ops.Add
    for _ in range(2):
        for shape in [(1,), ()]:
            for item, want in [(b"a\0", b"a\0a\0"), ("é", "éé".encode()), (2, 4)]:
                x = np.array([item], object).reshape(shape)
                assert_same(
                    add(x, x), np.full(shape, want) if item == 2 else strings(want, shape=shape)
                )
            with pytest.raises(hr.errors.InvalidArgumentError, match="None"):
                add(*[np.full(shape, None)] * 2)


def test_a_warm_call_tells_the_zeros_of_an_attr_apart():
    for alpha in (-0.0, 0.0, -0.0, 0):
        assert np.signbit(hr.ops.LeakyRelu(np.array([-1.0]), alpha)) != np.signbit(alpha)


@pytest.mark.parametrize("axis", [0, 1, -1, -3])
def test_softmax_along_any_axis(axis):
    x = np.arange(24.0).reshape(2, 3, 4) / 5
    want = np.exp(x) / np.exp(x).sum(axis, keepdims=True)
    assert_same(hr.softmax(x.tolist(), axis), want, rtol=1e-12)
    assert_same(hr.function(hr.log_softmax)(x, axis), np.log(want), rtol=1e-12)
