"""`fallback=True` gives Python's answer for what cannot be traced."""

import inspect
import pickle
import random
import runpy
import warnings
from contextlib import contextmanager

import numpy as np
import pytest

import headrace as hr
from tests.shared import shared_path
from tests.support import assert_same

X = np.arange(4.0)


@contextmanager
def recorded():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield caught


def line_of(function, offset):
    return f"{__file__}:{inspect.getsourcelines(function)[1] + offset}"


def absolute(x, scale=1):
    if x.sum() > 0:
        return x * scale
    return -x * scale


def test_one_warning_gives_the_line_and_the_cause():
    function = hr.function(absolute, fallback=True)
    with recorded() as caught:
        for x in (X, -X, X):
            assert_same(function(x), X)
    [warning] = caught
    assert warning.filename == __file__
    assert f"{line_of(absolute, 1)}: tensor 'Greater:0' has no value" in str(warning.message)


def test_each_signature_is_tried_once():
    seen = []

    @hr.function(fallback=True)
    def function(x, exact=True):
        seen.append(type(x).__name__[0])
        return float(x[0]) if exact else x[0]

    with recorded() as caught:
        function(X), function(X + 1), function(x=X, exact=True), function(X[:2])
        function(X, False), function(X, False)
    assert "".join(seen) == "TnnnTnT"
    assert (len(caught), function.trace_count) == (2, 1)


def test_an_argument_that_no_tensor_can_hold():
    function = hr.function(lambda when: when.astype(int), fallback=True)
    with recorded() as caught:
        for _ in range(2):
            assert function(np.array([5], "datetime64[s]")).tolist() == [5]
    assert len(caught) == 1


def test_a_function_may_change_its_argument():
    @hr.function(fallback=True)
    def function(x):
        x[0] += 1

    x = np.zeros(2)
    with pytest.warns(UserWarning, match="is an input"):
        function(x)
    assert x.tolist() == [1, 0]


def test_an_iterator_is_not_used_up():
    function = hr.function(lambda x, items: sum(items) + float(x[0]), fallback=True)
    with pytest.warns(UserWarning, match="iterator"):
        assert function(X, iter([1, 2])) == 3


@pytest.mark.parametrize("kind", ["global", "argument", "closure", "python"])
def test_a_function_that_draws_gets_the_numbers_that_python_would(kind):
    def results(wrap):
        np.random.seed(1)
        random.seed(1)
        given, held = np.random.default_rng(1), np.random.RandomState(1)
        function = {
            "global": lambda x, rng: x + np.random.rand(4),
            "argument": lambda x, rng: x + rng.normal(size=4),
            "closure": lambda x, rng: held.rand() + float(x[0]),
            "python": lambda x, rng: x + random.random(),
        }[kind]
        function = wrap(function)
        return np.array([function(X, given) for _ in range(3)])

    with recorded() as caught:
        assert_same(results(hr.function(fallback=True)), results(lambda function: function))
    assert len(caught) == 1


def test_a_generator_that_the_function_makes():
    def noisy(x, seed):
        y = x * 2
        return y + np.random.default_rng(seed).random(4)

    function = hr.function(noisy, fallback=True)
    with recorded() as caught:
        assert_same(function(X, 1), noisy(X, 1))
        assert function.trace_count == 1
        assert (function(X, None) != function(X, None)).all()
    [warning] = caught
    assert f"{line_of(noisy, 2)}: it draws random numbers" in str(warning.message)


class Slotted:
    __slots__ = ("last", "total")


class Counter:
    def __init__(self):
        self.calls, self.log, self.weights, self.inner = 0, [], np.zeros(2), Slotted()
        self.inner.total = 0

    @hr.function(fallback=True)
    def step(self, x):
        first = not hasattr(self, "seen") and not hasattr(self.inner, "last")
        self.calls += 1
        self.weights += 1
        self.log.append(x)
        self.inner.total += 1
        self.inner.last = self.seen = x
        return first, float(x[0])


def test_a_failed_trace_leaves_objects_as_they_were():
    counter = Counter()
    with recorded() as caught:
        assert [counter.step(X)[0] for _ in range(3)] == [True, False, False]
    assert len(caught) == 1
    assert counter.calls == counter.inner.total == counter.weights[0] == len(counter.log) == 3


@pytest.mark.parametrize(
    ("function", "kind"),
    [
        (lambda x: {}["missing"], KeyError),
        (lambda x: x + np.ones(3), ValueError),
        (lambda x: x[7], IndexError),
        (lambda x: x[x.astype(int) * 9], IndexError),
        (lambda x: 1 // int(x[0]), ZeroDivisionError),
        (lambda: 0, TypeError),
    ],
)
def test_the_functions_own_error_comes_through(function, kind):
    with pytest.raises(kind) as want:
        function(X)
    traced = hr.function(function, fallback=True)
    for _ in range(2):
        with recorded() as caught, pytest.raises(kind) as got:
            traced(X)
        assert (type(got.value), got.value.args) == (kind, want.value.args)
        assert got.value.__context__ is None
        assert not caught


def test_an_input_signature_still_converts_and_checks():
    function = hr.function(absolute, input_signature=[hr.TensorSpec([2], "f4")], fallback=True)
    with pytest.warns(UserWarning, match="plain Python"):
        assert_same(function([-1, -2]), np.float32([1, 2]))
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"expected shape \[2\]"):
        function([1, 2, 3])


def test_where_a_graph_is_needed_the_error_stays():
    inner = hr.function(absolute, fallback=True)
    for attempt in (inner.get_concrete_function, hr.function(lambda x: inner(x))):
        with pytest.raises(hr.errors.InvalidArgumentError, match="has no value"):
            attempt(X)
    with pytest.warns(UserWarning, match="plain Python"):
        assert_same(hr.function(lambda x: inner(x) + 1, fallback=True)(-X), X + 1)


def test_the_option_is_pickled():
    function = pickle.loads(pickle.dumps(hr.function(absolute, fallback=True)))
    with pytest.warns(UserWarning, match="plain Python"):
        assert_same(function(-X), X)


def test_ordinary_programs_give_numpys_answer():
    pytest.importorskip("scipy")
    programs = runpy.run_path(str(shared_path("programs/programs.py")))["PROGRAMS"]
    assert programs
    for name, (program, make_arguments) in programs.items():
        arguments, results = make_arguments(), []
        for function in (program, hr.function(program, fallback=True)):
            np.random.seed(0)
            with recorded() as caught:
                result = function(*arguments)
            assert len(caught) <= 1, name
            results.append(result if isinstance(result, tuple) else [result])
        for want, got in zip(*results, strict=True):
            want, got = np.asarray(want), np.asarray(got)
            assert (got.dtype, got.shape) == (want.dtype, want.shape), name
            error = 1e-4 if want.dtype == np.float32 else 1e-9
            np.testing.assert_allclose(got, want, rtol=error, atol=error, err_msg=name)
