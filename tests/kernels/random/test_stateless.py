"""The stateless random ops, against TensorFlow's numbers."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, plan_of

ops = hr.ops
SEED = np.int32([-3, 7])
KEY = {"key": np.uint64([1]), "counter": np.uint64([1, 2]), "alg": 1}
# The last is past the first chunk of blocks.
PLACES = [0, 1, 4, 40_000]
NUMBERS = [
    ("RandomUniform", "float16", [0.628, 0.9287, 0.1885, 0.786]),
    ("RandomUniform", "float32", [0.9851841, 0.17296493, 0.0477525, 0.9921614]),
    (
        "RandomUniform",
        "float64",
        [0.8814728468152973, 0.42730389307623007, 0.09149104917184214, 0.06660844355501294],
    ),
    ("RandomNormal", "float16", [0.153, 0.0804, -0.5684, 0.0992]),
    ("RandomNormal", "float32", [0.15293416, 0.080403365, -0.5683364, 0.09921149]),
    (
        "RandomNormal",
        "float64",
        [0.2215444933404638, -0.45082169366577945, 1.8775856008831742, 1.668057316569584],
    ),
    ("TruncatedNormal", "float16", [0.153, 0.0804, -0.7344, -0.5493]),
    ("TruncatedNormal", "float32", [0.15293416, 0.080403365, -0.73428893, -0.5495116]),
    (
        "TruncatedNormal",
        "float64",
        [0.2215444933404638, -0.45082169366577945, 1.5441095170810308, 0.8241856996020862],
    ),
    ("RandomUniformFullInt", "int32", [-1157752189, 1167467447, -276423487, 16711461]),
    ("RandomUniformFullInt", "uint32", [3137215107, 1167467447, 4018543809, 16711461]),
    (
        "RandomUniformFullInt",
        "int64",
        [5014234507146828419, -7249823120072714692, 5873008221790238399, 282403814338793684],
    ),
    (
        "RandomUniformFullInt",
        "uint64",
        [5014234507146828419, 11196920953636836924, 5873008221790238399, 282403814338793684],
    ),
]
INTEGERS = [
    ("int32", -5, 9, [0, 8, -3]),
    ("int32", -2147483648, 2147483647, [989731459, -980016201, 329700924]),
    ("int64", -5, 9, [-4, -3, 0]),
    (
        "int64",
        -9223372036854775808,
        9223372036854775807,
        [-4209137529707947389, 1973548916782061116, -6790094955948401471],
    ),
]


@pytest.mark.parametrize(("name", "dtype", "want"), NUMBERS)
def test_numbers(name, dtype, want):
    got = getattr(ops, f"Stateless{name}")([40_001], SEED, dtype=dtype)
    # The last bits of a logarithm or a sine depend on the library.
    rtol = 4 * np.finfo(dtype).eps if "Normal" in name else 0
    assert_same(got[PLACES], np.array(want, dtype), rtol=rtol)
    keyed = ops.StatelessRandomGetKeyCounterAlg(SEED)
    assert_same(getattr(ops, f"Stateless{name}V2")([1, 7], *keyed, dtype=dtype), got[None, :7])


@pytest.mark.parametrize(("dtype", "total"), [("float32", -278.1315), ("float64", -148.8665)])
def test_truncation_rejects_the_same_numbers(dtype, total):
    got = ops.StatelessTruncatedNormal([40_001], SEED, dtype=dtype)
    assert got.sum(dtype=float) == pytest.approx(total, abs=1e-3)


@pytest.mark.parametrize(("dtype", "low", "high", "want"), INTEGERS)
def test_integers(dtype, low, high, want):
    bounds = np.array([low, high], dtype)
    assert_same(ops.StatelessRandomUniformInt([3], SEED, *bounds), np.array(want, dtype))
    keyed = *ops.StatelessRandomGetKeyCounter(SEED), 3
    assert_same(ops.StatelessRandomUniformIntV2([3], *keyed, *bounds), np.array(want, dtype))


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_key_and_counter(dtype):
    key, counter = ops.StatelessRandomGetKeyCounter(np.array([-1, 2], dtype))
    assert (key.tolist(), counter.tolist()) == ([17920545180917238815], [0, 139143306436182141])
    assert ops.StatelessRandomGetAlg() == 1


def test_the_counter_carries_and_wraps():
    last = np.uint64([2**64 - 1] * 2)
    got = ops.StatelessRandomUniformFullIntV2([9], np.uint64([5]), last, 1, dtype="uint32")
    assert got[::4].tolist() == [4279158131, 3289868317, 1491303360]


def test_shuffle():
    assert ops.StatelessShuffle(np.arange(9), **KEY).tolist() == [8, 3, 1, 4, 7, 0, 5, 6, 2]


def test_multinomial():
    logits = np.float32([[0, 1, 2], [-np.inf, np.nan, np.inf], [500, np.inf, 500]])
    want = np.int64([[2, 2, 2, 1, 1], [3, 3, 3, 3, 3], [0, 2, 2, 2, 0]])
    assert_same(ops.StatelessMultinomial(logits, 5, SEED), want)


def test_only_small_draws_are_folded():
    for size, folded in [(10, True), (2**40, False)]:
        with hr.Graph().as_default() as graph:
            numbers = ops.StatelessRandomUniform(np.int64([size]), SEED)
        steps = {step.node.op for step in plan_of(graph, [numbers]).steps}
        assert ("StatelessRandomUniform" not in steps) == folded


def test_threefry_is_refused_by_name():
    with pytest.raises(hr.errors.UnimplementedError, match="ThreeFry"):
        ops.StatelessRandomNormalV2([2], **KEY | {"alg": 2})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.StatelessRandomUniform([2], [1, 2, 3]), r"seed must have shape \[2\]"),
        (lambda: ops.StatelessRandomUniform([-1], SEED), "negative size"),
        (lambda: ops.StatelessRandomUniformInt([1], SEED, 3, 3), "less than maxval"),
        (lambda: ops.StatelessRandomNormalV2([2], **KEY | {"alg": 0}), "alg must be"),
        (lambda: ops.StatelessRandomNormalV2([2], **KEY | {"key": [1, 2]}), "key must"),
        (lambda: ops.StatelessRandomNormalV2([2], **KEY | {"counter": [1]}), "counter must"),
        (lambda: ops.StatelessMultinomial(np.zeros((1, 0)), 1, SEED), "must have a class"),
        (lambda: ops.StatelessMultinomial(np.zeros((1, 1)), -1, SEED), "cannot be negative"),
    ],
)
def test_errors(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()


def test_gamma_numbers_are_tensorflows():
    want = [
        [0.0002957, 1.8935091, 4.4256549],
        [0.1465422, 0.2299483, 3.0267727],
        [0.0027301, 1.1978732, 4.1037216],
    ]
    alpha, keyed = np.float32([0.2, 1, 3]), hr.ops.StatelessRandomGetKeyCounterAlg([1, 2])
    for got in (
        hr.ops.StatelessRandomGammaV2([3, 3], [1, 2], alpha),
        hr.ops.StatelessRandomGammaV3([3, 3], *keyed, alpha),
    ):
        np.testing.assert_allclose(got, want, 1e-6, 1e-7)


@pytest.mark.parametrize(
    ("alpha", "message"), [([1.0], "must end with"), ([1, np.nan], "must be positive")]
)
def test_gamma_refusals(alpha, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        hr.ops.StatelessRandomGammaV2([3, 2], [1, 2], alpha)
