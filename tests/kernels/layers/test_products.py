import gc

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.layers import products
from tests.rewrites import built, checked_steps, normal
from tests.support import assert_same

ops = hr.ops
ONES = [1, 1, 1, 1]
W, B = normal(24, 70), normal(70)
IMAGES, FILTER = normal(2, 20, 20, 8), normal(3, 3, 8, 20)
SAME = [[0, 0], [1, 1], [1, 1], [0, 0]]


def gelu(x):
    return 0.5 * x * (1 + ops.Tanh(0.7978845608 * (x + 0.044715 * ops.Pow(x, 3.0))))


def batch_norm(x, channels=20, **attrs):
    scale, offset, mean = normal(3, channels)
    return ops.FusedBatchNormV3(x, scale, offset, mean, 1 + mean**2, is_training=False, **attrs)


ACTIVATIONS = {
    "gelu": gelu,
    "exact gelu": lambda x: x * (0.5 * ops.Erfc(-x * 0.70710678)),
    "swish": lambda x: x * ops.Sigmoid(x),
    "hard swish": lambda x: x * (ops.Relu6(x + 3) / 6),
    "numpy's": lambda x: np.where(x > 0, x, np.expm1(x)),
    "clip": lambda x: np.minimum(np.maximum(x, -1), 2),
    "bounds that cross": lambda x: np.maximum(np.minimum(x, -1), 2),
    "two floors": lambda x: ops.Relu(np.maximum(x, 1)),
    "a scalar": lambda x: ops.Relu(x) * 3 + 1,
}


@pytest.mark.parametrize("name", ACTIVATIONS)
@pytest.mark.parametrize("rows", [0, 1, 50, 2000])
def test_any_activation_runs_inside_with_the_same_bits(name, rows):
    x = normal(rows, 24)
    x[:1, 0] = np.nan
    tolerance = 1e-6 if name == "gelu" else 0
    [step] = checked_steps(lambda x: ACTIVATIONS[name](x @ W + B), x, tolerance=tolerance)
    assert step.startswith("_Layer: MatMul AddV2 ")


def test_an_activation_of_columns_that_threads_share():
    w = normal(200, 1000)
    assert len(checked_steps(lambda x: gelu(x @ w), normal(40, 200))) == 1


def test_a_residual_block():
    def block(x, shortcut):
        y = ops.Conv2D(ops.Pad(x, SAME), FILTER, ONES, "VALID")
        return ops.Relu(shortcut + batch_norm(ops.BiasAdd(y, normal(20)))[0])

    assert checked_steps(block, IMAGES, normal(2, 20, 20, 20)) == [
        "_Layer: Pad Conv2D BiasAdd Sub Mul AddV2 AddV2 Relu"
    ]


@pytest.mark.parametrize(
    "convolve",
    [
        lambda x: ops.DepthwiseConv2dNative(x, normal(3, 3, 8, 2), [1, 2, 2, 1], "SAME"),
        lambda x: ops.Conv2D(x, normal(3, 3, 1, 16), ONES, "SAME"),
        lambda x: ops.Conv2D(x, normal(1, 3, 2, 16), ONES, "VALID", dilations=[1, 1, 2, 1]),
        lambda x: ops.Conv3D(x[:, None], normal(1, 2, 2, 8, 16), [1] * 5, "SAME"),
        lambda x: ops.Squeeze(ops.Conv2D(x[:, :1], normal(1, 3, 8, 16), ONES, "SAME"), [1]),
    ],
)
def test_keras_3_batch_norms_fold_into_each_kind_of_convolution(convolve):
    steps = checked_steps(lambda x: ops.Relu6(convolve(x) * normal(1, 16) + normal(16)), IMAGES)
    assert steps[-1].startswith("_Layer")
    assert steps[-1].endswith(" Mul AddV2 Relu6")


@pytest.mark.parametrize(
    "project",
    [
        lambda x: ops.Einsum([x, normal(4, 6, 3, 5)], "abcd,cdef->abef"),
        lambda x: ops.Reshape(ops.Reshape(x, [-1, 7, 24]) @ normal(24, 15), [-1, 7, 3, 5]),
        lambda x: ops.Reshape(
            ops.MatMul(ops.Reshape(x, [-1, 24]), normal(15, 24), transpose_b=True), [-1, 7, 3, 5]
        ),
    ],
)
def test_heads_and_tensordots(project):
    steps = checked_steps(
        lambda x, r: r + (project(x) + normal(3, 5)), normal(2, 7, 4, 6), normal(2, 7, 3, 5)
    )
    assert steps[-1].startswith("_Layer")
    assert steps[-1].endswith(" AddV2 AddV2")


