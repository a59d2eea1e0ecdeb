"""Helpers that several test modules share."""

import numpy as np

import headrace as hr
from headrace.engine import nest
from headrace.graphs.ops import registry
from headrace.graphs.ops.registry import all_ops
from headrace.graphs.types.conversion import dtype_of

ELEMENTWISE_OPS = {op.name for op in all_ops() if op.elementwise and "function" not in op.attrs}


def strings(*items, shape=None):
    """A string tensor."""
    array = np.empty(len(items), dtype=object)
    array[:] = [item.encode() if isinstance(item, str) else item for item in items]
    return array if shape is None else array.reshape(shape)


def assert_same(got, want, rtol=0.0, atol=0.0):
    """The same nesting, and plain arrays of the same dtypes, shapes and values."""
    (got, got_structure), (want, want_structure) = nest.flatten(got), nest.flatten(want)
    assert got_structure == want_structure
    for mine, theirs in zip(got, want, strict=True):
        theirs = np.asarray(theirs)
        assert type(mine) is np.ndarray
        assert (mine.dtype, mine.shape) == (theirs.dtype, theirs.shape)
        if mine.dtype.kind in "fc" and (rtol or atol):
            np.testing.assert_allclose(mine, theirs, rtol=rtol, atol=atol)
        else:
            np.testing.assert_array_equal(mine, theirs)


def build(function, arguments, stand_in):
    """Call `function` in a new graph, with `stand_in(array, feeds)` in place of each array."""
    graph, feeds = hr.Graph(), {}

    def replaced(value):
        if isinstance(value, list):
            return [replaced(item) for item in value]
        return stand_in(value, feeds) if isinstance(value, np.ndarray) else value

    with graph.as_default():
        return graph, function(**{k: replaced(v) for k, v in arguments.items()}), feeds


def fed(shape_of):
    """A stand-in that is a placeholder, whose shape is `shape_of(array)`."""

    def stand_in(array, feeds):
        tensor = hr.placeholder(dtype_of(array), shape_of(array))
        feeds[tensor] = array
        return tensor

    return stand_in


def as_constant(array, feeds):
    return hr.constant(array)


def plan_of(graph, fetches, feeds=(), **settings):
    """The plan that a session hands to its executor."""
    plans = []

    class Spy:
        prepare = close = plans.append

    hr.Session(graph, hr.Config(Spy(), **settings)).make_callable(fetches, feeds)
    return plans[0]


def forget_afterwards(monkeypatch, name):
    """For a built-in op that a test is about to declare."""
    for table in (registry._OPS, registry._BUILT_IN):
        monkeypatch.setitem(table, name, None)
        del table[name]
