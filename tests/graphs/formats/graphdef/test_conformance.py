"""Whole graphs that TensorFlow wrote, and its answers."""

import pytest

import headrace as hr
from tests.graph_files import FORMATS, reloaded
from tests.shared import conformance_script, shared_path

run_graphs = conformance_script("run_graphs")
ALL = run_graphs.find_cases(shared_path("conformance/graphs"), shared_path("conformance/public"))
OLD_CONTROL_FLOW = [path for path in ALL if path.parent.name.startswith("dl4j_v1_")]
RUNNABLE = [path for path in ALL if path not in OLD_CONTROL_FLOW]


def wiring(graph):
    return {name: (node.op, node.inputs, set(node.controls)) for name, node in graph.nodes.items()}


def label(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize("path", RUNNABLE, ids=label)
def test_answers(path, executor):
    run_graphs.run_case(path, executor=executor)


@pytest.mark.parametrize("path", OLD_CONTROL_FLOW, ids=label)
def test_old_control_flow_is_refused_with_the_way_out(path):
    with pytest.raises(hr.errors.UnimplementedError, match="lower_control_flow=False"):
        run_graphs.run_case(path)


@pytest.mark.parametrize("path", ALL, ids=label)
def test_a_trip_through_networkx_and_each_form(tmp_path, path):
    first = hr.load(path)
    graph = hr.Graph.from_networkx(first.to_networkx())
    for form in FORMATS:
        graph = reloaded(graph, tmp_path, form)
    assert wiring(graph) == wiring(first)
    if path in RUNNABLE:
        feeds, fetches = run_graphs.load_runs(path.parent)[0]
        with hr.Session(graph) as session:
            for name, got in zip(fetches, session.run(list(fetches), feeds), strict=True):
                run_graphs.check(got, fetches[name], name)
