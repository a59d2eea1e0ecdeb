"""LowerBound and UpperBound, against NumPy's search of each row."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same


@pytest.mark.parametrize(("op", "side"), [("LowerBound", "left"), ("UpperBound", "right")])
@pytest.mark.parametrize("length", [0, 1, 7, 8])
@pytest.mark.parametrize("width", [9, 70])
def test_each_row_is_searched(op, side, length, width):
    drawn = np.random.default_rng(0).choice([-1, 0, 2, 3, np.inf, np.nan], (6, length + width))
    table, values = np.sort(drawn[:, :length]), drawn[:, length:]
    want = [row.searchsorted(wanted, side) for row, wanted in zip(table, values, strict=True)]
    # TensorFlow counts the entries that are less than a value, and none is less than NaN.
    want = np.where(np.isnan(values), 0, want) if side == "left" else want
    assert_same(getattr(hr.ops, op)(table, values), np.int32(want))
