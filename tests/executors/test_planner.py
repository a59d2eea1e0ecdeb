import gc

import numpy as np
import pytest

import headrace as hr
from tests.executors import user_ops  # noqa: F401 - declares the ops
from tests.support import plan_of


def test_the_order_finishes_one_branch_before_the_next():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [2])
        ends = [hr.ops.Exp(x) for _ in range(10)]
        ends = [hr.ops.Sum(end, 0) for end in ends]
    plan = plan_of(graph, ends, [x], optimize=False)
    assert [step.node.op for step in plan.steps] == ["Exp", "Sum"] * 10


def test_each_temporary_is_freed_once_by_its_last_reader():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64, [None])
        y, _ = hr.ops.Unique(x)
        negated = hr.ops.Neg(y)
        end = hr.ops.AddN([y, negated, y])
    plan = plan_of(graph, [end, negated], [x], optimize=False)
    unique, _, total = plan.steps
    assert [step.frees for step in plan.steps] == [unique.outputs[1:], (), unique.outputs[:1]]
    assert total.after == (0, 1)


@pytest.mark.parametrize(
    ("executor", "count"), [("single_threaded", 100_000), ("threaded", 20_000)]
)
def test_a_deep_chain_and_a_wide_node_build_save_load_and_run(executor, count, tmp_path):
    with hr.Graph().as_default() as graph:
        links = [hr.placeholder(hr.int64, [1])]
        one = hr.constant([1])
        for _ in range(count):
            links.append(hr.ops.AddV2(links[-1], one))
        total = hr.ops.AddN(links)
    config = hr.Config(executor, optimize=executor == "threaded")
    hr.save(graph, tmp_path / "large.pb")
    with hr.Session(hr.load(tmp_path / "large.pb"), config) as session:
        got = session.run([links[-1].name, total.name], {links[0].name: np.array([0])})
    assert got == [count, count * (count + 1) // 2]


def test_a_plan_in_constant_use_is_never_made_again():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64, [])
        ends = [x + n for n in range(300)]
    session = hr.Session(graph)
    first = session.make_callable(ends[0], [x])
    for end in ends:
        session.make_callable(end, [x])
        assert session.make_callable(ends[0], [x]) is first


def test_loading_and_planning_leave_the_garbage_collector_alone(monkeypatch, tmp_path):
    with hr.Graph().as_default() as graph:
        hr.ops.Neg(hr.placeholder(hr.int64, [], "x"), name="y")
    hr.save(graph, tmp_path / "graph.pb")
    for name in ("disable", "enable", "freeze", "set_threshold"):
        monkeypatch.setattr(gc, name, pytest.fail)
    assert hr.Session(hr.load(tmp_path / "graph.pb")).run("y", {"x": 1}) == -1


def test_only_the_first_reshape_of_a_fresh_output_is_not_copied():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [4])
        square = hr.ops.Reshape(hr.ops.Exp(x), [2, 2])
        ends = [hr.ops.ExpandDims(square, 0), square, hr.ops.Reshape(x, [2, 2])]
    assert plan_of(graph, ends, [x]).copies == (False, True, True)
