"""Compares traced code with the same code under plain NumPy."""

import os
import warnings

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

# HEADRACE_EXAMPLES=20000 tries that many random programs, and the tables in every dtype.
LONG_RUN = int(os.environ.get("HEADRACE_EXAMPLES", "0"))
DTYPES = [np.dtype(code) for code in "?bhilBHILefd"]


def extremes(dtype):
    """The values at which rules go wrong."""
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind == "f":
        info = np.finfo(dtype)
        plain = [0.0, -0.0, 0.1, 0.5, 1, -1, 2.5, -3.5, 8, 1000]
        return np.array([*plain, np.nan, np.inf, -np.inf, info.max, info.tiny], dtype)
    info = np.iinfo(dtype)
    plain = [0, 1, 2, 7, 8, 63, 64, -1, -7, info.min, info.max]
    return np.array([value for value in plain if value >= info.min], dtype)


def untraced(function, *arrays):
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        return function(*[array.copy() for array in arrays])


def specs(arrays, known=False):
    return [hr.TensorSpec(a.shape if known else [None] * a.ndim, a.dtype) for a in arrays]


def traced(function, *arrays, known=True):
    return hr.function(function).get_concrete_function(*specs(arrays, known))(*arrays)


def assert_agrees(function, *arrays, ulps=0, sizes=(True, False)):
    """With sizes known and unknown, tracing gives what NumPy gives, or raises where it raises."""
    try:
        want = untraced(function, *arrays)
    except (TypeError, ValueError, IndexError, OverflowError, ZeroDivisionError):
        for known in sizes:
            with pytest.raises(hr.errors.OpError):
                traced(function, *arrays, known=known)
        return
    for known in sizes:
        got = traced(function, *arrays, known=known)
        pairs = zip(got, want, strict=True) if isinstance(want, (tuple, list)) else [(got, want)]
        for mine, theirs in pairs:
            error = ulps * float(np.finfo(mine.dtype).eps) if mine.dtype.kind in "fc" else 0
            assert_same(mine, theirs, rtol=error, atol=error)


def ops_of(function, *arrays, known=True):
    """The ops of a trace, without its inputs, constants and outputs."""
    graph = hr.function(function).get_concrete_function(*specs(arrays, known)).graph
    nodes = [node for name, node in graph.nodes.items() if not name.startswith("output_")]
    return [node.op for node in nodes if node.op not in ("Placeholder", "Const")]
