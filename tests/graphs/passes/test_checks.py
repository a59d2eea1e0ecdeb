"""Checks and control edges do not stop the optimiser, and the optimiser does not lose them."""

import random

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.ir.node import members_of
from tests.support import assert_same, plan_of

ops = hr.ops
CONFIGS = [hr.Config(e, optimize=o) for e in ("single_threaded", "threaded") for o in (True, False)]


def check_positive(x):
    return ops.Assert((x > 0).all(), ["not positive"], name="check")


@hr.function
def unused_check(x):
    check_positive(x)
    return np.tanh(x * 2) + 1


@hr.function
def awaited_check(x):
    with hr.control_dependencies([check_positive(x)]):
        return np.tanh(hr.identity(x) * 2) + 1


@pytest.mark.parametrize("inner", [unused_check, awaited_check])
def test_a_function_with_an_assert_is_inlined_and_fused_and_still_checks(inner):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [None])
        end = np.exp(hr.function(lambda x: inner(x) - 3)(x))
    steps = [[m.op for m in members_of(step.node)] for step in plan_of(graph, end, [x]).steps]
    assert steps == [["Greater", "All"], ["Assert"], ["Mul", "Tanh", "AddV2", "Sub", "Exp"]]
    good, messages = np.float32([1, 2]), set()
    for config in CONFIGS:
        with hr.Session(graph, config) as session:
            assert_same(session.run(end, {x: good}), np.exp(np.tanh(good * 2) + 1 - 3))
            with pytest.raises(hr.errors.InvalidArgumentError, match="not positive") as caught:
                session.run(end, {x: -good})
            messages.add(str(caught.value))
    [message] = messages
    assert f"'check' (Assert), in function {inner.__name__!r}" in message


def test_what_reads_an_inlined_call_waits_for_its_check():
    @hr.function
    def checked_index(i):
        ops.Assert(ops.Less(ops.Cumsum(ops.Pack([i]), 0)[0], 3), ["too large"])
        return i

    with hr.Graph().as_default() as graph:
        i = hr.placeholder(hr.int64, [])
        end = ops.GatherV2(np.arange(3), checked_index(i), 0)
    steps = plan_of(graph, end, [i]).steps
    assert [steps[n].node.op for n in steps[-1].after] == ["Assert"]


def test_a_check_runs_although_the_result_is_folded():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [2])
        end = ops.Size(unused_check(x))
    assert hr.Session(graph).run(end, {x: [1, 2]}) == 2
    with pytest.raises(hr.errors.InvalidArgumentError, match="not positive"):
        hr.Session(graph).run(end, {x: [1, -2]})


def test_a_node_that_others_wait_for_is_fused_too():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [2])
        first, unread = ops.Neg(x), ops.Abs(x)
        last = ops.Max(ops.Exp(first), 0)
        with hr.control_dependencies([first, unread]):
            total = ops.Sum(x, 0)
    steps = plan_of(graph, [total, last], [x]).steps
    assert [step.node.op for step in steps] == ["_Fused", "_Fused", "Sum"]
    assert steps[2].after == (0, 1)
    assert_same(hr.Session(graph).run([total, last], {x: [0, 0]}), [np.float32(0), np.float32(1)])


def test_inherited_controls_stay_linear():
    with hr.Graph().as_default() as graph:
        y = x = hr.placeholder(hr.float32, [])
        ends = []
        for n in range(300):
            with hr.control_dependencies([ops.CheckNumerics(x + n, "")]):
                y = hr.identity(y)
            ends.append(y * n)
    nodes = plan_of(graph, ends, [x]).source.graph.nodes.values()
    assert sum(len(node.controls) for node in nodes) < 3000


LOG = []


@hr.op("TestLogNumber(x: int64) -> y: int64", attrs={"n": hr.IntAttr()}, stateful=True)
def log_number(attrs, env):
    return lambda x: LOG.append(attrs["n"]) or x


def random_program(rng, x, depth=0):
    """Arithmetic, identities, checks, writes and calls, under random control dependencies."""
    values, nodes = [x], []
    for _ in range(rng.randrange(3, 12)):
        a, b, number = rng.choice(values), rng.choice(values), rng.randrange(10**6)
        with hr.control_dependencies(rng.sample(nodes, min(len(nodes), rng.choice([0, 0, 1, 3])))):
            kind = rng.randrange(10)
            if kind == 0:
                nodes.append(ops.Assert((a % 7 != rng.randrange(7)).all(), [number]))
            elif kind == 1:
                nodes.append(ops.NoOp())
            elif kind == 2 and rng.random() < 0.5:
                values.append(ops.Reshape(ops.TestLogNumber(a, n=number), ops.Shape(a)))
            elif kind in (3, 4) and depth < 2:
                values.append(hr.function(lambda y: random_program(rng, y, depth + 1))(a))
            elif kind == 5:
                values.append(a + ops.Shape(b, hr.int64)[0] * hr.constant(2))
            else:
                values.append(rng.choice([hr.identity, ops.Neg, b.__add__, b.__mul__])(a) % 101)
        nodes.append(values[-1])
    return hr.identity(values[-1]) + rng.choice(values)


@pytest.mark.parametrize("seed", range(150))
def test_every_config_gives_the_same_result_error_and_writes(seed):
    rng = random.Random(seed)
    spec = hr.TensorSpec([None], hr.int64)
    traced = hr.function(lambda x: random_program(rng, x)).get_concrete_function(spec)
    outcomes = []
    for config in CONFIGS:
        with hr.Session(traced.graph, config) as session:
            outcome = []
            for start in range(6):
                LOG.clear()
                try:
                    result = session.run(traced.outputs[0], {traced.inputs[0]: [start]}).tolist()
                except hr.errors.InvalidArgumentError as error:
                    result = str(error)
                outcome.append((result, LOG.copy()))
            outcomes.append(outcome)
    assert outcomes[1:] == outcomes[:1] * 3
