import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples import SAMPLES
from tests.support import assert_same


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("corners", "want"), [(False, [14, -20, 20, 28]), (True, [31, -15, 23, 33])]
)
def test_tensorflows_answers(corners, want, dtype):
    [call] = SAMPLES["FusedResizeAndPadConv2D"]
    call = call | {name: call[name].astype(dtype) for name in ("input", "filter")}
    got = hr.ops.FusedResizeAndPadConv2D(**call, resize_align_corners=corners)
    assert_same(got, dtype(want).reshape(1, 2, 2, 1) / 6, rtol=1e-6)
