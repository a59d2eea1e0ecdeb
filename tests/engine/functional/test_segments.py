import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, build, fed

Invalid = hr.errors.InvalidArgumentError
DATA = np.int32([[1, 2], [3, 4], [6, 7], [9, 9]])
IDS = np.uint8([2, 0, 2, 0])
LOW, HIGH = -(2**31), 2**31 - 1


def in_graph(shape_of):
    def run(function, **arguments):
        graph, result, feeds = build(function, arguments, fed(shape_of))
        with hr.Session(graph) as session:
            return session.run(result, feeds)

    return run


each_way = pytest.mark.parametrize(
    "run", [lambda f, **named: f(**named), in_graph(np.shape), in_graph(lambda array: None)]
)


@each_way
@pytest.mark.parametrize(
    ("function", "want"),
    [
        (hr.segment_sum, np.int32([[12, 13], [0, 0], [7, 9]])),
        (hr.segment_mean, np.float64([[6, 6.5], [0, 0], [3.5, 4.5]])),
        (hr.segment_max, np.int32([[9, 9], [LOW, LOW], [6, 7]])),
        (hr.segment_min, np.int32([[3, 4], [HIGH, HIGH], [1, 2]])),
    ],
)
def test_ids_in_any_order(run, function, want):
    assert_same(run(function, data=DATA, segment_ids=IDS), want)
    assert_same(run(function, data=DATA, segment_ids=IDS, num_segments=4), want[[0, 1, 2, 1]])
    assert_same(run(function, data=DATA[:0], segment_ids=IDS[:0]), want[:0])


@each_way
def test_negative_ids_are_left_out(run):
    got = run(hr.segment_mean, data=np.float32([1, 50, 2]), segment_ids=np.int32([0, -1, 0]))
    assert_same(got, np.float32([1.5]))


def test_narrow_dtypes_do_not_overflow_in_a_mean_or_a_count():
    assert_same(hr.segment_mean(np.float16([60000, 60000]), [0, 0]), np.float16([60000]))
    assert_same(hr.segment_mean(np.int8([100, 101]), [0, 0]), np.float64([100.5]))
    assert_same(hr.segment_sum([True, True, False], [0, 0, 1]), np.int64([2, 0]))


@each_way
def test_embedding_lookup(run):
    assert_same(run(hr.embedding_lookup, table=DATA, ids=IDS.reshape(2, 2)), DATA[[[2, 0], [2, 0]]])


def test_bad_ids_are_refused():
    with pytest.raises(Invalid, match=r"-1 is not in \[0, 4\)"):
        hr.embedding_lookup(DATA, [0, -1])
    with pytest.raises(Invalid, match="segment_ids: expected int64"):
        hr.segment_sum([1], [0.5])
    with pytest.raises(Invalid, match=r"segment_ids\[0\] = 2 is not in \[0, 2\)"):
        hr.segment_sum(DATA, IDS, 2)
