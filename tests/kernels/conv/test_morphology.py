"""Greyscale dilation."""

import numpy as np
import pytest

import headrace as hr
from tests.kernels.conv.reference import geometries, windows
from tests.kernels.samples.layers import ramp
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
ONES = [1, 1, 1, 1]


@pytest.mark.parametrize("dtype", ["float32", "int16"])
def test_dilation_matches_its_definition(dtype):
    rng = np.random.default_rng(0)
    lowest = (np.finfo if dtype == "float32" else np.iinfo)(dtype).min
    for size, geometry, attrs in geometries(rng, dilate=True, explicit=False):
        x, w = rng.integers(-9, 9, (2, *size, 3)), rng.integers(-9, 9, (*geometry[0], 3))
        want = (windows(x, *geometry, -np.inf) + w.transpose(2, 0, 1)).max((4, 5), initial=lowest)
        attrs["rates"] = attrs.pop("dilations")
        assert_same(
            hr.ops.Dilation2D(x.astype(dtype), w.astype(dtype), **attrs), want.astype(dtype)
        )


def test_dilation_gives_tensorflows_answers():
    got = hr.ops.Dilation2D(ramp(1, 3, 4, 1), ramp(2, 2, 1), [1, 1, 2, 1], [1, 2, 1, 1], "SAME")
    assert got.ravel().tolist() == [3, -1, 4, 1, 3, -1]
    x, w = np.uint8([[[[250], [20]]]]), np.uint8([[[10], [1]]])
    assert hr.ops.Dilation2D(x, w, ONES, ONES, "SAME").ravel().tolist() == [21, 30]
    got = hr.ops.Dilation2D(np.float32([[[[np.nan], [2]]]]), ramp(1, 2, 1), ONES, ONES, "VALID")
    assert got.item() == 4


def test_the_filter_needs_the_images_channels():
    with pytest.raises(Invalid, match="channels of input and filter"):
        hr.ops.Dilation2D(ramp(1, 2, 2, 3), ramp(1, 1, 1), ONES, ONES, "SAME")