@pytest.mark.parametrize(
    ("after", "rest"),
    [
        (lambda y: [y + B, y], "AddV2"),
        (lambda y: y * ops.Sum(y, 1, keep_dims=True), "Mul"),
        (lambda y: ops.Reshape(y, [-1, 2, 70]) + normal(2, 1), "AddV2"),
        (lambda y: B - y, "Sub"),
        (lambda y: y * np.float32([np.inf] * 70), "Mul"),
        (lambda y: y > 0, "Greater"),
    ],
)
def test_what_cannot_join_stays_outside(after, rest):
    assert checked_steps(lambda x: after(x @ W), normal(6, 24))[-1] == f"_Fused: {rest}"


def test_a_scalar_is_not_folded_into_the_weights():
    w = np.ones((3, 8), np.float32)
    x = np.arange(300, dtype=np.float32)[:, None].repeat(3, 1)
    graph, [end], feeds = built(lambda x: np.floor(x @ w / 3), [x])
    assert_same(hr.Session(graph).run(end, feeds), x[:, :1].repeat(8, 1))


def test_a_residual_may_broadcast_or_not_fit():
    assert len(checked_steps(lambda x, r: x @ W + r, normal(5, 24), normal(1, 70))) == 1
    with pytest.raises(hr.errors.InvalidArgumentError, match="'sum'"):
        checked_steps(lambda x, r: ops.AddV2(x @ W, r, name="sum"), normal(5, 24), normal(2, 70))


def test_an_error_names_the_member_at_fault():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [None] * 4)
        ends = [
            ops.Relu(ops.Conv2D(x, FILTER, ONES, "SAME", name="convolution")),
            ops.Relu(ops.BatchMatMulV2(x, W, name="product")),
        ]
    for end, name in zip(ends, ["convolution", "product"], strict=True):
        with pytest.raises(hr.errors.InvalidArgumentError) as caught:
            hr.Session(graph).run(end, {x: normal(1, 4, 4, 7)})
        assert caught.value.node == name


def test_weights_are_packed_once_for_all_plans_and_freed_with_them():
    gc.collect()
    before = len(products._PACKED)
    w = normal(100, 100)
    graph, ends, feeds = built(lambda x: [x @ w, ops.Relu(x @ w) @ w], [normal(2, 100)])
    session = hr.Session(graph)
    for fetches in (*ends, ends):
        session.run(fetches, feeds)
    assert len(products._PACKED) == before + 1
    del session
    gc.collect()
    assert len(products._PACKED) == before


def test_a_batch_norm_alone_is_fused_unless_its_statistics_are_read():
    x = normal(2, 4, 4, 20)
    assert checked_steps(lambda x: ops.Relu(batch_norm(x)[0]), x) == ["_Fused: Sub Mul AddV2 Relu"]
    assert checked_steps(lambda x: list(batch_norm(x)[:2]), x) == ["FusedBatchNormV3"]


@pytest.mark.parametrize(("power", "members"), [(2, "Mul"), (4, "Mul Mul Mul"), (2.5, "Pow")])
def test_small_whole_powers_are_multiplied_out(power, members):
    x = np.float32([-3.7, -0.0, 0.3, 1e30, -np.inf, np.nan])
    assert checked_steps(lambda x: ops.Pow(x, np.float32(power)), x) == [f"_Fused: {members}"]


def test_zeros_around_a_rectified_image_go_into_its_pooling():
    def pooled(x):
        return ops.MaxPool(ops.Pad(x, SAME), [1, 3, 3, 1], [1, 2, 2, 1], "VALID")

    assert checked_steps(lambda x: pooled(ops.Relu(x)), IMAGES) == ["_Fused: Relu", "MaxPool"]
    assert checked_steps(pooled, -abs(IMAGES)) == ["Pad", "MaxPool"]


@pytest.mark.parametrize("factor", [np.float32(-1.5), np.float32([-1.5])])
def test_a_single_factor_keeps_the_sign_of_a_zero(factor):
    scaled = hr.function(lambda x: x @ np.ones((4, 1), np.float32) * factor)
    assert np.signbit(scaled(np.zeros((2, 4), np.float32))).all()
