"""Each rule alone, and then what must survive all of them."""

import numpy as np
import pytest

import headrace as hr
from headrace.executors.planner import new_env
from headrace.executors.resources import Resources
from headrace.graphs.ir.node import members_of
from headrace.graphs.ir.prune import prune
from headrace.graphs.passes.cse import COMMON_CONSTANTS, COMMON_SUBEXPRESSIONS
from headrace.graphs.passes.folding import CONSTANT_FOLDING, KNOWN_VALUES, MAX_FOLDED
from headrace.graphs.passes.identities import IDENTITIES
from headrace.graphs.passes.inlining import INLINING
from headrace.graphs.rewriting.rewriter import Rewriter
from tests.executors import user_ops  # noqa: F401 - declares the ops
from tests.support import assert_same, plan_of

ops = hr.ops


def built(function, shape=(None, 3), dtype=hr.float32):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(dtype, shape, "x")
        return graph, function(x), x


def ops_after(rule, function, **options):
    graph, ends, x = built(function, **options)
    source = prune(graph.flow, [x.ref], [end.ref for end in ends])
    result = Rewriter(source, new_env(hr.Config(), Resources()), [COMMON_CONSTANTS, rule]).run()
    return [n.op for n in result.nodes.values() if n.op not in ("Const", "Placeholder")]


def steps(function, **options):
    graph, ends, x = built(function, **options)
    plan = plan_of(graph, ends, [x])
    return [" ".join(member.op for member in members_of(step.node)) for step in plan.steps]


def test_identities_go():
    def model(x):
        same = ops.Transpose(ops.Cast(ops.StopGradient(hr.identity(x)), hr.float32), [0, 1])
        return [ops.Reshape(same, [2, 3]), ops.Transpose(x, [1, 0]), ops.Reshape(x, [3, 2])]

    assert ops_after(IDENTITIES, model, shape=[2, 3]) == ["Transpose", "Reshape"]


def test_a_check_that_is_not_statically_known_stays():
    def model(x):
        return [ops.EnsureShape(x, [None, 3]), ops.EnsureShape(x, [2, 3]), ops.Reshape(x, [2, 3])]

    assert ops_after(IDENTITIES, model) == ["EnsureShape", "Reshape"]


def test_constants_fold_up_to_a_size():
    def model(x):
        large = ops.Fill([MAX_FOLDED + 1], 1.0)
        return [ops.Exp(ops.Neg(1.0)), *ops.Unique([1, 1]), large, ops.TestScale(1.0)]

    assert ops_after(CONSTANT_FOLDING, model) == ["Fill", "TestScale"]


@pytest.mark.falls_back("folding", "fusion")
def test_a_constant_that_fails_does_so_at_run_time_under_its_name():
    graph, end, _ = built(lambda x: ops.FloorDiv(1, 0, name="bad"))
    run = hr.Session(graph).make_callable(end)
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"'bad' \(FloorDiv\)"):
        run()


def test_known_sizes_fold():
    def model(x):
        return [ops.Rank(x), ops.GatherV2(ops.Shape(x), 1, 0), ops.Size(x)]

    assert ops_after(KNOWN_VALUES, model) == ["Size"]


def test_subexpressions_are_common_only_if_all_of_their_bits_agree():
    def model(x):
        zeros = [ops.RealDiv(x, zero) for zero in (0.0, 0.0, -0.0)]
        return [*zeros, *(ops.LeakyRelu(x, alpha) for alpha in (0.1, 0.2, 0.2, 0.1))]

    assert ops_after(COMMON_SUBEXPRESSIONS, model) == ["RealDiv"] * 2 + ["LeakyRelu"] * 2


def test_calls_are_inlined_and_errors_keep_their_place():
    @hr.function
    def inner(x):
        return ops.GatherV2(x, 5, 0, name="pick")

    assert ops_after(INLINING, lambda x: [inner(ops.Neg(x))]) == ["Neg", "GatherV2"]
    graph, end, x = built(inner)
    messages = set()
    for optimize in (True, False):
        with pytest.raises(
            hr.errors.InvalidArgumentError, match=r"'pick'.*function 'inner"
        ) as caught:
            hr.Session(graph, hr.Config(optimize=optimize)).run(end, {x: np.ones((2, 3))})
        messages.add(str(caught.value))
    assert len(messages) == 1


def test_stateful_nodes_are_neither_merged_nor_dropped():
    def model(x):
        unused = ops.Rank(ops.Reshape(ops.TestCounter(), []))
        return [ops.TestCounter(), ops.TestCounter(), unused]

    assert steps(model) == ["TestCounter"] * 3


