"""Inline constants, and the names of outputs and nodes."""

import json

import numpy as np
import pytest

import headrace as hr
from tests.engine.function_nodes.networks import FEEDS, network, run
from tests.graph_files import load, reloaded
from tests.support import assert_same

X, Y = (np.array(FEEDS[name]) for name in "xy")


@pytest.mark.parametrize(
    ("op", "attrs", "edges", "want"),
    [
        ("Sum", {"axis": 0}, [("x", "z")], np.array(9.0)),
        ("Sub", {"x": 10}, [("x", "z")], 10 - X),
        ("Sub", {"y": [1, 2, 3]}, [("x", "z", {"dst_input": 0})], X - [1, 2, 3]),
        ("Sub", {"x": 3, "y": 1, "T": "float16"}, [], np.array(2, np.float16)),
        ("GatherV2", {"indices": [2], "axis": 0}, [("x", "z")], np.array([6.0])),
        ("ConcatV2", {"axis": 0}, [("x", "z", {"dst_input": 1}), ("y", "z")], np.r_[Y, X]),
        ("ConcatV2", {"values": [[1], [2]], "axis": 0}, [], np.array([1, 2])),
        ("Split", {"axis": 0, "num_split": 3}, [("x", "z", {"dst_input": "value"})], X[:1]),
    ],
)
def test_an_attr_with_an_inputs_name_is_a_constant(op, attrs, edges, want, tmp_path):
    graph = network({"z": {"op": op, "attrs": attrs}, "z/axis": "NoOp"}, edges)
    for each in (graph, reloaded(graph, tmp_path, "pb")):
        assert_same(run(each), want)


@pytest.mark.parametrize(
    ("op", "attrs", "edges", "message"),
    [
        ("Sum", {}, [("x", "z")], r"\('axis'\) is missing: add an edge.*attrs=\{'axis': ...\}$"),
        ("Sub", {"y": 1}, [("x", "z", {"dst_input": "y"})], "twice, by attrs and 'x'"),
        ("Sub", {"y": 1}, [("x", "z"), ("y", "z")], "attrs gives 'y'"),
        ("Sub", {"y": "a"}, [("x", "z")], "input 'y': expected float64"),
        ("Sub", {"y": np.float32(1)}, [("x", "z")], "do not promote"),
        ("ConcatV2", {"values": 1}, [("x", "z")], "the list 'values'"),
    ],
)
def test_faults(op, attrs, edges, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message) as caught:
        hr.Session(network({"z": {"op": op, "attrs": attrs}}, edges))
    assert caught.value.node == "z"


def test_a_file_may_have_inline_constants_too(tmp_path):
    nodes = [{"id": "z", "op": "Neg", "attrs": {"x": {"tensor": [2], "dtype": "int8"}}}]
    assert_same(run(load(tmp_path, json.dumps({"nodes": nodes}), "g.json"), "z", {}), np.int8([-2]))


def test_an_output_by_its_name():
    graph = hr.Graph.from_networkx(
        network({"z": "Unique", "z:y": "Neg"}, [("x", "z"), ("x", "z:y")])
    )
    assert graph.tensor("z:idx") is graph.tensor("z:1")
    assert graph.tensor("z:y") is graph.tensor("z:y:y") is not graph.tensor("z")
    with hr.Session(graph) as session:
        assert session.make_callable("z:1", ["z:idx"])([4]).tolist() == [4]
        with pytest.raises(hr.errors.NotFoundError, match=r"did you mean 'idx'.*has: 'y', 'idx'"):
            session.run("z:id", FEEDS)


@pytest.mark.parametrize(("a", "b"), [(0, 1), (("in", 0), ("out", (1, 2))), ((0, 1), ("x", "y"))])
def test_a_node_by_its_key(a, b, tmp_path):
    source = network({a: {"op": "Placeholder", "attrs": {"dtype": "int64"}}, b: "Neg"}, [(a, b)])
    graph = hr.Graph.from_networkx(source)
    assert graph.tensor(b).name == f"{b}:0"
    for each in (source, graph.to_networkx(), reloaded(graph, tmp_path, "pb")):
        with hr.Session(each) as session:
            for _ in range(2):
                assert session.run(b, {a: 2}) == -2
                assert session.run([b, a], {a: 2}) == [-2, 2]
                assert session.run({"k": (b, b)}, {a: 2}) == {"k": (-2, -2)}
            assert session.make_callable(b, [a])(3) == -3
            assert list(session.map(b, [{a: 1}, {a: 2}])) == [-1, -2]


def test_keys_of_numpy_integers_and_keys_that_clash():
    graph = network({("n", np.int64(1)): "Neg"}, [("x", ("n", 1))])
    assert_same(run(graph, ("n", 1)), -X)
    with pytest.raises(hr.errors.AlreadyExistsError):
        hr.Session(network({1: "NoOp", "1": "NoOp"}, []))
    with pytest.raises(hr.errors.InvalidArgumentError, match="a node's key is"):
        hr.Session(network({0.5: "NoOp"}, []))
