"""Whole graphs that TensorFlow wrote, and its answers."""

import pytest

import headrace as hr
from tests.conformance import run_graphs
from tests.graph_files import FORMATS, reloaded
from tests.shared import with_published

ALL = with_published(run_graphs.find_cases, "public")


def wiring(graph):
    return {name: (node.op, node.inputs, set(node.controls)) for name, node in graph.nodes.items()}


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize("path", ALL)
def test_answers(path, executor):
    run_graphs.run_case(path, executor=executor)


@pytest.mark.parametrize("path", ALL)
def test_a_trip_through_networkx_and_each_form(tmp_path, path):
    first = hr.load(path)
    graph = hr.Graph.from_networkx(first.to_networkx())
    for form in FORMATS:
        graph = reloaded(graph, tmp_path, form)
    assert wiring(graph) == wiring(first)
    feeds, fetches = run_graphs.load_runs(path.parent)[0]
    with hr.Session(graph) as session:
        for name, got in zip(fetches, session.run(list(fetches), feeds), strict=True):
            run_graphs.check(got, fetches[name], name)
