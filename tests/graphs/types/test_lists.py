"""Lists of which NumPy would lose something."""

from collections import deque

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.types.conversion import to_array

BIG = 2**53
DAY = np.ma.array([4, -999], mask=[False, True])


@pytest.mark.parametrize(
    ("value", "want"),
    [
        ([np.uint64(BIG), np.uint64(BIG + 1), 5], [BIG, BIG + 1, 5]),
        (deque([np.uint64(1), -BIG - 1, np.True_]), [1, -BIG - 1, 1]),
        ([np.array(BIG + 1, "u8"), np.int8(-1)], [BIG + 1, -1]),
        ([np.array([BIG + 1], "u8"), np.array([-1])], [[BIG + 1], [-1]]),
        ([np.uint64(2**64 - 1), np.int64(1)], [2**64 - 1, 1]),
        ([1e300, 1], [1e300, 1.0]),
    ],
)
def test_integers_of_mixed_types_stay_exact(value, want):
    assert to_array(value).tolist() == want


def test_unique_refuses_to_round_keys():
    keys = [BIG, BIG + 1, 0.5]
    with pytest.raises(hr.errors.InvalidArgumentError, match="would round"):
        hr.unique(keys)
    with hr.Graph().as_default(), pytest.raises(hr.errors.InvalidArgumentError, match="round"):
        hr.unique(keys)


@pytest.mark.filterwarnings("ignore:.*masked element")
@pytest.mark.parametrize(
    "value",
    [
        [DAY, DAY],
        ([[1, 2]], [DAY]),
        deque([DAY]),
        list(DAY),
        [1, np.ma.array(2, mask=True)],
        np.ma.masked,
        DAY.view(type("Subclass", (np.ma.MaskedArray,), {})),
        [["a", "b"], DAY.astype(str)],
    ],
)
def test_masked_entries_are_refused_at_any_depth(value):
    with pytest.raises(hr.errors.InvalidArgumentError, match="masked array"):
        to_array(value)


def test_a_masked_array_that_hides_nothing_is_taken():
    assert to_array([DAY[:1], DAY[:1]]).tolist() == [[4], [4]]
