import numpy as np
import pytest

import headrace as hr
from headrace.graphs.formats.common.signatures import SignatureDef
from tests.engine.function_nodes.networks import network, run
from tests.graph_files import reloaded
from tests.shared import ROOT
from tests.support import assert_same


def test_a_model_scores_a_csv_file(tmp_path):
    (tmp_path / "t.csv").write_text("id,kilos,city\n1,12,Oslo\n2,3,Nowhere\n")
    model = hr.Model(ROOT / "examples/parcel_model")
    want = model(city=["Oslo", "Nowhere"], kilos=[12, 3])["late"]
    for op in (model, model.signatures["serving_default"]):
        graph = network({"rows": hr.CsvDataset(tmp_path / "t.csv"), "z": op}, [("rows", "z")])
        for each in (graph, reloaded(graph, tmp_path, "pb")):
            assert_same(run(each, "z:late"), want)
    graph = network({"z": {"op": model, "attrs": {"city": ["Oslo", "Nowhere"]}}})
    assert_same(run(graph, "z:late", {"x": [12, 3]}), want)


def adding_model():
    """Its signatures add to, and read, a variable named "v"."""

    def handle():
        return hr.ops.VarHandleOp(hr.int32, [], shared_name="v")

    with hr.Graph().as_default() as graph:
        n = hr.placeholder(hr.int32, [], "n")
        with hr.control_dependencies([hr.ops.AssignVariableOp(handle(), n)]):
            stored = hr.identity(n)
        value = hr.function(lambda: hr.ops.ReadVariableOp(handle(), hr.int32))()
    sides = {"set": ({"n": n.ref}, {"n": stored.ref}), "get": ({}, {"n": value.ref})}
    graph.set_signatures({key: SignatureDef(*pair) for key, pair in sides.items()})
    return hr.Model(graph)


def test_each_model_has_its_own_state():
    nodes = {}
    for number in (1, 2):
        signatures = adding_model().signatures
        nodes[f"set{number}"] = {"op": signatures["set"], "attrs": {"n": number}}
        nodes[f"get{number}"] = signatures["get"]
    with hr.Session(network(nodes, [])) as session:
        session.run(["set1", "set2"])
        assert session.run(["get1", "get2"]) == [1, 2]


def test_inputs_are_converted_only_where_that_keeps_their_meaning():
    store = adding_model().signatures["set"]
    n = {"op": "Placeholder", "attrs": {"dtype": "int64"}}
    graph = network({"n": n, "z": store}, [("n", "z")])
    assert_same(run(graph, "z", {"n": 5}), np.array(5, np.int32))
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"node 'z'.*does not fit in int32"):
        run(graph, "z", {"n": 2**31})
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"node 'z'.*'n': expected int32"):
        hr.Session(network({"z": store}))
