"""A pass that fails at one node says so, and the rest of the graph is still optimised."""

import numpy as np
import pytest

import headrace as hr
from headrace.engine.eager.dispatch import apply
from headrace.graphs.ops.registry import OpFamily
from headrace.graphs.passes import pipeline
from headrace.graphs.rewriting.rewriter import Rule
from tests.support import assert_same, forget_afterwards, plan_of

ops = hr.ops


@pytest.mark.falls_back("shape inference")
def test_a_node_that_must_fail_does_so_when_it_runs(caplog):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [None, 3])
        bias = ops.PlaceholderWithDefault(np.ones(1, np.float32), [None])
        ends = [ops.Exp(ops.Neg(hr.identity(x))), ops.BiasAdd(x, bias, name="bad")]
    plan = plan_of(graph, ends, [x])
    assert [step.node.op for step in plan.steps] == ["_Fused", "BiasAdd"]
    assert [fallback[:2] for fallback in plan.fallbacks] == [("shape inference", "bad")]
    [record] = caplog.records
    assert (record.name, record.levelname) == ("headrace", "WARNING")
    assert record.getMessage().startswith("shape inference fell back at node 'bad': ")
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"'bad' \(BiasAdd\)"):
        hr.Session(graph).run(ends, {x: np.ones((2, 3))})


@pytest.mark.falls_back("broken")
def test_a_rule_that_raises_shows_in_the_profile(monkeypatch):
    broken = Rule("broken", lambda op: op.name == "Neg", lambda rewriter, node: 1 / 0)
    monkeypatch.setattr(pipeline, "RULES", (broken, *pipeline.RULES))
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [])
        end = hr.cond(x > 0, lambda: ops.Neg(x, name="inside"), lambda: x) + ops.Neg(x, name="top")
    profile = hr.Session(graph).profile(end, {x: 2})
    assert profile.results == -4
    assert [node for _, node, _ in profile.fallbacks] == ["top", "cond/cond_true/inside"]
    assert "2 fallbacks in the optimiser:" in str(profile)
    assert "broken fell back at node 'top': ZeroDivisionError" in str(profile)


@pytest.mark.falls_back("fusion")
def test_a_kernel_that_fails_on_terms_runs_alone(monkeypatch):
    forget_afterwards(monkeypatch, "TestRavel")
    OpFamily("test")("TestRavel(x: float32) -> y: float32", elementwise=True, fresh=True)(
        lambda attrs, env: lambda x: x.flatten()
    )
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [2])
        end = ops.Neg(ops.Abs(x))
        end = apply("TestRavel", end, name="odd")
    profile = hr.Session(graph).profile(end, {x: [1, -2]})
    assert_same(profile.results, np.float32([-1, -2]))
    assert [fallback[:2] for fallback in profile.fallbacks] == [("fusion", "odd")]
    assert len(profile.by_node) == 2


def test_a_clean_profile_mentions_none():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64, [2])
        end = ops.FloorDiv(ops.Neg(x), x)
    profile = hr.Session(graph).profile(end, {x: [1, 2]})
    assert profile.fallbacks == []
    assert "fallback" not in str(profile)
