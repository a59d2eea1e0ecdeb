import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, plan_of

IDS = np.int64([[0, 2, 2], [4, 1, 9]])
NONE = np.int64([])
ENCODERS = {
    "DenseBincount": lambda x: hr.ops.DenseBincount(x, np.int64(5), NONE),
    "RaggedBincount": lambda x: hr.ops.RaggedBincount([0, 1, 6], x.reshape(-1), np.int64(5), NONE),
    "OneHot": lambda x: hr.ops.OneHot(x, 5, np.int64(3), np.int64(-1)),
}


def planned_ops(function):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64, [None, 3])
        ends = function(x)
    results = [
        hr.Session(graph, hr.Config(optimize=on)).run(ends, {x: IDS}) for on in (True, False)
    ]
    for got, want in zip(*results, strict=True):
        assert_same(got, want)
    return [step.node.op for step in plan_of(graph, ends, [x]).steps if step.node.op != "Reshape"]


@pytest.mark.parametrize("name", ENCODERS)
def test_the_cast_goes_unless_the_integers_are_read_too(name):
    assert planned_ops(lambda x: [hr.ops.Cast(ENCODERS[name](x), hr.float32)]) == [name]
    both = planned_ops(lambda x: [y := ENCODERS[name](x), hr.ops.Cast(y, hr.float32)])
    assert both == [name, "_Fused"]


def test_weighted_counts_are_summed_as_integers():
    weights = np.full((2, 3), 2**24 + 1)
    ops = planned_ops(
        lambda x: [hr.ops.Cast(hr.ops.DenseBincount(x, np.int64(5), weights), hr.float32)]
    )
    assert ops == ["DenseBincount", "_Fused"]


def test_a_float32_count_goes_past_two_to_the_24():
    counts = hr.ops.DenseBincount(np.zeros(2**24 + 4, np.int32), np.int32(1), np.float32([]))
    assert counts.tolist() == [2**24 + 4]
