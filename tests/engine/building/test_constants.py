"""An array that is used many times is stored once."""

import numpy as np
import pytest

import headrace as hr
from headrace.engine.building.constants import interned
from headrace.graphs.ops.attrs import called_functions

X = np.ones((1, 32))


def large_arrays(nodes):
    for node in nodes:
        if node.op == "Const" and node.attrs["value"].size >= 1024:
            yield node.attrs["value"]
        for function in called_functions(node.attrs):
            yield from large_arrays(function.definition.nodes)


@pytest.mark.parametrize(
    "step",
    [
        lambda h, w: h @ w,
        lambda h, w: h @ w.T,
        lambda h, w: (h + w[::-1])[:1],
        lambda h, w: h @ hr.constant(w, hr.float64),
        lambda h, w: hr.cond(h.sum() > 0, lambda: h @ w, lambda: -h @ w),
        lambda h, w: hr.while_loop(lambda i, h: i < 1, lambda i, h: (i + 1, h @ w), (0, h))[1],
    ],
)
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_a_weight_is_stored_once(step, dtype):
    w = np.random.default_rng(0).random((32, 32)).astype(dtype)

    def model(h):
        return step(step(step(h, w), w), w)

    with hr.Graph().as_default() as graph:
        model(hr.placeholder(hr.float64, X.shape))
    concrete = hr.function(model).get_concrete_function(X)
    for built in (graph, concrete.graph):
        assert len({array.ctypes.data for array in large_arrays(built.nodes.values())}) == 1
    np.testing.assert_allclose(concrete(X), model(X))


def test_a_trace_has_one_node_for_a_weight():
    w = np.eye(32)
    graph = hr.function(lambda h: h @ w @ w + w).get_concrete_function(X).graph
    assert len(list(large_arrays(graph.nodes.values()))) == 1


def test_an_array_that_changes_between_uses_gives_its_new_values():
    def model(h):
        w, results = np.zeros((32, 32)), []
        for place, value in [(0, 0.0), (1, -0.0), (2, 5.0), (2, np.nan)]:
            w[0, place] = value
            results.append(h * w)
        return np.stack(results)

    assert hr.function(model)(X).tobytes() == model(X).tobytes()


def test_strings_are_compared_by_value():
    words = np.array([b"%d" % n for n in range(500)], object)
    first = interned(words)
    assert interned(words.copy()) is first
    words[1] = b"other"
    assert (first[1], interned(words)[1]) == (b"1", b"other")
