"""DecodeCSV and StringToNumber. The expected values are TensorFlow's."""

import numpy as np
import pytest

import headrace as hr
from headrace.errors import InvalidArgumentError
from tests.support import assert_same, strings

INF = float("inf")


def decode(record, count, **attrs):
    outputs = hr.ops.DecodeCSV(records=record, record_defaults=[["d"]] * count, **attrs)
    return [output.item().decode() for output in outputs]


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "+1": 1, "-0": -0.0, "0x10": 16, "0X1p3": 8, "-0x1.8": -1.5, "0x1p99999": INF,
        "-1e-400": -0.0, "1e400": INF, "+inf": INF, "-Infinity": -INF, "\v1\f\r": 1, "+.5": 0.5,
        "5.": 5, "0" * 40 + "1": 1, "1." + "0" * 100 + "1": 1,
    }.items(),
)  # fmt: skip
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_float_spellings(text, value, dtype):
    got = hr.ops.StringToNumber(string_tensor=text, out_type=dtype)
    assert got.tobytes() == np.array(value, dtype).tobytes()


@pytest.mark.parametrize(
    "text",
    ["", " ", "+-1", "-+1", "--1", "- 1", "0x", "0x-1", "0xinf", "1e+", "nan(", "infinit", "1\0",
     "1f", ".", "\xa01", "1,5", "1_0"],
)  # fmt: skip
@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "uint64"])
def test_what_is_not_a_number(text, dtype):
    with pytest.raises(InvalidArgumentError, match=rf"string_tensor\[1, 0\] = .* valid {dtype}"):
        hr.ops.StringToNumber(string_tensor=[["1"], [text]], out_type=dtype)


@pytest.mark.parametrize("dtype", ["int32", "int64", "uint32", "uint64"])
def test_integers(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    got = hr.ops.StringToNumber(string_tensor=[f"{low}", f" +{high}\n", "010"], out_type=dtype)
    assert_same(got, np.array([low, high, 10], dtype))
    for text in [str(low - 1), str(high + 1), "1.0", "1e3", "0x10", *["-0"] * (low == 0)]:
        with pytest.raises(InvalidArgumentError):
            hr.ops.StringToNumber(string_tensor=text, out_type=dtype)


def test_float32_is_the_default_and_is_rounded_once():
    got = hr.ops.StringToNumber(string_tensor=["1.00000005960464477539062500001", "nan(1)", "1e50"])
    assert_same(got, np.float32([1.0000001, np.nan, INF]))


@pytest.mark.parametrize(
    ("record", "attrs", "cells"),
    [
        ('"a,b","say ""hi""\n"', {}, ["a,b", 'say "hi"\n']),
        ("\na", {}, ["a"]),
        ("a,\n", {}, ["a"]),
        ("a,\nb", {}, ["a", "b"]),
        ('"",', {}, ["d", "d"]),
        (" a , ", {}, [" a ", " "]),
        ('"NA", NA', {"na_value": "NA"}, ["d", " NA"]),
        ('"a,b"', {"use_quote_delim": False}, ['"a', 'b"']),
        ("a\nb", {"field_delim": "\n"}, ["a", "b"]),
        ('a,b"', {"select_cols": [0]}, ["a"]),
        ("a,", {"select_cols": [1]}, ["d"]),
        ("a,b,c,d", {"select_cols": [0, 2]}, ["a", "c"]),
    ],
)
def test_records(record, attrs, cells):
    assert decode(record, len(cells), **attrs) == cells


@pytest.mark.parametrize(
    ("record", "count", "attrs", "message"),
    [
        ("", 1, {}, "expected 1 cell, got 0"),
        ("a,b,", 2, {}, "expected 2 cells, got 3"),
        ("a", 1, {"select_cols": [1]}, "expected at least 2 cells, got 1"),
        ("a\n", 1, {}, "holds a quote or a line break"),
        ('a,5" nail', 2, {}, "cell 1: .* holds a quote"),
        ('"""', 1, {}, "never closed"),
        ('"a" ,b', 2, {}, "after its closing quote"),
        ("a", 1, {"field_delim": ""}, "field_delim"),
        ("a", 1, {"select_cols": [-1]}, "select_cols"),
        ("a,b", 1, {"select_cols": [0, 1]}, "select_cols"),
        ("a,b", 2, {"select_cols": [0, 0]}, "select_cols"),
    ],
)
def test_bad_records_and_attrs(record, count, attrs, message):
    with pytest.raises(InvalidArgumentError, match=message):
        decode(record, count, **attrs)


def test_columns_keep_the_shape_of_the_records_and_take_their_defaults():
    defaults = [np.int32([7]), np.float64(0.5), strings(), np.int32([]), np.int64([-1])]
    got = hr.ops.DecodeCSV([[",,a, 1 ,"], ["2,1e400,b\0,3,9000000000"]], defaults)
    want = [
        np.int32([[7], [2]]),
        np.float64([[0.5], [INF]]),
        strings("a", "b\0", shape=(2, 1)),
        np.int32([[1], [3]]),
        np.int64([[-1], [9000000000]]),
    ]
    assert_same(list(got), want)


@pytest.mark.parametrize(
    ("record", "default", "message"),
    [
        ("x,", np.int32([]), r"records\[1\] = 'x,': cell 1 is missing"),
        ("x,", strings(), "cell 1 is missing"),
        ("x, ", np.int32([1]), "' ' is not an integer"),
        ("x,2147483648", np.int32([1]), "cell 1: '2147483648' is out of the range of int32"),
        ("x,1", np.int32([1, 2]), r"record_defaults\[0\]"),
        ("x,1", np.int32([[1]]), r"record_defaults\[0\]"),
    ],
)
def test_bad_cells_and_defaults(record, default, message):
    with pytest.raises(InvalidArgumentError, match=message):
        hr.ops.DecodeCSV(["x,1", record], [default], select_cols=[1])
