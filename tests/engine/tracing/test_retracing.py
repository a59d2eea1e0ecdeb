"""When a function is traced again, and what it keeps."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest

import headrace as hr
from headrace import ops
from headrace.engine.tracing.trace_cache import MAX_TRACES
from tests.support import assert_same, strings

X = np.arange(3.0)


@dataclass(frozen=True)
class Options:
    scale: object


class Model:
    def __init__(self, weight=2.0):
        self.weight = weight

    def step(self):
        return self.weight

    @hr.function
    def apply(self, x):
        return ops.Mul(x, self.weight)


def traces_for(*values):
    function = hr.function(lambda value: 0)
    for value in values * 3:
        function(value)
    return function.trace_count


@pytest.mark.parametrize(
    "values",
    [
        (1, True, 1.0, "1", b"1", None, 1 + 0j, np.int64(1), np.float64(1)),
        (0.0, -0.0),
        ([1], (1,), [True], [[1]], {1}, {1.0}),
        ({1: 0}, {True: 0}, {1.0: 0}, {"1": 0}),
        ({"a": 0, "b": 0}, {"b": 0, "a": 0}),
        (Options(1), Options(1.0), Options(X)),
        (slice(1), slice(1.0), range(0), range(2, 2)),
        (X, X[:2], X[None], X.astype("f4"), strings("a", "b", "c")),
        (np.float32, np.float64, np.dtype("f4"), hr.float32),
        (Model().step, Model().step, Model(), Model()),
    ],
)
def test_each_of_these_has_a_trace(values):
    assert traces_for(*values) == len(values)


def test_each_of_these_shares_one_trace():
    model = Model()
    assert traces_for(float("nan"), float("nan"), np.nan) == 1
    assert traces_for(model.step, model.step) == traces_for(model.apply, model.apply) == 1
    assert traces_for(partial(max, 1), partial(max, 1)) == 1
    assert traces_for(np.float32(1), np.float32(2), np.array(3, "f4")) == 1
    assert traces_for(X, X[::-1], X.astype(">f8"), X.astype(object)) == 1
    assert traces_for(np.array(["a"]), np.array([b"bb"]), strings("c")) == 1


def test_the_spelling_of_a_call_does_not_matter():
    function = hr.function(lambda x, y=2: x + y)
    assert function(1, 2) == function(1, y=2) == function(y=2, x=1) == function(1) == 3
    assert function.trace_count == 1


def test_a_new_object_at_a_dead_ones_address_is_traced_afresh():
    function = hr.function(lambda model: model.weight)
    assert [function(Model(n)) for n in range(20)] == list(range(20))
    assert [Model(n).apply(np.array(1)) for n in range(20)] == list(range(20))


def test_many_shapes_give_a_bounded_cache_and_one_warning():
    function = hr.function(lambda fixed, batch: batch)
    with pytest.warns(RuntimeWarning, match="argument 'batch' keeps changing") as caught:
        lengths = [len(function(X, np.zeros(size))) for size in range(MAX_TRACES * 3)]
    assert lengths == list(range(MAX_TRACES * 3))
    assert [warning.filename for warning in caught] == [__file__]
    assert len(function._traces._kept) == len(function._traces._table.targets) == MAX_TRACES


def test_reduce_retracing_ends_in_one_trace():
    function = hr.function(ops.Neg, reduce_retracing=True)
    for size in range(1, 1200):
        assert function(np.ones((size, 2))).shape == (size, 2)
    assert function.trace_count == 2
    assert len(function._shortcuts) <= 1024
    assert function.get_concrete_function(np.ones((7, 2))).inputs[0].shape == [None, 2]


def test_reduce_retracing_keeps_sizes_for_a_function_that_needs_them():
    function = hr.function(lambda x: len(x) * 2, reduce_retracing=True)
    assert [function(np.ones(size)) for size in (1, 2, 3)] == [2, 4, 6]
    assert function.trace_count == 3


def test_calls_use_a_more_general_trace_but_a_spec_gets_its_own():
    function = hr.function(lambda x: ops.Neg(x))
    general = function.get_concrete_function(hr.TensorSpec([None], hr.float64))
    assert_same(function(X), -X)
    assert function.get_concrete_function(X) is general
    assert function.get_concrete_function(hr.TensorSpec([3], hr.float64)).inputs[0].shape == [3]


def test_a_failed_trace_is_not_kept():
    answers = [1, 0]
    function = hr.function(lambda: 1 // answers.pop())
    with pytest.raises(ZeroDivisionError):
        function()
    assert hr.executing_eagerly()
    assert (function(), function.trace_count) == (1, 1)


def test_threads_share_one_trace():
    function, start = hr.function(lambda x: ops.Neg(x)), threading.Barrier(8)

    def call(number):
        start.wait()
        return all(function(np.array(number)) == -number for _ in range(50))

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(call, range(8)))
    assert function.trace_count == 1


def test_a_function_keeps_neither_arguments_nor_instances():
    function, model, x = hr.function(lambda x, step: ops.Mul(x, step())), Model(), X.copy()
    function(x, model.step), model.apply(x)
    dead = [weakref.ref(item) for item in (model, x, model.apply.get_concrete_function(x))]
    del model, x
    assert [reference() for reference in dead] == [None] * 3


def test_traces_share_one_executor_which_closes_with_the_last_of_them():
    events = []

    class Watched:
        def __init__(self, config):
            events.append("made")

        def prepare(self, plan):
            return lambda *feeds: feeds

        def close(self):
            events.append("closed")

    hr.register_executor("watched_by_tracing", Watched)
    gc.disable()
    try:
        function = hr.function(lambda x: x, config=hr.Config("watched_by_tracing"))
        function(X), function(X[:1])
        concrete = function.get_concrete_function(X)
        del function
        assert_same(concrete(X), X)
        assert events == ["made"]
        del concrete
        assert events == ["made", "closed"]
    finally:
        gc.enable()
