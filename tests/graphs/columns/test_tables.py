import datetime
import decimal
import gc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import headrace as hr
from headrace.graphs.types.conversion import to_array
from tests.support import assert_same, strings

BIG = 2**53
Invalid = hr.errors.InvalidArgumentError


def test_numbers_are_not_copied_and_outlive_their_column():
    x = np.arange(10_000)
    for column in (pd.Series(x, copy=False), pa.array(x)[3:], pl.Series(pa.array(x))):
        assert np.shares_memory(to_array(column), x)
    numbers, text = to_array(pa.array(range(10_000))), to_array(pa.array(["ab"] * 999), None, True)
    gc.collect()
    _ = [pa.array(["z" * 9] * n) for n in (999, 10_000)]
    assert_same(numbers, x)
    assert set(np.asarray(text)) == {b"ab"}


@pytest.mark.parametrize("make", [pd.Series, pl.Series, pa.array])
def test_a_nan_in_a_float_column_is_no_null(make):
    column = make([np.nan, 1.0, np.nan])
    assert hr.unique(column)[1].tolist() == [0, 1, 2]
    assert hr.unique(column, equal_nan=True)[1].tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(["a", "bc"]), pd.Series(["a"], dtype="category"), pd.Index([1, 2]),
        pd.array([1, 2], "UInt8"), pa.array(["a", "bc"]), pa.array([b"a"]), pl.Series(["a", "bc"]),
        pl.Series(["a"], dtype=pl.Categorical), pl.Series([True]), pa.array([b"ab"], pa.binary(2)),
        pd.Series([1.5], dtype="Sparse[float]"), pl.Series([3, 4], dtype=pl.Object).cast(pl.Object),
    ],
)  # fmt: skip
def test_unique_gives_the_kind_of_array_that_numpy_does(column):
    y, want = hr.unique(column)[0], hr.unique(np.asarray(column))[0]
    assert (y.dtype, y.tolist()) == (want.dtype, want.tolist())


def test_a_trailing_nul_is_kept():
    assert hr.unique(pl.Series(["k", "k\0"]))[0].tolist() == ["k", "k\0"]


def test_times_and_nat():
    days = np.array(["2020-01-02", "NaT", "2020-01-01", "2020-01-02"], "M8[D]")
    for x in (days, days.astype(">M8[s]"), days - days[0]):
        y, idx = hr.unique(x)
        assert (y.tolist(), idx.tolist()) == (x[[0, 2]].tolist(), [0, -1, 1, 0])
    noon = datetime.time(12)
    assert hr.unique(pa.array([noon, None], pa.time32("s")))[0] == np.timedelta64(12, "h")
    assert hr.unique([noon, noon])[0].tolist() == [noon]
    assert hr.unique(np.stack([days, days]), axis=0)[1].tolist() == [0, 0]


@pytest.mark.parametrize("axis", [None, 0])
def test_equal_nan_in_a_graph(axis):
    x = np.float32([np.nan, -0.0, 1, -np.nan, 0.0])
    x = x if axis is None else np.stack([x, x * 2], 1)

    def dedup(x):
        return hr.unique_with_counts(x, axis=axis, equal_nan=True, return_index=True)

    assert [part.tolist() for part in dedup(x)[1:]] == [[0, 1, 2, 0, 1], [2, 2, 1], [0, 1, 2]]
    assert_same(hr.function(dedup)(x), dedup(x))


@pytest.mark.parametrize("kind", [pa.list_(pa.float32(), 2), pa.large_list(pa.float32())])
def test_lists_of_one_length_are_a_matrix(kind):
    column = pa.array([[9, 9], [1, None], None, [3, 4]], kind)[1:]
    assert_same(to_array(column), np.float32([[1, np.nan], [np.nan, np.nan], [3, 4]]))
    assert_same(to_array(pl.Series([["a"], ["b"]])), strings("a", "b", shape=(2, 1)))


def test_a_frame_is_also_a_matrix():
    frame = {"a": [1, 2], "b": [0.5, None]}
    for make in (pd.DataFrame, pl.DataFrame, pa.table):
        assert_same(to_array(make(frame)), np.array([[1, 0.5], [2, np.nan]]))
        assert hr.unique(make({"a": ["x", "x"], "b": ["y", "y"]}), axis=0)[0].tolist() == [
            ["x", "y"]
        ]


def lying(offsets):
    buffers = [None, pa.py_buffer(np.int32(offsets)), pa.py_buffer(b"abc")]
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (pd.Series([1, None], dtype="Int64", name="id"), "column 'id': row 1 is null"),
        (pl.Series("n", [None]).cast(pl.Boolean), "column 'n': row 0 is null"),
        (pa.array([[1], [2, 3]]), "row 1 is a list of 2, but the first is one of 1"),
        (pa.table({"p": [decimal.Decimal(1)]}), "column 'p': Arrow's type decimal128"),
        (pd.DataFrame({"id": [BIG + 1], "x": [0.5]}), "column 'id': .* would round"),
        (pl.DataFrame({"n": [1], "s": ["a"]}), "column 's' is not of the kind of 'n'"),
        (lying([0, 99, 3]), "string 0 lies outside"),
        (pa.DictionaryArray.from_arrays([5], ["a"], safe=False), "outside the column's dictionary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_a_tensor_is_named(value, message):
    with pytest.raises(hr.errors.OpError, match=message):
        hr.identity(value)


def test_to_arrow_goes_there_and_back():
    results = {
        "text": strings("é", ""),
        "raw": strings(b"\xc3", b"\xa9"),
        "flag": np.array([True, False]),
        "half": np.float16([1, np.nan]),
        "cube": np.arange(12, dtype=np.int16).reshape(2, 3, 2)[:, ::-1],
        "words": strings("a", "b", shape=(2, 1)),
    }
    table = hr.to_arrow(results)
    table.validate(full=True)
    assert list(map(str, table.schema.types[:2])) == ["large_string", "large_binary"]
    assert pa.types.is_fixed_size_list(table["cube"].type)
    assert_same({name: to_array(table[name]) for name in results}, results)
    assert pl.DataFrame(table)["text"].to_list() == list(table.to_pandas()["text"]) == ["é", ""]
    assert hr.to_arrow({"mean": np.array(0.5)}).to_pydict() == {"mean": [0.5]}
    assert hr.to_arrow({"none": np.zeros((0, 2))}).num_rows == 0
    days = np.array(["2020-01-01", "NaT"], "M8[D]")
    assert hr.to_arrow({"day": days})["day"].to_pylist() == [datetime.date(2020, 1, 1), None]


@pytest.mark.parametrize(
    ("results", "message"),
    [
        ({"a": [1], "b": [1, 2]}, "'a' has 1 row, but 'b' has 2 rows"),
        ({"a": [1], "b": 1}, "'b' has no rows"),
        ({"z": [1j]}, "column 'z': Arrow has no type for complex128"),
        ([1], "a dict of arrays"),
    ],
)
def test_to_arrow_refuses(results, message):
    with pytest.raises(hr.errors.OpError, match=message):
        hr.to_arrow(results)


def test_decode():
    assert hr.strings.decode(strings("é", "", shape=(2, 1))).tolist() == [["é"], [""]]
    assert hr.strings.decode([b"\xff"], errors="replace").tolist() == ["\ufffd"]
    with pytest.raises(Invalid, match=r"the string at \[1\] is not UTF-8"):
        hr.strings.decode([b"a", b"\xff"])
