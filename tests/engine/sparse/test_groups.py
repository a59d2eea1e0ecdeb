from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr

Invalid = hr.errors.InvalidArgumentError
# The dense shape of three of these has far more elements than int64 can count.
INDEX = st.sampled_from([0, 1, 2, 2**31, 2**62])


@settings(deadline=None)
@given(st.lists(st.tuples(INDEX, INDEX, INDEX)), st.lists(st.integers(0, 2), unique=True))
def test_groups_are_those_of_groupby(entries, dims):
    def key(position):
        return tuple(entries[position][dim] for dim in dims)

    order = sorted(range(len(entries)), key=lambda position: (key(position), entries[position]))
    want = [(found, list(positions)) for found, positions in groupby(order, key)]
    x = hr.SparseTensor(entries, np.arange(len(entries)), [2**63 - 1] * 3)
    groups = x.reorder(dims).group(dims)
    assert len(groups) == len(want)
    for _ in range(2):
        assert [(group.key, group.values.tolist()) for group in groups] == want
    for group in groups:
        assert np.array_equal(group.indices, x.indices[group.values])


def test_thousands_of_groups_are_views_of_any_layout():
    indices = np.asfortranarray(np.column_stack(np.divmod(np.arange(5000), 2)))
    x = hr.SparseTensor(indices, np.arange(10_000)[::2], [2500, 2])
    groups = x.group(-2)
    assert isinstance(groups, hr.GroupIterable)
    assert [(key, values.tolist()) for key, _, values in groups] == [
        ((row,), [4 * row, 4 * row + 2]) for row in range(2500)
    ]
    first = next(iter(groups))
    assert np.shares_memory(first.indices, indices) and np.shares_memory(first.values, x.values)


def test_only_the_grouped_dimensions_need_order():
    x = hr.SparseTensor([[0, 1], [0, 0], [1, 1]], [1, 2, 3], [2, 2])
    assert [group.values.tolist() for group in x.group([0])] == [[1, 2], [3]]
    with pytest.raises(Invalid, match=r"indices\[1\] = \[0, 0\] is out of order.*reorder\(\[1\]\)"):
        x.group([1])
    with pytest.raises(Invalid, match=r"indices\[1\] = \[0, 0\] is out of order.*reorder\(\)"):
        hr.SparseTensor([[1, 0], [0, 0]], [1, 2], [2, 2]).group([0])


@pytest.mark.parametrize(
    ("dims", "message"),
    [([2], "out of range"), ([0, -2], "twice"), ([0.0], "dims must"), ("0", "dims must")],
)
def test_bad_dims_are_refused(dims, message):
    with pytest.raises(Invalid, match=message):
        hr.SparseTensor([[0, 0]], [1], [1, 1]).group(dims)
