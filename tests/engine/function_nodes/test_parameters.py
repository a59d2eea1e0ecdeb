import numpy as np
import pytest

import headrace as hr
from tests.engine.function_nodes.networks import FEEDS, FLOATS, network, run
from tests.support import assert_same

X, Y = (np.array(FEEDS[name]) for name in "xy")


def both(first=None, second=None):
    return [("x", "z", {"dst_input": first}), ("y", "z", {"dst_input": second})]


@pytest.mark.parametrize("outputs", [None, FLOATS])
@pytest.mark.parametrize(
    ("op", "edges", "want"),
    [
        (lambda y, x: y - x, both(), Y - X),
        (lambda y, x: y - x, both("y", "x"), X - Y),
        (lambda a, b: a - b, both(1), Y - X),
        (lambda a, x: a - x, both(), Y - X),
        (lambda a, *, x, scale=2: (a - x) * scale, both(), (Y - X) * 2),
        (lambda a, scale=1, y=0: a * scale - y, both(), X - Y),
        (lambda a, scale=2, b=0, /: a * scale - b, both(None, 2), X * 2 - Y),
        (lambda a, b=0: a - b, both("a"), X - Y),
        (lambda *parts: parts[0] - parts[1], both(1), Y - X),
        (lambda **parts: parts["x"] - parts["y"], both(), X - Y),
        (lambda a, b: a * b, [("x", "z"), ("x", "z")], X * X),
        (np.add, both(), X + Y),
        (np.subtract, both("x2"), Y - X),
        (hr.ops.Sub, both(), X - Y),
    ],
)
def test_where_an_edge_goes(op, edges, want, outputs):
    assert_same(run(network({"z": {"op": op, "outputs": outputs}}, edges)), want)


def named(x):
    return {"half": x / 2, "twice": x * 2}


@pytest.mark.parametrize("outputs", [None, FLOATS])
@pytest.mark.parametrize(
    ("source", "op", "ports"),
    [
        (named, lambda s: s["twice"] - s["half"], [None]),
        (named, lambda twice, half: twice - half, [None]),
        (named, lambda twice, half: twice - half, ["half", "twice"]),
        (named, lambda twice, half: twice - half, [0, 1]),
        (lambda x: (x / 2, x * 2), lambda pair: pair[1] - pair[0], [None]),
        ("Unique", lambda s: s[0][s[1]] * 1.5, [None]),
        (lambda x: {"only": x}, lambda v: v * 1.5, [None]),
    ],
)
def test_a_source_of_several_outputs(source, op, ports, outputs):
    edges = [("s", "z", {"src_output": port}) for port in ports]
    node = {"op": op, "outputs": outputs}
    assert_same(run(network({"s": source, "z": node}, [("x", "s"), *edges])), X * 1.5)
    grown = hr.Graph.from_networkx(network({"s": source}, [("x", "s")])).to_networkx()
    grown.add_node("z", **node)
    grown.add_edges_from(edges)
    assert_same(run(grown), X * 1.5)


@pytest.mark.parametrize(
    ("node", "edges", "message"),
    [
        (lambda a, b: a, both(), "order matters"),
        (np.subtract, both(), "order matters"),
        (lambda *parts: parts[0], both(), "order matters"),
        (lambda x, rate: x, both()[:1], r"'rate' is missing: add an edge.*attrs=\{'rate': ...\}"),
        (lambda x: x, both(), "edges from 'y': no parameter is left"),
        (lambda x, a=1, b=2: x, both(), "give a dst_input among 'a', 'b'"),
        (lambda a, b: a, both("a", "a"), "'a' is given twice, by 'x' and 'y'"),
        (lambda left, right: left, both("lfet"), "did you mean 'left'"),
        (lambda a, b: a, both(2), "dst_input=2"),
        (lambda *parts: parts[0], both(0, 2), "input 1 is missing"),
        ({"op": lambda a: a, "attrs": {"a": 1}}, both("a")[:1], "twice, by attrs and 'x'"),
        ({"op": lambda x, ddof=0: x, "attrs": {"dof": 1}}, both()[:1], "did you mean 'ddof'"),
        ({"op": lambda x, ddof=0: x, "ddof": 1}, both()[:1], "put 'ddof' inside attrs"),
        ({"op": lambda x: x, "output": FLOATS}, both()[:1], "did you mean 'outputs'"),
        (lambda v: v, [("s", "z", {"src_output": "halve"})], "did you mean 'half'"),
        (lambda v: v + 1, [("s", "z")], "'v' got all the outputs of 's'"),
        ("Neg", [("s", "z")], "needs a src_output, as that node gives 'half', 'twice'"),
    ],
)
def test_a_fault_names_its_node(node, edges, message):
    with pytest.raises(hr.errors.OpError, match=message) as caught:
        hr.Session(network({"s": named, "z": node}, [("x", "s"), *edges]))
    assert caught.value.node == "z"
