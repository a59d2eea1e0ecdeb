import contextlib
import json
import pickle
import threading

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import headrace as hr
from headrace.executors.dask.worker import Program
from headrace.graphs.ir.dataflow import Subgraph
from tests.engine.function_nodes.networks import FEEDS, FLOATS, line_of, network, run
from tests.graph_files import FORMATS
from tests.support import assert_same, strings

X = np.array(FEEDS["x"])
TEXTS = hr.TensorSpec([None], hr.string)


def plain(function, outputs=FLOATS, **attrs):
    return {"op": function, "outputs": outputs, "attrs": attrs}


def look_up(x, table):
    return [table[key] for key in x.tolist()]


def shifted(x):
    return hr.call(look_up, x + 0, table={1: 5, 2: 6, 6: 7}, outputs=FLOATS) - x


def test_eagerly_in_a_trace_and_in_a_graph():
    want = np.array([4.0, 4, 1])
    with hr.Graph().as_default() as graph:
        result = shifted(hr.constant(X))
    assert_same([shifted(X), hr.function(shifted)(X), run(graph, result, {})], [want] * 3)
    assert_same(run(network({"z": shifted})), want)


@pytest.mark.parametrize("executor", ["single_threaded", "threaded", "dask"])
def test_lambdas_and_closures_on_each_executor(executor):
    offset = 100

    def labels(a):
        return {"text": [f"n{n + offset:g}" for n in a], "count": len(a)}

    outputs = {"count": hr.TensorSpec([], hr.int32), "text": TEXTS}
    nodes = {
        "a": plain(lambda x: np.array(sorted(x, reverse=True))),
        "z": plain(labels, outputs),
        "b": lambda x: hr.cond(x[0] > 0, lambda: shifted(x), lambda: x),
        "bad": plain(look_up, table={}),
    }
    graph = network(nodes, [("x", "a"), ("a", "z"), ("x", "b"), ("x", "bad")])
    with hr.Session(graph, hr.Config(executor=executor, threads=1)) as session:
        got = session.run(["z:text", "z:count", "b"], FEEDS)
        with pytest.raises(hr.errors.UnknownError, match="KeyError") as caught:
            session.run("bad", FEEDS)
    assert_same(got, [strings(b"n106", b"n102", b"n101"), np.int32(3)[...], np.array([4.0, 4, 1])])
    assert (caught.value.node, caught.value.line) == ("bad", line_of(look_up, 1))
    assert type(caught.value.__cause__) is KeyError


def test_what_cannot_be_sent_to_dask_is_named():
    lock = threading.Lock()
    graph = hr.Graph.from_networkx(network({"z": plain(lambda x: lock and x)}))
    with pytest.raises(hr.errors.FailedPreconditionError, match="pickled") as caught:
        Program(Subgraph(graph.flow, (), ()), [], True)
    assert caught.value.node == "z"


def test_it_is_never_folded_or_merged():
    calls = []

    def counted(c):
        calls.append(1)
        return c

    twice = hr.function(lambda c: hr.call(counted, c, outputs=FLOATS) + 0)
    nodes = {"c": {"op": "Const", "attrs": {"value": [1.0]}}, "a": plain(counted)}
    nodes |= {"b": plain(counted), "d": twice, "e": twice}
    with hr.Session(network(nodes, [("c", name) for name in "abde"])) as session:
        call = session.make_callable(list("abde"))
        assert not calls
        call(), call()
    assert len(calls) == 8


def test_independent_nodes_run_in_parallel():
    barrier = threading.Barrier(2, timeout=30)
    nodes = dict.fromkeys("ab", plain(lambda x: x + barrier.wait()))
    graph = network(nodes, [("x", "a"), ("x", "b")])
    assert_same(sum(run(graph, ["a", "b"], executor="threaded", threads=2)), 2 * X + 1)


def test_a_call_with_no_outputs_runs_for_its_effect():
    seen = []

    @hr.function
    def logged(x):
        hr.call(
            lambda log, item: log.append(item["x"][0] + item["n"]),
            seen,
            {"x": x, "n": 1},
            outputs=(),
        )
        return x

    logged(X), logged(X + 1)
    assert seen == [2, 3]


def overwrite(x, other=None):
    (x if other is None else other)[0] = -1
    return x


@pytest.mark.parametrize("source", ["x", "c", "n"])
def test_inputs_cannot_be_changed(source):
    nodes = {"c": {"op": "Const", "attrs": {"value": X}}, "n": "Neg", "z": plain(overwrite)}
    fed = X.copy()
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"node 'z'.*read-only.*\.copy\(\)"):
        run(network(nodes, [("x", "n"), (source, "z")]), "z", {"x": fed})
    assert fed.flags.writeable
    assert_same(fed, X)


def test_nor_by_a_ufunc_that_ignores_the_flag():
    def bump(x):
        with contextlib.suppress(ValueError):
            np.add.at(x, [0], 1)
        return x

    fed = X.copy()
    run(network({"z": plain(bump)}), "z", {"x": fed})
    assert_same(fed, X)


