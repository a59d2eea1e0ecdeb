"""The TensorArray ops."""

import numpy as np
import pytest

import headrace as hr
from tests.graph_files import FORMATS, load, reloaded, run
from tests.support import assert_same
from tests.switch_merge import FLOAT, TRUE, Writer

errors = hr.errors
PAIRS = "shape { dim { size: 2 } }"
MATRIX = np.float32([[1, 2], [3, 4], [5, 6]])


class Array:
    def __init__(self, w, size, **attrs):
        self.w, self.handle = w, w.op("TensorArrayV3", w.int(size), dtype=FLOAT, **attrs)
        self.flow = f"{self.handle}:1"

    def get(self, kind, *inputs, **attrs):
        attrs |= {} if kind == "Size" else {"dtype": FLOAT}
        return self.w.op(f"TensorArray{kind}V3", self.handle, *inputs, self.flow, **attrs)

    def put(self, kind, *inputs):
        self.flow = self.w.op(f"TensorArray{kind}V3", self.handle, *inputs, self.flow, T=FLOAT)
        return self


@pytest.mark.parametrize("form", FORMATS)
def test_a_scan_into_a_growing_array(tmp_path, form):
    w = Writer()
    rows = Array(w, 3, element_shape=PAIRS).put("Scatter", w.int([0, 1, 2]), "x")
    sums = Array(w, 0, dynamic_size=TRUE)

    def body(b, i, total, flow):
        total = b.op("AddV2", total, b.op("TensorArrayReadV3", rows.handle, i, rows.flow))
        return [total, b.op("TensorArrayWriteV3", sums.handle, i, total, flow)]

    _, sums.flow = w.repeat(3, body, w.const([0, 0]), sums.flow)
    fetches = [sums.get("Gather", w.int([2, 0])), sums.get("Size")]
    graph = reloaded(load(tmp_path, str(w)), tmp_path, form)
    assert_same(run(graph, fetches, {"x": MATRIX}), [np.float32([[9, 12], [1, 2]]), np.int32(3)])


def test_split_concat_and_close(tmp_path):
    w = Writer()
    array = Array(w, 2).put("Split", "x", w.const([1, 2], "DT_INT64"))
    joined, second = array.get("Concat"), array.get("Read", w.int(1))
    closed = w.op("TensorArrayCloseV3", array.handle, f"^{joined}")
    got = run(load(tmp_path, str(w)), [joined, f"{joined}:1", second, closed], {"x": MATRIX})
    assert_same(got[:3], [MATRIX, np.int64([1, 2]), MATRIX[1:]])


@pytest.mark.parametrize("attrs", [{"element_shape": PAIRS}, {"identical_element_shapes": TRUE}])
def test_unwritten_elements_are_zeros(tmp_path, attrs):
    w = Writer()
    array = Array(w, 2, **attrs).put("Write", w.int(1), "x")
    fetches = [array.get("Read", w.int(0)), array.get("Concat")]
    got = run(load(tmp_path, str(w)), fetches, {"x": [1, 2]})
    assert_same(got, [np.float32([0, 0]), np.float32([0, 0, 1, 2])])


def test_a_flow_that_nothing_reads_is_still_a_float(tmp_path):
    w = Writer()
    flow = Array(w, 1).put("Write", w.int(0), "x").flow
    assert_same(run(load(tmp_path, str(w)), flow, {"x": 5}), np.float32(0))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda w, a: a.put("Write", w.int(2), w.const([1, 2])), "not in a list of length 2"),
        (lambda w, a: a.put("Write", w.int(0), w.const([1])), "element shape is"),
        (lambda w, a: a.put("Scatter", w.int([0, 1, 2]), "x"), "the size of 'TensorArrayV3"),
        (lambda w, a: a.put("Split", w.const([1, 2]), w.const([2], "DT_INT64")), "the size of"),
    ],
)
def test_the_size_and_the_element_shape_are_kept(tmp_path, change, fault):
    w = Writer()
    size = change(w, Array(w, 2, element_shape=PAIRS)).get("Size")
    with pytest.raises(errors.InvalidArgumentError, match=fault):
        run(load(tmp_path, str(w)), size, {"x": MATRIX})


@pytest.mark.parametrize(
    ("flow", "fault"),
    [
        (lambda w, a: w.op("Neg", a.flow), "its own TensorArray"),
        (lambda w, a: Array(w, 1).flow, "its own TensorArray"),
        (
            lambda w, a: w.op("Identity", a.flow, "^" + a.put("Write", w.int(0), "x").flow),
            "ordered by a control edge",
        ),
    ],
)
def test_an_array_that_its_flow_does_not_describe_is_refused(tmp_path, flow, fault):
    w = Writer()
    array, other = Array(w, 1, element_shape=PAIRS), Array(w, 4).get("Size")
    array.flow = flow(w, array)
    read = array.get("Read", w.int(0))
    graph = load(tmp_path, str(w))
    assert run(graph, other) == 4
    with pytest.raises(errors.UnimplementedError, match=fault):
        run(graph, read, {"x": [1, 2]})
