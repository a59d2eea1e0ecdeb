import numpy as np
import pytest

import headrace as hr
from headrace import ops
from tests.support import assert_same


@pytest.mark.parametrize(
    ("value", "truth"), [(0.0, False), (2, True), ("", False), ([0], True), (np.zeros(0), False)]
)
def test_to_bool(value, truth):
    assert_same(ops.ToBool(value), np.array(truth))


def test_a_fake_param_has_no_elements_where_a_size_is_unknown():
    assert_same(ops.FakeParam(hr.int32, [None, 2]), np.zeros((0, 2), np.int32))


def test_optionals():
    some, none = ops.OptionalFromValue([np.int32([1, 2])]), ops.OptionalNone()
    assert [ops.OptionalHasValue(optional) for optional in (some, none)] == [True, False]
    assert_same(list(ops.OptionalGetValue(some, [hr.int32], [[None]])), [np.int32([1, 2])])
    for optional, dtypes, shapes, fault in [
        (none, [hr.int32], [None], "holds nothing"),
        (some, [hr.int64], [None], "component 0 is int32"),
        (some, [hr.int32], [[3]], "component 0 is int32"),
        (some, [hr.int32] * 2, [None] * 2, "not 2"),
    ]:
        with pytest.raises(hr.errors.InvalidArgumentError, match=fault):
            ops.OptionalGetValue(optional, dtypes, shapes)
