import copy
import io
import json
import pickle

import networkx as nx
import numpy as np
import pytest

import headrace as hr
from tests.engine.function_nodes.networks import network, run
from tests.graph_files import SAVED, load, reloaded
from tests.shared import ROOT
from tests.support import assert_same, strings


def dumped(graph):
    data, file = nx.node_link_data(graph, edges="edges"), io.StringIO()
    # These use different encoders.
    json.dump(data, file)
    assert json.dumps(data, allow_nan=False) == file.getvalue()
    return file.getvalue()


def parsed(text):
    return nx.node_link_graph(json.loads(text), edges="edges")


@pytest.mark.parametrize(
    "value",
    [np.float16([[0.1, np.nan]]), np.zeros((0, 2), np.uint8), strings(b"\xff\0", b"a")],
)
def test_networkx_writes_what_it_is_given_and_that_runs(value, tmp_path):
    nodes = {
        "c": {"op": "Const", "attrs": {"value": value}},
        "z": lambda x: {"total": hr.cond(x[0] > 0, x.sum, x.max)},
    }
    given = hr.Graph.from_networkx(network(nodes)).to_networkx()
    copies = [given, given.copy(), copy.deepcopy(given), pickle.loads(pickle.dumps(given))]
    texts = set(map(dumped, copies))
    [text] = texts
    for each in (*copies, parsed(text), load(tmp_path, text, "g.json")):
        assert_same(run(each, ["c", "z:total"]), [value, np.array(9.0)])
        assert_same(run(reloaded(each, tmp_path, "json"), "z"), np.array(9.0))


def test_attrs_are_still_arrays_and_dtypes_and_may_be_changed():
    graph = network({"z": {"op": "Const", "attrs": {"value": [1.5], "_about": {"a": 1}}}}, [])
    given = hr.Graph.from_networkx(graph).to_networkx()
    attrs = given.nodes["z"]["attrs"]
    assert dict(attrs.items())["dtype"] is hr.float64
    assert attrs.pop("_about") == {"a": 1}
    attrs["value"] = attrs["value"] * 2
    assert run(given).tolist() == run(parsed(dumped(given))).tolist() == [3]


def test_saved_files_run_when_networkx_reads_them(tmp_path):
    graph = parsed((SAVED / "format1.json").read_bytes())
    assert_same(run(graph, "power", {"the values": [2], "steps": 2}), np.float32([2]))
    model = hr.Model(ROOT / "examples/parcel_model")
    hr.save(model.graph, tmp_path / "m.json")
    again = hr.Model(hr.Graph.from_networkx(parsed((tmp_path / "m.json").read_bytes())))
    inputs = {"city": ["Oslo"], "kilos": [12]}
    assert_same(again(inputs)["late"], model(inputs)["late"])


@pytest.mark.parametrize("op", ["Sub", lambda a, b: a - b * 2])
@pytest.mark.parametrize("keys", [("left", "right"), (1, 0), (0, 5)])
def test_edge_keys_are_kept(op, keys, tmp_path):
    edges = [("x", "z", {"key": key, "dst_input": port}) for port, key in enumerate(keys)]
    source = network({"z": op}, [*edges[::-1], ("y", "z", {"key": "after", "control": True})])
    for graph in (hr.Graph.from_networkx(source), reloaded(source, tmp_path, "json")):
        back = graph.to_networkx()
        assert [back["x"]["z"][key]["dst_input"] for key in keys] == [0, 1]
        assert list(back["y"]["z"]) == ["after"]


def test_an_edge_of_several_tensors_takes_no_other_edges_key():
    edges = [
        ("x", "u"),
        ("u", "z", {"key": 0}),
        ("u", "z", {"key": 1, "src_output": 0, "dst_input": "b"}),
    ]
    graph = hr.Graph.from_networkx(network({"u": "Unique", "z": lambda a, b: a[0] + b}, edges))
    back = graph.to_networkx()
    assert {key: edge["dst_input"] for key, edge in back["u"]["z"].items()} == {0: 0, 1: 2, 2: 1}
