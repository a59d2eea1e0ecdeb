"""How plans are split and pickled for the workers. No cluster runs here."""

import pickle
import random

import numpy as np
import pytest

import headrace as hr
from headrace import ops
from headrace.executors.dask.parts import part_runner
from headrace.executors.dask.stages import MAX_CLUSTER_STAGES, cluster_graph, split_stages
from headrace.executors.planner import bind_plan
from headrace.executors.resources import Resources
from headrace.graphs.ir.node import Ref
from tests.executors import user_ops  # noqa: F401 - declares the ops
from tests.support import assert_same, plan_of


def plan_for(build, shape=(None,), optimize=False):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, shape, "x")
        fetches = build(x)
    return plan_of(graph, fetches, [x], optimize=optimize)


def tasks(plan, width=2):
    return [
        part.nodes
        for stage in split_stages(plan, width)
        for part in stage.branches or [stage.whole]
    ]


def chain(x, length, name=None):
    for number in range(length):
        x = ops.Sin(x, name=name and f"{name}{number}")
    return x


def run_in_parts(plan, x, width):
    """As a cluster would, but with only what a part says that it waits for."""
    stages = split_stages(plan, width)
    source = pickle.loads(pickle.dumps(cluster_graph(plan, stages)))
    remote = bind_plan(source, plan.config, Resources())
    values = {Ref("x"): x}
    for stage in stages:
        outputs = []
        for part in stage.branches or [stage.whole]:
            given = values | {r: v for n in part.after for r, v in outputs[n].items()}
            outputs.append(part_runner(plan if stage.in_client else remote, part)(given))
        values |= {r: v for found in outputs for r, v in found.items() if r in stage.whole.outputs}
    return [values[ref] for ref in plan.source.fetches]


def test_a_fork_and_a_join():
    def build(x):
        start = chain(x, 2, "a")
        return ops.AddV2(chain(start, 2, "b"), chain(start, 3, "c"), name="d")

    assert tasks(plan_for(build)) == [("a0", "a1"), ("c0", "c1", "c2"), ("b0", "b1"), ("d",)]


@pytest.mark.parametrize("width", [2, 4, 8])
def test_branches_are_shared_out_evenly_although_a_chain_of_adds_joins_them(width):
    def build(x):
        total = chain(x, 3)
        for _ in range(7):
            total = ops.AddV2(total, chain(x, 3))
        return total

    found = tasks(plan_for(build), width)
    sines = [sum(name.startswith("Sin") for name in names) for names in found]
    assert sines == [24 // width] * width + [0]


@pytest.mark.parametrize("shape", [(8,), (None,)])
def test_a_chain_is_one_task(shape):
    assert len(tasks(plan_for(lambda x: chain(x, 1000), shape))) == 1


def test_a_thousand_small_branches_are_one_task():
    assert len(tasks(plan_for(lambda x: ops.AddN([ops.Sin(x) for _ in range(1000)]), (8,)))) == 1


def test_a_long_or_wide_graph_of_unknown_sizes_is_a_few_tasks():
    def diamonds(x):
        for _ in range(2000):
            x = ops.AddV2(ops.Sin(x), ops.Cos(x))
        return x

    assert len(tasks(plan_for(diamonds))) <= 7
    assert len(tasks(plan_for(lambda x: ops.AddN([ops.Sin(x) for _ in range(6000)])))) == 3


def test_only_state_stays_in_the_client_also_inside_bodies():
    def build(x):
        positive = ops.Greater(ops.Sum(x, 0), 0.0)

        def checked():
            with hr.control_dependencies([ops.Assert(positive, [x])]):
                return ops.Sin(x)

        def noisy():
            return hr.cond(positive, lambda: ops.RandomUniform([1], hr.float64), lambda: x)

        guarded = hr.cond(positive, checked, lambda: x, name="guarded")
        return [guarded, hr.cond(positive, noisy, lambda: x, name="noisy"), ops.TestCounter()]

    stages = split_stages(plan_for(build), 2)
    assert [stage.in_client for stage in stages] == [False, True]
    assert "guarded" in stages[0].whole.nodes
    assert stages[1].whole.nodes == ("noisy", "TestCounter")


def test_the_stages_on_the_cluster_are_bounded():
    def build(x):
        for _ in range(50):
            x = ops.Mul(x, ops.RandomUniform(ops.Shape(x), hr.float64))
        return x

    assert [s.in_client for s in split_stages(plan_for(build), 2)] == [
        False,
        True,
    ] * MAX_CLUSTER_STAGES


@pytest.mark.parametrize("optimize", [True, False])
@pytest.mark.parametrize("seed", range(25))
def test_the_parts_of_a_random_graph_give_its_results(seed, optimize):
    choose = random.Random(seed)
    makers = [
        lambda a, b: ops.AddV2(a, b),
        lambda a, b: ops.Mul(ops.Sigmoid(a), 3.0),
        lambda a, b: ops.Erf(ops.TestScale(a)),
        lambda a, b: ops.SelectV2(ops.Less(a, b), a, ops.Softplus(b)),
        lambda a, b: ops.Reshape(ops.Cumsum(a, 0), ops.Shape(b)),
        lambda a, b: ops.Sub(a, np.arange(5.0)),
        lambda a, b: ops.Mul(a, ops.RandomUniform(ops.Shape(b), hr.float64, seed=seed + 1)),
    ]
    with hr.Graph().as_default() as graph:
        made = [hr.placeholder(hr.float64, [None], "x")]
        for _ in range(40):
            make = choose.choices(makers, [4, 4, 4, 4, 4, 4, seed % 3])[0]
            made.append(make(choose.choice(made[-8:]), choose.choice(made)))
    fetches, x = made[-6:], np.linspace(-1, 1, 5)
    with hr.Session(graph, hr.Config(optimize=optimize)) as session:
        want = session.run(fetches, {"x": x})
    plan = plan_of(graph, fetches, ["x"], optimize=optimize)
    assert_same(run_in_parts(plan, x, 2 + seed % 3), want)


def test_a_fused_step_does_not_overwrite_a_value_from_another_task():
    plan = plan_for(lambda x: ops.Exp(ops.Neg(ops.TestScale(x, name="fresh"))), optimize=True)
    fused = plan.steps[-1].node
    assert fused.attrs["formula"].donors == (0,)
    part = split_stages(plan, 2)[0].whole._replace(nodes=(fused.name,), inputs=fused.inputs)
    kept = np.zeros(100_000)
    assert_same(part_runner(plan, part)({Ref("fresh"): kept})[Ref(fused.name)], np.ones(100_000))
    assert not kept.any()


def test_unpickled_attrs_are_read_only():
    text = np.array([b"a"], object)
    attrs = pickle.loads(pickle.dumps(hr.AttrSlice({"one": text, "many": [np.ones(2)]})))
    assert not attrs["one"].flags.writeable
    assert not attrs["many"][0].flags.writeable
