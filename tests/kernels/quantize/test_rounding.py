"""The answers are TensorFlow's, to the bit."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops, nan, inf, f32, i32 = hr.ops, np.nan, np.inf, np.float32, np.int32
X = f32([-9, -1.5, -0.26, 0.5, 2.5, 9])
ROWS = X.reshape(2, 3)
# Halfway between levels, where dividing by the step and multiplying by its inverse disagree.
TIES = f32([0.5, 1.5, 2.5, 3.5, 4.5, 5.5]) * f32(1 / 7)
RANGE = {"input_min": -4.0, "input_max": 3.0, "num_bits": 3}


@pytest.mark.parametrize(
    ("call", "want"),
    [
        (
            lambda: ops.FakeQuantWithMinMaxArgs(inputs=X),
            f32([-6.0235295, -1.5058824, -0.28235295, 0.5176471, 2.4941177, 5.9764705]),
        ),
        (
            lambda: ops.FakeQuantWithMinMaxArgs(
                inputs=X, min=1.0, max=5.0, num_bits=4, narrow_range=True
            ),
            f32([0, 0, 0, 0.5714286, 2.5714288, 4]),
        ),
        (
            lambda: ops.FakeQuantWithMinMaxArgs(inputs=X, min=-5.0, max=-1.0, num_bits=16),
            f32([-4, -1.5000229, -0.26001373, 0, 0, 0]),
        ),
        (
            lambda: ops.FakeQuantWithMinMaxArgs(inputs=X, min=-0.5, max=2.5, num_bits=2),
            f32([-1, -1, 0, 1, 2, 2]),
        ),
        (
            lambda: ops.FakeQuantWithMinMaxArgs(inputs=TIES, min=0.0, max=1.0, num_bits=3),
            f32([0.14285715, 0.2857143, 0.42857146, 0.5714286, 0.71428573, 0.8571429]),
        ),
        (
            lambda: ops.FakeQuantWithMinMaxVars(inputs=TIES, min=0.0, max=1.0, num_bits=3),
            f32([0.14285715, 0.2857143, 0.42857146, 0.42857146, 0.71428573, 0.8571429]),
        ),
        (lambda: ops.FakeQuantWithMinMaxVars(inputs=X, min=0.0, max=0.0), f32([0, 0, 0, 0, 0, 0])),
        (
            lambda: ops.FakeQuantWithMinMaxVarsPerChannel(
                inputs=ROWS, min=f32([-1, 0, -0.3]), max=f32([1, 0, 7])
            ),
            f32([[-0.9960785, 0, -0.25764707], [0.5019608, 0, 7.0137258]]),
        ),
        (lambda: ops.QuantizeAndDequantizeV2(input=X, **RANGE), f32([-9, -0, -0, 0, 3, 9])),
        (
            lambda: ops.QuantizeAndDequantizeV2(input=X, **RANGE, range_given=True),
            f32([-4, -2, -0, 0, 2, 3]),
        ),
        (
            lambda: ops.QuantizeAndDequantizeV2(
                input=X, **RANGE, range_given=True, narrow_range=True
            ),
            f32([-4, -1.3333334, -0, 0, 2.6666667, 4]),
        ),
        (
            lambda: ops.QuantizeAndDequantizeV2(
                input=X, **RANGE, range_given=True, signed_input=False
            ),
            f32([0, 0, 0, 0.42857143, 2.5714285, 3]),
        ),
        (lambda: ops.QuantizeAndDequantizeV2(input=X * 0, **RANGE), f32([-0, -0, -0, 0, 0, 0])),
        (
            lambda: ops.QuantizeAndDequantizeV4(
                input=X, **RANGE, range_given=True, round_mode="HALF_UP"
            ),
            f32([-4, -1, 0, 1, 3, 3]),
        ),
        (lambda: ops.QuantizeAndDequantizeV3(input=X, **RANGE), f32([-4, -2, -0, 0, 2, 3])),
        (
            lambda: ops.QuantizeAndDequantizeV3(
                input=ROWS, input_min=f32([-2, 0]), input_max=f32([1, 5]), num_bits=4, axis=0
            ),
            f32([[-2, -1.5, -0.25], [0.71428573, 2.857143, 5]]),
        ),
        (
            lambda: ops.QuantizeAndDequantizeV3(
                input=ROWS, input_min=X[:3], input_max=X[:3], num_bits=4, axis=1, range_given=False
            ),
            f32([[-9, -1.4285715, -0], [0, 2.5, 9]]),
        ),
    ],
)
def test_values(call, want):
    assert_same(call(), want)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.FakeQuantWithMinMaxArgs(X, min=1.0, max=1.0), r"min must be below max"),
        (lambda: ops.FakeQuantWithMinMaxArgs(X, num_bits=17), r"num_bits must be 2 to 16"),
        (lambda: ops.FakeQuantWithMinMaxVars(X, [0.0], 1.0), r"min must be a scalar"),
        (
            lambda: ops.FakeQuantWithMinMaxVarsPerChannel(ROWS, X[:3], X),
            r"last sizes of inputs and max",
        ),
        (lambda: ops.QuantizeAndDequantizeV2(X, 1, 0, range_given=True), r"must not be above"),
        (lambda: ops.QuantizeAndDequantizeV2(X, 0, 1, num_bits=62), r"num_bits must be 1 to 61"),
        (lambda: ops.QuantizeAndDequantizeV2(X, 0, 1, axis=1), r"axis 1 is out of range"),
        (lambda: ops.QuantizeAndDequantizeV2(X, 0, 1, axis=-2), r"at least -1"),
        (
            lambda: ops.QuantizeAndDequantizeV3(X, 0, 1, 8, axis=0),
            r"input_min must have shape \[6\]",
        ),
    ],
)
def test_refused(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()


def test_the_first_version_has_its_range_in_attrs():
    assert_same(ops.QuantizeAndDequantize(X, **RANGE, range_given=True), f32([-4, -2, 0, 0, 2, 3]))
