import networkx as nx
import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same


def network(nodes, edges, kind=nx.MultiDiGraph):
    """x and y are inputs. `nodes` maps more names to an op, or to the node's data."""
    graph = kind()
    for name in "xy":
        graph.add_node(name, op="Placeholder", attrs={"dtype": "int64", "shape": [None]})
    for name, data in nodes.items():
        graph.add_node(name, **({"op": data} if isinstance(data, str) else data))
    for source, target, *data in edges:
        graph.add_edge(source, target, **(data[0] if data else {}))
    return graph


def run(graph, fetches):
    with hr.Session(graph) as session:
        return session.run(fetches, {"x": [7, 3, 7], "y": [1, 1, 1]})


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(
    ("op", "first", "second", "want"),
    [
        ("AddV2", {}, {}, [8, 4, 8]),
        ("AddN", {}, {}, [8, 4, 8]),
        ("Sub", {"dst_input": 1}, {}, [-6, -2, -6]),
        ("Sub", {"dst_input": "x"}, {"dst_input": "y", "src_output": "output"}, [6, 2, 6]),
    ],
)
def test_ports_may_be_left_out_where_there_is_no_doubt(kind, op, first, second, want):
    graph = network({"z": op}, [("x", "z", first), ("y", "z", second)], kind)
    assert_same(run(graph, "z"), np.array(want))


def test_one_source_twice_and_nodes_in_any_order():
    nodes = {"square": "Mul", "dedup": "Unique"}
    graph = network(nodes, [("x", "dedup"), *[("dedup", "square", {"src_output": 1})] * 2])
    assert_same(run(graph, ["dedup", "square"]), [np.array([7, 3]), np.int32([0, 1, 0])])


def test_the_round_trip_loses_nothing():
    nodes = {
        "c": {"op": "Const", "attrs": {"value": [np.nan], "dtype": "float16", "_note": "kept"}},
        "z": {"op": "Sub", "colour": "red"},
    }
    edges = [("y", "z", {"dst_input": 1, "weight": 2}), ("x", "z"), ("c", "z", {"control": True})]
    source = network(nodes, edges)
    source.graph["title"] = "t"
    first = hr.Graph.from_networkx(source)
    exported = first.to_networkx()
    assert exported.graph == {"title": "t"}
    assert exported.nodes["z"] == {"op": "Sub", "attrs": {"T": hr.int64}, "colour": "red"}
    assert exported["y"]["z"][0] == {"src_output": 0, "dst_input": 1, "weight": 2}
    assert exported["c"]["z"][0] == {"control": True}
    second = hr.Graph.from_networkx(exported)
    assert [n.to_def() for n in second.nodes.values()] == [n.to_def() for n in first.nodes.values()]
    assert second.nodes["c"].attrs["_note"] == "kept"
    assert source.nodes["z"] == nodes["z"]


FLOAT = {"op": "Const", "attrs": {"value": [1.5]}}


@pytest.mark.parametrize(
    ("nodes", "edges", "message"),
    [
        ({"z": "Uniqe"}, [("x", "z")], "unknown op 'Uniqe' .did you mean 'Unique'"),
        ({"z": {"op": "Unique", "attrs": {"out_id": "int32"}}}, [("x", "z")], "mean 'out_idx'"),
        ({"z": {"op": "Unique", "attr": {}}}, [("x", "z")], "did you mean 'attrs'"),
        ({"z": {"op": "Unique", "out_idx": "int64"}}, [("x", "z")], "inside attrs"),
        ({"z": {"op": "Unique", "attrs": {"out_idx": "float32"}}}, [("x", "z")], "int32, int64"),
        ({"z": {"op": "Placeholder"}}, [], "'dtype' .* needs a value"),
        ({}, [("x", "z")], "has no 'op'"),
        ({"z": "Sub"}, [("x", "z", {"dst_input": 0})], r"input 1 \('y'\) is missing"),
        ({"z": "Sub"}, [(s, "z", {"dst_input": 0}) for s in "xy"], "twice, by 'x' and 'y'"),
        ({"z": "Sub"}, [("x", "z"), ("y", "z")], "order matters"),
        ({"z": "Neg"}, [("x", "z"), ("y", "z")], "has edges from 'x', 'y'"),
        ({"z": "Neg"}, [("x", "z", {"dst_input": 1})], "dst_input=1"),
        ({"z": "Neg"}, [("x", "z", {"dst_inptu": 0})], "did you mean 'dst_input'"),
        ({"z": "Neg"}, [("x", "z", {"src_output": 1})], "no tensor 'x:1'"),
        (
            {"z": "AddN"},
            [("x", "z", {"dst_input": 0}), ("y", "z", {"dst_input": 2})],
            "1 is missing",
        ),
        ({"u": "Unique", "z": "Neg"}, [("x", "u"), ("u", "z")], "needs a src_output"),
        (
            {"f": FLOAT, "z": "Mul"},
            [("x", "z"), ("f", "z")],
            "'y' is float64, but input 'x' is int64",
        ),
        ({"z": "Neg", "w": "Neg"}, [("z", "w"), ("w", "z")], "cycle: 'z' -> 'w' -> 'z'"),
        ({"z": "NoOp"}, [("z", "z", {"control": True})], "cycle"),
    ],
)
def test_a_fault_names_its_node(nodes, edges, message):
    with pytest.raises(hr.errors.OpError, match=message) as caught:
        hr.Graph.from_networkx(network(nodes, edges))
    assert caught.value.node == "z"


def test_an_undirected_graph_is_refused():
    with pytest.raises(hr.errors.InvalidArgumentError, match="DiGraph"):
        hr.Session(nx.Graph())


def test_a_long_chain_with_integer_names():
    graph = nx.path_graph(5000, nx.DiGraph).reverse()
    nx.set_node_attributes(graph, "Neg", "op")
    graph.add_node(4999, op="Const", attrs={"value": 1})
    assert hr.Session(graph).run("0") == -1
