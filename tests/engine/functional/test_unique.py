from contextlib import nullcontext

import numpy as np
import pytest

import headrace as hr
from headrace.errors import InvalidArgumentError, UnimplementedError
from tests.kernels.unique.reference import assert_identical, reference
from tests.support import build, fed, strings

WORDS = ["b", "é", "b", ""]
ROWS = np.array([[1, 2, 1], [3, 4, 3], [1, 2, 1], [0, 0, 0]])


def test_results_come_in_a_fixed_order():
    def listed(results):
        return [result.tolist() for result in results]

    x = np.array([7, 7, 3, 7])
    y, idx, counts, first = [7, 3], [0, 0, 1, 0], [3, 1], [0, 2]
    assert listed(hr.unique(x)) == [y, idx]
    assert listed(hr.unique(x, return_index=True)) == [y, idx, first]
    assert listed(hr.unique_with_counts(x)) == [y, idx, counts]
    assert listed(hr.unique_with_counts(x, return_index=True)) == [y, idx, counts, first]
    assert hr.unique(x)[1].dtype == np.int32


@pytest.mark.parametrize("watched", [False, True])
@pytest.mark.parametrize(
    "x",
    [
        strings(*WORDS),
        strings(*WORDS).astype("S"),
        *(np.array(WORDS, dtype) for dtype in (object, "U", ">U3", "T")),
        np.array([np.str_(word) for word in WORDS], object),
    ],
    ids=lambda x: str(x.dtype),
)
def test_text_keeps_its_kind(x, watched):
    seen = []
    with hr.op_callback(lambda *call: seen.append(call)) if watched else nullcontext():
        assert_identical(hr.unique(x), reference(x)[:2])
        rows = np.stack([x, x])
        assert_identical(hr.unique_with_counts(rows, axis=1, return_index=True), reference(rows, 1))
    assert len(seen) == 2 * watched


def test_lists_keep_their_strings_whole():
    assert hr.unique(["a", "a\0", "a"])[0].tolist() == ["a", "a\0"]
    assert hr.unique((b"a", b"a\0", b"a"))[0].tolist() == [b"a", b"a\0"]


def test_str_and_bytes_of_one_text_are_one_key_as_in_a_graph():
    assert hr.unique(["é", b"a", "é".encode(), "a"])[0].tolist() == ["é", b"a"]


def test_anything_that_numpy_can_view_is_accepted():
    pandas = pytest.importorskip("pandas")
    for x in (range(2), [0, 1, 0], np.array([0, 1], ">i2"), np.array([0, 1], object), b"\0\1"):
        assert hr.unique(memoryview(x) if isinstance(x, bytes) else x)[0].tolist() == [0, 1]
    assert hr.unique(pandas.Series(WORDS))[0].tolist() == ["b", "é", ""]
    assert hr.unique(pandas.DataFrame(ROWS), axis=0)[1].tolist() == [0, 1, 0, 2]
    assert hr.unique([2**63, 1, 2**63 + 1])[0].tolist() == [2**63, 1, 2**63 + 1]


@pytest.mark.parametrize("dtype", ["int8", "float64", "O", "S1", "U1", "T"])
def test_nothing_gives_nothing(dtype):
    x = np.empty(0, dtype)
    assert_identical(hr.unique_with_counts(x, return_index=True), reference(x))


@pytest.mark.parametrize("shape_of", [np.shape, lambda x: None])
@pytest.mark.parametrize("out_idx", ["int32", "int64"])
@pytest.mark.parametrize(
    ("x", "axis"),
    [(strings(*WORDS), None), (np.empty(0), None), (ROWS, 0), (ROWS, -1), (ROWS, -2), (ROWS, 1)],
)
def test_a_graph_gives_the_same(x, axis, out_idx, shape_of):
    def both(x):
        options = {"axis": axis, "out_idx": out_idx, "return_index": True}
        return *hr.unique_with_counts(x, **options), *hr.unique(x, **options, name="dedup")

    graph, tensors, feeds = build(both, {"x": x}, fed(shape_of))
    y, idx, counts, first = reference(x, axis or 0, out_idx)
    with hr.Session(graph) as session:
        assert_identical(session.run(tensors, feeds), (y, idx, counts, first, y, idx, first))
    assert tensors[4].name == "dedup:0"


def test_an_array_becomes_a_constant_while_a_graph_is_built():
    with hr.Graph().as_default():
        assert isinstance(hr.unique(np.arange(3))[0], hr.Tensor)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (ROWS, {}, r"vector, got shape \[4, 3\]; give an axis"),
        (3, {}, "must be a vector"),
        (3, {"axis": 0}, "out of range for rank 0"),
        (ROWS, {"axis": 2}, "axis 2 is out of range"),
        (ROWS, {"axis": 0.0}, "axis: expected int"),
        ([1], {"out_idx": "int8"}, "out_idx: .*int32, int64"),
        ([[1], [1, 2]], {}, "not an array"),
        (np.array([b"a"] * 5000 + [None], object), {}, "position 5000 is None"),
        (np.array([None, "a"], object), {}, "position 0 is None"),
        (["a", 1], {}, "position 1 is 1"),
        ([["a", "b"], ["c", None]], {"axis": 1}, r"position \[1, 1\] is None"),
        (np.array(["a", None], np.dtypes.StringDType(na_object=None)), {}, "position 1 is None"),
        (np.ma.array([1, 2], mask=[0, 1]), {}, "masked"),
    ],
)
def test_bad_input_is_explained(x, options, message):
    with pytest.raises(InvalidArgumentError, match=f"Unique: .*{message}"):
        hr.unique(x, **options)


@pytest.mark.parametrize("dtype", ["complex64", "V4", "i4,i4"])
def test_other_dtypes_are_refused(dtype):
    with pytest.raises(UnimplementedError, match="not supported"):
        hr.unique(np.zeros(2, dtype))