def test_nor_can_arrays_among_attrs():
    with pytest.raises(hr.errors.InvalidArgumentError, match="read-only"):
        run(network({"z": plain(overwrite, other=np.ones(2))}))
    with pytest.raises(ValueError, match="read-only"):
        hr.call(overwrite, X, outputs=FLOATS)


@pytest.mark.parametrize("form", ["array", "view", "tuple", "dict", "input"])
def test_memory_that_the_function_keeps_is_not_shared(form):
    size = 100_000
    buffer = np.zeros(size)
    kept = {"array": buffer, "tuple": (buffer,), "dict": {"v": buffer}}
    outputs = {"tuple": (FLOATS,), "dict": {"v": FLOATS}}.get(form, FLOATS)

    def fill(v):
        buffer[:] = v
        return v if form == "input" else kept.get(form, buffer[:])

    nodes = {"a": plain(fill, outputs), "b": plain(fill, outputs), "z": lambda a, b: (a - b) * 2}
    graph = network(nodes, [("x", "a"), ("y", "b"), ("a", "z"), ("b", "z")])
    feeds = {"x": np.full(size, 5.0), "y": np.ones(size)}
    assert_same(run(graph, "z", feeds), np.full(size, 8.0))
    result = run(graph, "a", feeds)
    result[:] = 0
    assert buffer[0] == feeds["x"][0] == 5


def test_a_new_result_is_not_copied():
    addresses = []

    def fresh(x):
        made = x + 1
        addresses.append(made.ctypes.data)
        return made, made * 2

    assert run(network({"z": plain(fresh, (FLOATS, FLOATS))})).ctypes.data == addresses[0]


@pytest.mark.parametrize(
    ("returned", "spec", "want"),
    [
        ([1, 2], FLOATS, np.array([1.0, 2])),
        ([], TEXTS, strings()),
        (np.array(["a"]), TEXTS, strings(b"a")),
        (pd.Series(["a"]), TEXTS, strings(b"a")),
        (pd.Series([0.5]), FLOATS, np.array([0.5])),
        (np.float64(2), hr.TensorSpec([], hr.float64), np.array(2.0)),
        (3, hr.TensorSpec([], hr.int64), np.array(3)),
        (3, hr.TensorSpec(None, hr.float32), np.array(3, np.float32)),
        (np.ones(1, ">f8"), FLOATS, np.ones(1)),
    ],
)
def test_results_that_are_taken(returned, spec, want):
    assert_same(run(network({"z": plain(lambda x: returned, spec)})), want)


@pytest.mark.parametrize(
    ("returned", "outputs", "message"),
    [
        (np.float32([1]), FLOATS, r"declares float64\[None\], got float32\[1\]"),
        (np.ones((1, 1)), FLOATS, r"got float64\[1, 1\]"),
        (np.ones(3), hr.TensorSpec([2], hr.float64), r"got float64\[3\]"),
        ([0.5], hr.TensorSpec([None], hr.int64), "expected int64"),
        (np.array([b"a", None]), TEXTS, "position 1"),
        (2**63, hr.TensorSpec([], hr.int64), "int64"),
        (None, FLOATS, "got None"),
        (np.ones((2, 2)), (FLOATS, FLOATS), "a tuple of 2 arrays"),
        ((X, ["a"]), (FLOATS, FLOATS), "result 1 of"),
        ({"a": X, "c": X}, {"a": FLOATS, "b": FLOATS}, "keys 'a', 'c', but its outputs are"),
        (X, {"a": FLOATS}, "a dict with the keys 'a'"),
        (X, hr.float64, "outputs must be an hr.TensorSpec"),
        (X, {"a": (FLOATS,)}, "outputs must be an hr.TensorSpec"),
    ],
)
def test_results_that_are_refused(returned, outputs, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message) as caught:
        run(network({"z": plain(lambda x: returned, outputs)}))
    assert caught.value.node == "z"
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        hr.call(lambda: returned, outputs=outputs)


@pytest.mark.parametrize("node", [plain(look_up, table={1: 4, 2: 4, 6: 1}), shifted])
def test_it_pickles_but_cannot_be_saved(node, tmp_path):
    graph = hr.Graph.from_networkx(network({"z": node}))
    for each in (pickle.loads(pickle.dumps(graph)), graph.to_networkx()):
        assert run(each).tolist() == [4, 4, 1]
    for form in FORMATS:
        with pytest.raises(hr.errors.InvalidArgumentError, match=r"node 'z'.*be saved.*hr\.op"):
            hr.save(graph, tmp_path / f"g.{form}")
    assert not list(tmp_path.iterdir())
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"hr\.op"):
        json.dumps(nx.node_link_data(graph.to_networkx(), edges="edges"))


def test_a_file_cannot_name_a_function(tmp_path):
    node = {"id": "z", "op": "_PythonCall", "attrs": {"call": "os.getcwd", "Tout": []}}
    (tmp_path / "g.json").write_text(json.dumps({"nodes": [node]}))
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"only hr\.call"):
        hr.load(tmp_path / "g.json")
