"""What runs a graph can be sent to another process, where it starts afresh."""

import enum
import multiprocessing
import operator
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cloudpickle
import numpy as np
import pytest
from dask.base import tokenize

import headrace as hr
from headrace.engine.running import runtime
from tests.graph_files import MODELS
from tests.support import assert_same


@pytest.fixture(params=[pickle, cloudpickle], ids=lambda module: module.__name__)
def again(request):
    return lambda value: pickle.loads(request.param.dumps(value))


@pytest.fixture
def session(tmp_path):
    (tmp_path / "rows.csv").write_text("n\n1\n2\n3\n")
    with hr.Graph().as_default() as graph:
        rows = hr.CsvDataset(tmp_path / "rows.csv", batch_size=1).next()["n"]
        hr.ops.Mul(rows, hr.placeholder(hr.int64, [], name="x"), name="y")
    with hr.Session(graph, hr.Config("threaded", threads=1)) as opened:
        yield opened


def test_a_session_and_its_callable_start_afresh_and_share_their_state(session, again):
    run = session.make_callable({"y": session.graph.tensor("y")}, ["x"])
    assert run(10) == {"y": 10}
    other, other_run = again((session, run))
    assert other.config == session.config
    assert [other_run(10), other.run("y", {"x": 10})] == [{"y": 10}, 20]
    other.reset()
    assert [other_run(10), again(other_run)(10), run(10)] == [{"y": 10}, {"y": 10}, {"y": 20}]
    with pytest.raises(hr.errors.InvalidArgumentError, match="cannot feed 'x:0'"):
        other_run([1])
    other.close()
    with pytest.raises(hr.errors.FailedPreconditionError, match="closed"):
        other_run(1)


def test_a_copy_starts_no_executor_until_it_is_used(session, again, monkeypatch):
    run = session.make_callable("y", ["x"])
    monkeypatch.setattr(runtime, "make_executor", None)
    assert len(again(again([session, run]))) == 2


def test_a_callable_that_takes_a_sparse_tensor(again):
    with hr.Graph().as_default() as graph:
        x = hr.sparse.placeholder(hr.int64, rank=1)
        doubled = x.values * 2
    run = again(hr.Session(graph).make_callable(doubled, [x]))
    assert run(hr.SparseTensor([[1]], np.int64([5]), [2])).tolist() == [10]


def test_a_model_and_its_signatures(again):
    with hr.Model(MODELS / "tf2") as model:
        assert model.signatures["add"](x=[1])["after"] == 102
        other, add = again((model, model.signatures["add"]))
    assert [add(x=[1])["after"], other.signatures["add"](x=[1])["after"]] == [102, 104]
    assert other(word=["bee"], weight=[1])["score"].tolist() == [[212]]
    assert add.inputs == model.signatures["add"].inputs


class Mode(enum.Enum):
    UP, DOWN = 1, -1


def test_a_concrete_function_needs_neither_its_code_nor_its_objects(again):
    def step(pair: threading.Lock, mode, dtype, lock=threading.Lock(), shift=np.ones(1)):  # noqa: B008
        return {"y": (pair[0] * pair[1] * mode.value + shift).astype(dtype)}

    x = np.float64([1, 2])
    concrete = hr.function(step).get_concrete_function([x, 3], Mode.DOWN, np.float32)
    want = concrete([x, 3])
    other = again(again(concrete))
    assert repr(other) == repr(concrete)
    assert_same([other([x, 3]), other([x, 3], Mode.DOWN, np.float32)], [want, want])
    assert_same(hr.function(lambda x: other([x, 3]))(x), want)
    assert [tensor.name for tensor in other.outputs] == ["output_0:0"]
    for wrong in (partial(other, [x, 4]), partial(other, [x, 3], Mode.UP)):
        with pytest.raises(hr.errors.InvalidArgumentError, match="is fixed in this trace"):
            wrong()


def test_a_trace_that_uses_an_outer_tensor_is_refused():
    with hr.Graph().as_default():
        outer = hr.placeholder(hr.float32, [])
        concrete = hr.function(lambda: outer + 1).get_concrete_function()
    with pytest.raises(hr.errors.FailedPreconditionError, match="cannot be pickled"):
        pickle.dumps(concrete)


@pytest.fixture
def calls(session):
    model = hr.Model(MODELS / "tf2")
    concrete = hr.function(lambda x: x * 2).get_concrete_function(np.ones(1))
    return [
        partial(session.run, "y", {"x": 5}),
        partial(session.make_callable("y", ["x"]), 6),
        partial(model, word=["bee"], weight=[1]),
        partial(model.signatures["add"], x=[1]),
        partial(concrete, [4]),
    ]


def test_in_a_spawned_process(calls, session):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for call in calls:
            session.reset()
            assert_same(call(), pool.submit(operator.call, call).result())


def test_dask_gets_a_steady_token(calls):
    """`map_partitions` names its tasks by it."""
    for call in calls:
        assert tokenize(call, ensure_deterministic=True) == tokenize(call)
