"""Local response normalisation."""

import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples.layers import ramp
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
NARROW = {"depth_radius": 1, "bias": 2, "alpha": 0.5}


@pytest.mark.parametrize(
    ("attrs", "want"),
    [
        ({}, [-0.707107, 0.471405, 0, -0.471405]),
        ({"depth_radius": 2**40}, [-0.707107, 0.471405, 0, -0.471405]),
        ({**NARROW, "beta": 0.75}, [-0.602639, 0.401759, 0, -0.707107]),
        ({**NARROW, "beta": 1}, [-0.352941, 0.235294, 0, -0.5]),
        ({**NARROW, "beta": 0.3}, [-1.578685, 1.052457, 0, -1.319508]),
    ],
)
def test_lrn_gives_tensorflows_answers(attrs, want):
    assert_same(hr.ops.LRN(ramp(1, 1, 1, 4), **attrs).ravel(), np.float32(want), rtol=1e-5)


@pytest.mark.parametrize("radius", [0, 3])
def test_no_window_reaches_another_pixel(radius):
    x = ramp(2, 50, 50, 9).astype(np.float16) * 100
    band = abs(np.arange(9) - np.arange(9)[:, None]) <= radius
    want = x / np.sqrt(1 + x.astype(np.float64) ** 2 @ band)
    assert_same(hr.ops.LRN(x, depth_radius=radius), want.astype(np.float16), rtol=1e-3)
    with pytest.raises(Invalid, match="input must be of rank 4"):
        hr.ops.LRN(x[0])
