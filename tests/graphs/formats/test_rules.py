"""TensorFlow's rules for what a file means, and values that must survive saving."""

import networkx as nx
import numpy as np
import pytest

import headrace as hr
from tests.graph_files import FORMATS, X, function, library, load, node, refusal, reloaded, run

each_format = pytest.mark.parametrize("form", FORMATS)
NEG = node("neg", "Neg", "x")


@hr.op(
    "TestAtLeast(x: float64) -> y: bool",
    attrs={"limit": hr.Float64Attr(0.1), "more": hr.ListAttr(hr.Float64Attr(), default=())},
)
def at_least(attrs, env):
    """Whether x reaches all of the limits."""
    return lambda x: x >= max([attrs["limit"], *attrs["more"]])


@each_format
def test_a_float64_attr_keeps_its_bits(tmp_path, form):
    more = (-1e300, 1e-300, 1 / 30)
    inner = hr.function(lambda x: hr.ops.TestAtLeast(x))
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [None], name="x")
        hr.ops.TestAtLeast(x, more=more, name="y")
        hr.identity(inner(x), name="z")
    again = reloaded(graph, tmp_path, form)
    assert dict(again.nodes["y"].attrs) == {"limit": 0.1, "more": more}
    results = run(again, ["y", "z"], {"x": [0.1, np.nextafter(0.1, 0)]})
    assert [result.tolist() for result in results] == [[True, False]] * 2


def test_check_numerics_runs_although_its_result_is_unused():
    @hr.function
    def checked(x):
        hr.ops.CheckNumerics(x, message="bad x")
        return -x

    assert checked(np.ones(1)) == -1
    with pytest.raises(hr.errors.InvalidArgumentError, match="bad x"):
        checked(np.full(1, np.nan))


@each_format
def test_only_a_direct_call_runs_all_stateful_nodes(tmp_path, form):
    check = node("check", "CheckNumerics", "x", message='s: "bad x"', T="type: DT_FLOAT")
    types = dict.fromkeys(["Tin", "Tout"], "list { type: DT_FLOAT }")
    calls = node("direct", "f", "x") + node("nested", "g", "x")
    calls += node("indirect", "PartitionedCall", "x", f='func { name: "f" }', **types)
    functions = library(function("f", check), function("g", node("c", "f", "x")))
    graph = load(tmp_path, X + calls + functions)
    for each in (graph, reloaded(graph, tmp_path, form)):
        assert np.isnan(run(each, "indirect", {"x": np.nan}))
        for name in ("direct", "nested"):
            assert run(each, name, {"x": 1}) == 1
            with pytest.raises(hr.errors.InvalidArgumentError, match="bad x"):
                run(each, name, {"x": np.nan})


def test_a_file_says_which_readers_may_run_it(tmp_path):
    assert "x" in load(tmp_path, X + "versions { min_consumer: 1766 bad_consumers: 12 }").nodes
    for field, version in [("min_consumer", 1767), ("bad_consumers", 1766)]:
        text = f"{X} versions {{ {field}: {version} }}"
        assert field in refusal(tmp_path, text, hr.errors.UnimplementedError)


def test_an_empty_value_is_an_empty_list_and_nothing_else(tmp_path):
    graph = load(tmp_path, X + node("y", "Squeeze", "x", squeeze_dims=""))
    assert run(graph, "y", {"x": [[1, 2]]}).tolist() == [1, 2]
    assert "empty value" in refusal(
        tmp_path, node("x", "Placeholder", dtype="type: DT_FLOAT", shape="")
    )


@each_format
def test_an_unknown_dtype_stops_only_the_runs_that_need_it(tmp_path, form):
    odd = {
        "fed": node("fed", "Placeholder", dtype="type: 77"),
        "cast": node("cast", "Cast", "x", DstT="type: 77"),
        "fixed": node("fixed", "Const", dtype="type: 77", value="tensor { dtype: 77 }"),
        "listed": node("listed", "IdentityN", "fed", T="list { type: 77 }"),
        "called": node("called", "f", "fed"),
    }
    graph = load(
        tmp_path, X + NEG + "".join(odd.values()) + library(function("f", kind="type: 77"))
    )
    again = reloaded(graph, tmp_path, form)
    assert again.nodes["cast"].attrs["DstT"].code == 77
    assert run(again, "neg", {"x": 1}) == -1
    for name in odd:
        with pytest.raises(hr.errors.UnimplementedError, match="dtype_77"):
            run(again, name, {"x": 1})


@each_format
@pytest.mark.parametrize("inputs", [(), ("x", "x")])
def test_an_unsupported_node_is_saved_with_whatever_inputs_it_has(tmp_path, form, inputs):
    graph = load(tmp_path, X + node("y", "Identity", *inputs, odd="i: 1"))
    assert len(reloaded(graph, tmp_path, form).nodes["y"].inputs) == len(inputs)


@pytest.mark.parametrize("place", ["graph", "node", "edge"])
def test_keys_that_json_would_merge_are_refused(tmp_path, place):
    G = nx.DiGraph([("x", "y")])
    G.add_node("x", op="Placeholder", attrs={"dtype": "float32"})
    G.add_node("y", op="Neg")
    data = {"graph": G.graph, "node": G.nodes["y"], "edge": G.edges["x", "y"]}[place]
    data["labels"] = [{1: "number", "1": "text"}]
    with pytest.raises(hr.errors.InvalidArgumentError, match="has the key '1' twice"):
        hr.save(G, tmp_path / "graph.json")
