"""The bias before an activation."""

import pytest

import headrace as hr

Invalid = hr.errors.InvalidArgumentError


def test_the_old_bias_add_uses_the_last_axis():
    assert hr.ops.BiasAddV1([[[1, 2], [3, 4]]], [10, 20]).tolist() == [[[11, 22], [13, 24]]]
    with pytest.raises(Invalid, match="bias has length 1"):
        hr.ops.BiasAddV1([[1, 2]], [10])
