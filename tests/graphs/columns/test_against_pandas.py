"""Random columns, in each library's forms, against pandas' answers."""

import datetime
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr

DAY = datetime.datetime(2020, 1, 1)
TEXT = st.text("ab\0é", max_size=3) | st.sampled_from(["x" * n for n in (12, 13, 16, 17, 49)])
# For each kind: its values, its Arrow types and pandas' own dtypes.
KINDS = {
    "int": (st.integers(2**53 - 1, 2**53 + 3), [pa.int64(), pa.uint64()], ["Int64", object]),
    "small": (st.integers(-3, 3), [pa.int8(), pa.int32()], ["Int8", "category"]),
    "float": (st.sampled_from([0.5, -1.0, np.inf]), [pa.float32(), pa.float64()], ["Float64"]),
    "bool": (st.booleans(), [pa.bool_()], ["boolean"]),
    "text": (
        TEXT.filter(lambda text: "\0" not in text),
        [pa.string(), pa.large_string(), pa.string_view()],
        ["string[python]", "string[pyarrow]", "category", object],
    ),
    "bytes": (TEXT.map(str.encode), [pa.binary(), pa.binary_view()], [object]),
    "moment": (
        st.integers(0, 3).map(lambda n: DAY + datetime.timedelta(hours=n)),
        [pa.timestamp("ms"), pa.timestamp("ns", "UTC")],
        ["datetime64[us]", "datetime64[ns, UTC]"],
    ),
    "date": (st.dates(DAY.date(), datetime.date(2020, 1, 4)), [pa.date32(), pa.date64()], [object]),
    "duration": (
        st.integers(-2, 2).map(datetime.timedelta),
        [pa.duration("us")],
        ["timedelta64[ms]"],
    ),
}


class Foreign:
    """Has nothing but the interface."""

    def __init__(self, column):
        self._column = column

    def __arrow_c_stream__(self, requested_schema=None):
        return self._column.__arrow_c_stream__()


@st.composite
def columns(draw, kinds=tuple(KINDS)):
    """A list with None for each null, and the same as a column."""
    kind = draw(st.sampled_from(kinds))
    values, arrow_types, dtypes = KINDS[kind]
    items = draw(st.lists(values | st.none() if draw(st.booleans()) else values, max_size=20))
    library = draw(st.sampled_from(["pandas", "arrow", "chunks", "backed", "polars", "foreign"]))
    if library == "pandas":
        return items, pd.Series(items, dtype=draw(st.sampled_from(dtypes)), name="c")
    arrow_type, skipped = draw(st.sampled_from(arrow_types)), draw(st.integers(0, 9))
    coded = kind in ("text", "small") and "view" not in str(arrow_type) and draw(st.booleans())

    def array(part):
        made = pa.array([None] * skipped + part, arrow_type)
        nulls = draw(st.sampled_from(["mask", "encode"]))
        return (made.dictionary_encode(nulls) if coded else made)[skipped:]

    if library == "arrow":
        return items, array(items)
    cut = draw(st.integers(0, len(items)))
    chunks = pa.chunked_array([array(items[:cut]), array([]), array(items[cut:])])
    if library == "polars":
        series = pl.Series("c", pa.array(items, arrow_type))
        return items, series.cast(pl.Categorical) if coded and kind == "text" else series
    if library == "backed":
        return items, pd.Series(pd.arrays.ArrowExtensionArray(chunks))
    return items, chunks if library == "chunks" else Foreign(chunks)


@settings(max_examples=600)
@given(columns(), st.sampled_from([hr.int32, hr.int64]))
def test_unique_gives_pandas_codes(drawn, out_idx):
    items, column = drawn
    codes, values = pd.factorize(np.fromiter(items, object, len(items)))
    y, idx, counts, first = hr.unique_with_counts(column, out_idx, return_index=True)
    assert (type(y), idx.dtype) == (np.ndarray, out_idx.dtype)
    assert idx.tolist() == codes.tolist()
    assert (
        y.tolist() == (np.array(list(values), y.dtype) if y.dtype.kind in "Mm" else values).tolist()
    )
    assert counts.tolist() == np.bincount(codes[codes >= 0]).tolist()
    assert first.tolist() == [items.index(value) for value in values]


@settings(max_examples=300)
@given(columns(("int", "small", "float", "bool")))
def test_a_null_is_nan_in_a_float_tensor(drawn):
    items, column = drawn
    want = pd.Series(items, dtype=object).astype("Float64").to_numpy(float, na_value=np.nan)
    np.testing.assert_array_equal(fed(column, hr.float64), want)


@settings(max_examples=300)
@given(columns(("int", "text", "bytes")))
def test_a_null_is_an_error_in_any_other(drawn):
    items, column = drawn
    dtype = hr.int64 if any(isinstance(item, int) for item in items) else hr.string
    if None in items:
        with pytest.raises(
            hr.errors.InvalidArgumentError, match=f"row {items.index(None)} is null"
        ):
            fed(column, dtype)
    else:
        assert fed(column, dtype).tolist() == [x.encode() if type(x) is str else x for x in items]


def fed(column, dtype):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(dtype, [None])
    return hr.Session(graph).run(x, {x: column})


def test_pandas_needs_no_pyarrow():
    code = """
import sys
sys.modules["pyarrow"] = None
import pandas as pd, polars as pl, headrace as hr
for dtype in ("str", "category"):
    assert hr.unique(pd.Series(["b", None, "a", "b"], dtype=dtype))[1].tolist() == [0, -1, 1, 0]
assert hr.function(lambda f: f["n"] + 1)(pd.DataFrame({"n": [1], "s": ["x"]})).tolist() == [2]
assert pl.DataFrame(hr.to_arrow({"s": [b"x"], "m": [[1, 2]]})).rows() == [("x", [1, 2])]
"""
    subprocess.run([sys.executable, "-c", code], check=True)
