import copy
import pickle
import subprocess
import sys

import cloudpickle
import networkx as nx
import numpy as np
import pytest

import headrace as hr
from tests.graph_files import SAVED
from tests.shared import ROOT


def again(graph):
    return pickle.loads(pickle.dumps(graph))


def run_elsewhere(data, fetch, feeds):
    script = (
        "import pickle, sys, headrace as hr; graph = pickle.load(sys.stdin.buffer);"
        f"print(hr.Session(graph).run({fetch!r}, {feeds}).tolist(), graph.tensor({fetch!r}).shape)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=data, capture_output=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


@pytest.mark.parametrize("duplicate", [again, copy.deepcopy])
def test_nodes_and_notes_come_back_and_the_copy_grows_alone(duplicate):
    source = nx.DiGraph(title="t")
    source.add_node("w", op="Const", attrs={"value": np.arange(300.0)}, colour="red")
    graph = hr.Graph.from_networkx(source)
    made = duplicate(graph)
    assert made.to_networkx().nodes["w"]["colour"] == "red"
    assert not made.nodes["w"].attrs["value"].flags.writeable
    assert hr.Session(made).run(made.tensor("w").sum()) == 44850
    assert list(graph.nodes) == ["w"]


def test_a_graph_with_functions():
    graph = again(hr.load(SAVED / "format1.json"))
    assert hr.Session(graph).run("power", {"the values": [2], "steps": 2}).tolist() == [2]


def test_a_model_keeps_its_signatures():
    graph = hr.load(ROOT / "examples/parcel_model")
    want, got = (hr.Model(g)(city=["Oslo"], kilos=[12])["late"] for g in (graph, again(graph)))
    assert got.tolist() == want.tolist()


@hr.op("PickledTriple(x: int64) -> y: int64", shape=lambda context: context.shape(0))
def triple(attrs, env):
    return lambda x: x * 3


def calling(op):
    with hr.Graph().as_default() as graph:
        hr.identity(hr.function(lambda x: op(x))(hr.placeholder(hr.int64, [2], "x")), "y")
    return graph


def test_a_users_op_is_found_by_importing_its_module():
    data = pickle.dumps(calling(hr.ops.PickledTriple))
    assert run_elsewhere(data, "y", {"x": [1, 2]}) == "[3, 6] [2]"


def test_cloudpickle_takes_along_an_op_that_cannot_be_imported():
    @hr.op("PickledHalf(x: int64) -> y: int64", shape=lambda context: context.shape(0))
    def half(attrs, env):
        return lambda x: x // 2

    data = cloudpickle.dumps(calling(hr.ops.PickledHalf))
    assert run_elsewhere(data, "y", {"x": [4, 6]}) == "[2, 3] [2]"
