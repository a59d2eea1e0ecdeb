import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples.layers import ramp
from tests.support import assert_same

ops = hr.ops
STRIDED = {"strides": [1, 2, 2, 1], "padding": "SAME"}
PADDED = {"padding": "EXPLICIT", "explicit_paddings": [0, 0, 4, 0, 0, 3, 0, 0]}


def test_tensorflows_answer():
    got = ops.Conv2DBackpropFilter(ramp(1, 4, 4, 1), [2, 2, 1, 2], ramp(1, 2, 2, 2), **STRIDED)
    assert_same(got, np.float32([17, 2, -9, -1, -3, 18, -8, 1]).reshape(2, 2, 1, 2))


@pytest.mark.parametrize("dtype", [np.float16, np.float64])
@pytest.mark.parametrize(
    ("name", "images", "filter", "attrs"),
    [
        ("Conv2D", (2, 5, 4, 2), (3, 2, 2, 3), STRIDED),
        ("Conv2D", (1, 1, 2, 4), (5, 2, 2, 4), STRIDED),
        ("Conv2D", (0, 3, 3, 1), (2, 2, 1, 1), STRIDED),
        ("Conv2D", (1, 3, 4, 1), (2, 3, 1, 2), STRIDED | PADDED | {"dilations": [1, 3, 2, 1]}),
        ("Conv2D", (2, 2, 4, 5), (2, 2, 2, 3), {"strides": [1, 1, 1, 2], "data_format": "NCHW"}),
        ("DepthwiseConv2dNative", (2, 5, 4, 3), (2, 3, 3, 2), STRIDED),
        ("Conv3D", (1, 3, 4, 3, 2), (2, 2, 3, 2, 2), {"strides": [1, 1, 2, 1, 1]}),
    ],
)
def test_each_weight_gets_what_it_adds_to_the_convolution(name, images, filter, attrs, dtype):
    attrs, x = {"padding": "VALID"} | attrs, ramp(*images).astype(dtype)
    units = np.eye(np.prod(filter), dtype=dtype).reshape(-1, *filter)
    parts = [getattr(ops, name)(x, unit, **attrs) for unit in units]
    out = ramp(*parts[0].shape).astype(dtype)
    want = np.reshape([(part * out).sum() for part in parts], filter)
    gradient = getattr(ops, f"{name}BackpropFilter{'V2' * (name == 'Conv3D')}")
    assert_same(gradient(x, list(filter), out, **attrs), want)
    if name == "Conv2D":
        assert_same(ops.Conv2DBackpropFilterV2(x, units[0], out, **attrs), want)


@pytest.mark.parametrize(
    ("sizes", "message"),
    [([2, 2, 1, 3], "out_backprop has shape"), ([2, 2, 1], "filter"), ([2, -2, 1, 2], "sizes")],
)
def test_sizes_that_do_not_fit(sizes, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        ops.Conv2DBackpropFilter(ramp(1, 4, 4, 1), sizes, ramp(1, 2, 2, 2), **STRIDED)