def test_a_check_on_an_output_still_runs():
    def model(x):
        with hr.control_dependencies([ops.Assert(ops.Less(x, 1), [x], name="check")]):
            return [hr.identity(ops.Neg(x))]

    assert "Identity" not in steps(model, shape=[])
    graph, ends, x = built(model, shape=[])
    assert hr.Session(graph).run(ends, {x: -2}) == [2]
    with pytest.raises(hr.errors.InvalidArgumentError, match="'check'"):
        hr.Session(graph).run(ends, {x: 2})


def test_shape_arithmetic_is_one_step_that_follows_the_shape():
    def model(x):
        half = ops.FloorDiv(ops.GatherV2(ops.Shape(x), 0, 0), 2)
        return [ops.Reshape(x, [half, 6]), half]

    assert steps(model) == ["Shape GatherV2 FloorDiv Pack", "Reshape"]
    graph, ends, x = built(model)
    run = hr.Session(graph).make_callable(ends, [x])
    for rows in [*range(0, 600, 2), 4, 4]:
        reshaped, half = run(np.ones((rows, 3)))
        assert_same([reshaped, half], [np.ones((rows // 2, 6), np.float32), np.int32(rows // 2)])
        half[...] = -1


def test_groups_never_close_a_cycle():
    def around_a_product(x):
        first = ops.Neg(ops.Exp(x))
        return [ops.Tanh(ops.AddV2(first, ops.MatMul(first, first)))]

    def around_two_effects(x):
        first = ops.Exp(x)
        check = ops.Assert(True, [first])
        noise = ops.RandomUniform([2, 3], hr.float32)
        return [ops.AddV2(first, noise), check]

    assert steps(around_a_product, shape=[3, 3]) == ["Exp Neg", "MatMul", "AddV2 Tanh"]
    assert steps(around_two_effects, shape=[2, 3]) == ["Exp", "Assert", "RandomUniform", "AddV2"]


def test_a_smaller_operand_is_not_computed_for_each_element():
    def model(x):
        return [ops.Mul(ops.Abs(x), ops.Rsqrt(ops.Sum(x, 1, keep_dims=True)))]

    assert sorted(steps(model)) == ["Abs Mul", "Rsqrt", "Sum"]


def test_a_pair_of_transposes_becomes_one_or_none():
    def model(x):
        undone = ops.Transpose(hr.identity(ops.Transpose(ops.Neg(x), [1, 2, 0])), [2, 0, 1])
        return [undone, ops.Transpose(ops.Transpose(x, [1, 0, -1]), np.int64([0, 2, 1]))]

    assert steps(model, shape=[None, 3, 4]) == ["Neg", "Transpose"]
    graph, ends, x = built(model, shape=[None, 3, 4])
    value = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    assert_same(hr.Session(graph).run(ends, {x: value}), [-value, value.transpose(1, 2, 0)])


def test_a_pattern_leaves_a_node_that_is_shared_or_may_fail():
    def shared(x):
        inner = ops.Transpose(x, [1, 0])
        return [ops.Transpose(inner, [1, 0]), inner]

    def pair(x):
        return [ops.Transpose(ops.Transpose(x, [1, 0]), [1, 0])]

    assert steps(shared) == steps(pair, shape=None) == ["Transpose"] * 2


def test_a_branch_with_a_users_op_is_no_common_subexpression():
    inner = hr.function(lambda x: hr.cond(x > 0, lambda: ops.TestScale(x), lambda: x))
    plain = hr.function(lambda x: hr.cond(x > 0, lambda: -x, lambda: x))
    assert steps(lambda x: [inner(x), inner(x)], shape=[]).count("StatelessIf") == 2
    assert steps(lambda x: [plain(x), plain(x)], shape=[]).count("StatelessIf") == 1


def test_a_weight_that_is_folded_alike_is_stored_once_for_all_nodes_and_plans():
    with hr.Graph().as_default() as graph:
        w = hr.constant(np.arange(10_000.0).reshape(100, 100))
        ends = [h := hr.placeholder(hr.float32, [None, 100], "x")]
        ends += [h := h @ w.astype(np.float32).T for _ in range(5)]
        other = h @ w.astype(np.float32)
    session = hr.Session(graph)
    plans = [session._prepare(end, ["x"]).entry.bound().plan for end in (ends[2], ends[5], other)]
    weights = [
        list(
            {
                id(a): a for s in plan.steps for a in s.node.attrs["group"].constants.values()
            }.values()
        )
        for plan in plans
    ]
    assert list(map(len, weights)) == [1, 1, 2]
    assert len({id(array) for arrays in weights for array in arrays}) == 2
    assert_same(weights[0][0], np.arange(10_000, dtype=np.float32).reshape(100, 100).T)
