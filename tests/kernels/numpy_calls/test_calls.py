"""The call nodes take nothing on trust from their attrs."""

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.numpy_calls.arguments import Input, decode, encode
from headrace.kernels.numpy_calls.table import TABLE, find_function, name_of

X = '{"input": 0}'


def call(function, arguments, *inputs, dtypes=(np.float64,), shapes=(None,)):
    return hr.ops.NumPyCall(
        list(inputs), function=function, arguments=arguments, Tout=dtypes, output_shapes=shapes
    )


def test_each_of_numpys_names_leads_to_its_function_and_back():
    # NumPy added these after 2.4.
    newer = {"numpy.polynomial.polynomial.polyvalnd", "numpy.minmax", "numpy.top_k"}
    for name in TABLE.keys() - newer:
        if name.startswith("numpy.") and not hasattr(find_function(name), "__self__"):
            assert name_of(find_function(name)) == name
    assert name_of((np.add, "reduceat")) == "numpy.add.reduceat"
    assert name_of((np.add, "at")) is name_of(np.save) is name_of(np.frompyfunc(abs, 1, 1)) is None


def test_arguments_keep_their_types():
    args = [Input(0), (1, [2.0, True]), slice(None, Input(1, True)), 1j, ..., None, "a"]
    kwargs = {"dtype": np.dtype("f4"), "top": float("inf")}
    assert repr(decode(encode(args, kwargs), 2)) == repr((args, kwargs))


@pytest.mark.parametrize(
    "name",
    ["numpy.load", "numpy.add.at", "os.getcwd", "numpy.sum.__class__", "numpy.vectorize", ""],
)
def test_other_names_are_refused(name):
    with pytest.raises(hr.errors.UnimplementedError, match="that a node may call"):
        call(name, "[[], {}]", np.ones(2))
    with pytest.raises(hr.errors.UnimplementedError, match="that a node may call"):
        hr.ops.NumPyUfunc([np.ones(2)], function=name, Tout=np.float64)


@pytest.mark.parametrize(
    "arguments",
    ["", "[]", "[{}, []]", '[[{"input": 1}], {}]', '[[{"input": -1}], {}]', '[[{"call": []}], {}]',
     '[[{"dtype": "object"}], {}]', '[[{"slice": []}], {}]', f"[[{2**64}], {{}}]", "[" * 10**5],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_malformed_arguments_are_refused(arguments):
    with pytest.raises(hr.errors.InvalidArgumentError, match="'arguments' is not valid"):
        call("numpy.sum", arguments, np.ones(2))


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("numpy.cumsum", f'[[{X}], {{"out": {X}}}]'),
        ("numpy.cumsum", f"[[{X}, 0, null, {X}], {{}}]"),
        ("numpy.negative", f"[[{X}, {X}], {{}}]"),
        ("numpy.add.accumulate", f"[[{X}, 0, null, {X}], {{}}]"),
        ("numpy.nan_to_num", f"[[{X}, false], {{}}]"),
        ("numpy.median", f'[[{X}], {{"overwrite_input": true}}]'),
        ("numpy.negative", f'[[{X}], {{"where": false}}]'),
        ("numpy.pad", f'[[{X}, 9, "empty"], {{}}]'),
    ],
)
def test_no_input_is_written_and_no_result_uninitialised(function, arguments):
    x = np.array([3.0, np.inf, 1.0])
    with pytest.raises(hr.errors.OpError, match=r"cannot call|read-only"):
        call(function, arguments, x)
    assert x.tolist() == [3, np.inf, 1]


@pytest.mark.parametrize(
    "declared",
    [{"dtypes": [np.float32]}, {"shapes": [[3]]}, {"shapes": [[]]}, {"shapes": [None] * 2},
     {"dtypes": [np.float64] * 2, "shapes": [None] * 2}],
)  # fmt: skip
def test_results_are_checked_against_the_declaration(declared):
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"but the node|same length"):
        call("numpy.cumsum", f"[[{X}], {{}}]", np.ones(2), **declared)


@pytest.mark.parametrize(
    ("function", "count", "dtype"),
    [
        ("cbrt", 2, "f8"),
        ("cbrt", 1, "f4"),
        ("modf", 1, "f8"),
        ("matmul", 2, "f8"),
        ("gcd", 2, "f8"),
    ],
)
def test_a_ufunc_must_fit_its_node(function, count, dtype):
    with pytest.raises(hr.errors.InvalidArgumentError, match=function):
        hr.ops.NumPyUfunc([np.ones(2)] * count, function=f"numpy.{function}", Tout=np.dtype(dtype))
