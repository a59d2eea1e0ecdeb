"""When executors start, and when they and the state of nodes are closed."""

import gc

import numpy as np
import pytest

import headrace as hr
from headrace.engine.running import runtime
from tests.executors.user_ops import LoopExecutor


@pytest.fixture
def started(monkeypatch):
    """The executors that were made from a name."""
    executors = []

    def make_executor(name, config):
        executors.append(LoopExecutor())
        return executors[-1]

    monkeypatch.setattr(runtime, "make_executor", make_executor)
    return executors


def test_a_sessions_executor_lives_as_long_as_its_callables(started):
    with hr.Graph().as_default() as graph:
        one = hr.constant(1)
    session = hr.Session(graph)
    [executor] = started
    run = session.make_callable(one)
    del session
    gc.collect()
    assert (run(), executor.closed) == (1, False)
    del run
    gc.collect()
    assert executor.closed


def test_the_traces_of_a_function_share_an_executor_from_the_first_call(started):
    function = hr.function(lambda x: x + 1)
    concrete = function.get_concrete_function(np.ones(1))
    assert started == []
    function(np.ones(1))
    function(np.ones(2))
    [executor] = started
    del function
    gc.collect()
    assert not executor.closed
    del concrete
    gc.collect()
    assert executor.closed


def test_a_given_executor_is_never_closed():
    config = hr.Config(LoopExecutor())
    hr.Session(hr.Graph(), config).close()
    hr.function(lambda x: x + 1, config=config)(np.ones(1))
    gc.collect()
    assert not config.executor.closed


def test_each_trace_has_state_that_is_closed_when_it_is_dropped(monkeypatch):
    closed = []

    class Resources(runtime.Resources):
        def close(self):
            closed.append(self)

    function = hr.function(lambda x: x + 1)
    monkeypatch.setattr(runtime, "Resources", Resources)
    function(np.ones(1))
    kept = function.get_concrete_function(np.ones(2))
    kept(np.ones(2))
    del function
    gc.collect()
    assert len(closed) == 1
    del kept
    gc.collect()
    assert len(set(closed)) == 2
