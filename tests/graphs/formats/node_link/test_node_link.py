"""networkx's node-link JSON."""

import json

import networkx as nx
import numpy as np
import pytest

import headrace as hr
from tests.graph_files import SAVED, load, refusal, reloaded, run
from tests.support import assert_same

NODES = [
    {"id": "y", "op": "Sub"},
    {"id": "x", "op": "Placeholder", "attrs": {"dtype": "float32", "shape": [None]}},
    {"id": 1, "op": "Const", "attrs": {"dtype": "float32", "value": [1, 2]}},
]
EDGES = [{"source": 1, "target": "y", "dst_input": 1}, {"source": "x", "target": "y"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("key", ["edges", "links"])
def test_a_short_file(tmp_path, key, encoding):
    graph = load(tmp_path, json.dumps({"nodes": NODES, key: EDGES}).encode(encoding), "g.json")
    assert_same(run(graph, "y", {"x": [5, 5]}), np.float32([4, 3]))


def test_networkx_reads_what_is_saved_and_the_reverse(tmp_path):
    theirs = nx.node_link_graph(json.loads((SAVED / "format1.json").read_bytes()), edges="edges")
    mine = hr.load(SAVED / "format1.json").to_networkx()
    assert type(theirs) is nx.MultiDiGraph
    assert sorted(theirs.edges) == sorted(mine.edges)
    again = load(tmp_path, json.dumps(nx.node_link_data(theirs, edges="edges")), "g.json")
    assert_same(run(again, "power", {"the values": [2], "steps": 2}), np.float32([2]))


def test_the_users_own_data_survives(tmp_path):
    source = nx.DiGraph(title="é")
    source.add_node("a", op="Const", attrs={"value": 1}, pos=np.array([0.5, 1]))
    source.add_node("b", op="Neg")
    source.add_edge("a", "b", colour="red")
    again = reloaded(source, tmp_path, "json").to_networkx()
    assert again.graph == {"title": "é"}
    assert again.nodes["a"]["pos"] == [0.5, 1]
    assert again.edges["a", "b", 0]["colour"] == "red"
    for data, fault in [({"when": object()}, "cannot be saved"), ({"id": 7}, "'id'")]:
        clashing = source.copy()
        clashing.nodes["b"].update(data)
        with pytest.raises(hr.errors.InvalidArgumentError, match=f"node 'b'.*{fault}"):
            hr.save(clashing, tmp_path / "g.json")


def test_a_function_needs_only_what_cannot_be_inferred(tmp_path):
    function = {
        "name": "codes",
        "inputs": [{"name": "v", "dtype": "float32"}],
        "outputs": [{"name": "out", "dtype": "int32"}],
        "nodes": [{"id": "u", "op": "Unique", "inputs": ["v"]}],
        "returns": ["u:1"],
    }
    attrs = {"f": {"func": "codes"}, "Tout": ["int32"]}
    document = {
        "graph": {"headrace": {"functions": [function]}},
        "nodes": [NODES[1], {"id": "y", "op": "PartitionedCall", "attrs": attrs}],
        "edges": EDGES[1:],
    }
    graph = reloaded(load(tmp_path, json.dumps(document), "g.json"), tmp_path, "pbtxt")
    assert_same(run(graph, "y", {"x": [4, 2, 4]}), np.int32([0, 1, 0]))
    assert "out_idx" in (tmp_path / "again.pbtxt").read_text()


def with_attr(value):
    return {"nodes": [{"id": "n", "op": "NoOp", "attrs": {"_a": value}}]}


REFUSED = [
    ('{"nodes": [],}', "line 1"),
    ('{"nodes": [], "nodes": []}', "'nodes' twice"),
    ("[" * 100_000, "the limit is 40"),
    ([1], "not a node-link graph"),
    ({"nodes": NODES, "egdes": EDGES}, "did you mean 'edges'"),
    ({"nodes": NODES, "edges": EDGES, "links": []}, "both"),
    ({"nodes": NODES, "edges": EDGES, "directed": False}, "not directed"),
    ({"nodes": NODES * 2, "edges": EDGES}, "two nodes"),
    ({"nodes": NODES, "edges": [{"source": "xx", "target": "y"}]}, "no node 'xx'"),
    ({"nodes": NODES, "edges": [{**EDGES[1], "control": "false"}]}, "true or false"),
    ({"nodes": [{"name": "n", "op": "NoOp"}]}, "'id'"),
    ({"nodes": [{"id": "n", "op": "Uniqe"}]}, "did you mean 'Unique'"),
    ({"nodes": [{"id": "n", "op": {}, "unsupported": True}]}, "needs an 'op'"),
    (with_attr({"typ": "int32"}), "not one of the forms"),
    (with_attr({"func": "f"}), "no function 'f'"),
    (with_attr({"bytes": "?"}), "base64"),
    (with_attr({"tensor": [1, 2], "shape": [3]}), "cannot have the shape"),
]


@pytest.mark.parametrize(("document", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_refusals_name_the_cause(tmp_path, document, cause):
    text = document if isinstance(document, str) else json.dumps(document)
    assert cause in refusal(tmp_path, text, name="g.json")
