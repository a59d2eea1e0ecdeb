import numpy as np
import pytest

import headrace as hr
from headrace.engine.eager.dispatch import apply
from headrace.graphs.ir.node import members_of
from headrace.graphs.passes.equivalents import FUNCTION_NOTE
from tests.support import assert_same, plan_of

X = np.array([[0.5, 8, np.nan], [3, 1000, 0]])
I = np.array([[2, 0, 1], [1, 1, 70]])  # noqa: E741


@pytest.mark.parametrize(
    "expression",
    [
        "np.log2(x)", "np.exp2(x)", "np.fmax(x, 1)", "np.trunc(-x)", "i << i", "np.isnan(i)",
        "np.nanmax(x, 1)", "np.count_nonzero(x, axis=0)", "np.repeat(x, [2, 0, 1], axis=1)",
        "np.pad(x, 2, 'wrap')", "np.take_along_axis(x, i % 3, 1)", "np.logaddexp(x, 1)", "x + 1j",
        "(x > 1) < (i > 1)", "np.isreal(x.astype(complex))",
    ],
)  # fmt: skip
def test_the_graph_has_tensorflows_ops_and_the_plan_has_numpys_function(expression, tmp_path):
    function = eval(f"lambda x, i: {expression}", {"np": np})
    traced = hr.function(function).get_concrete_function(X, I).graph
    hr.save(traced, tmp_path / "graph.pb")
    graph, feeds = hr.load(tmp_path / "graph.pb"), {"x": X, "i": I}
    assert not any("NumPy" in node.op for node in graph.nodes.values())
    steps = plan_of(graph, "output_0", list(feeds)).steps
    assert any("NumPy" in node.op for step in steps for node in members_of(step.node))
    with np.errstate(all="ignore"):
        want = function(X, I)
    assert_same(hr.Session(graph).run("output_0", feeds), want)
    assert_same(hr.Session(graph, hr.Config(optimize=False)).run("output_0", feeds), want, 1e-15)


def test_the_result_is_the_functions_own_to_change():
    def changed(x):
        y = np.log2(x)
        y[0] += 1
        return y

    assert_same(hr.function(changed)(X + 1), changed(X + 1))


def test_a_note_that_gives_another_shape_is_ignored():
    with hr.Graph().as_default() as graph:
        a, b = hr.placeholder(hr.float64, [2]), hr.placeholder(hr.float64, [3])
        y = apply("IdentityN", [a, b], **{FUNCTION_NOTE: "numpy.log2"})[0]
    assert hr.Session(graph).run(y, {a: [1, 2], b: [1, 2, 4]}).tolist() == [1, 2]
