import numpy as np
import pytest

import headrace as hr
from headrace import ops
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
X = np.array([1.0, 2.0], np.float32)


def in_a_graph(function):
    def run(*arrays):
        with hr.Graph().as_default() as graph:
            inputs = [hr.placeholder(array.dtype) for array in arrays]
            outputs = function(*inputs)
        return hr.Session(graph).make_callable(outputs, inputs)(*arrays)

    return run


each_way = pytest.mark.parametrize(
    "way",
    [lambda f: f, hr.function, hr.function(config=hr.Config("threaded")), in_a_graph],
    ids=["eager", "traced", "threaded", "graph"],
)


@each_way
def test_cond_runs_one_branch(way):
    @way
    def choose(p, x, i):
        return hr.cond(
            p, lambda: {"a": ops.GatherV2(x, i, 0), "b": x}, lambda: {"b": -X, "a": np.float32(0)}
        )

    assert_same(choose(np.array(True), X, np.array(1))["a"], X[1])
    result = choose(np.array(False), X, np.array(99))
    assert_same([result["a"], result["b"]], [np.float32(0), -X])


@each_way
def test_a_condition_has_one_element(way):
    choose = way(lambda p: hr.cond(p, lambda: 1, lambda: 2))
    assert_same([choose(np.array([False])), choose(np.array([[0.5]]))], [2, 1])
    loop = way(lambda p: hr.while_loop(lambda p: p, lambda p: p, [p]))
    assert_same(loop(np.array([False])), [np.array([False])])
    for function in (choose, loop):
        with pytest.raises(Invalid, match=r"one element|Reshape"):
            function(np.array([False, False]))


def test_a_python_number_takes_the_other_branchs_dtype():
    choose = hr.function(lambda p, x: hr.cond(p, lambda: (0, 1), lambda: (x, 2.5)))
    assert_same(choose(np.True_, X), (np.float32(0), np.float64(1)))


def test_a_python_condition_traces_one_branch():
    assert_same(in_a_graph(lambda: hr.cond(True, lambda: 1, lambda: 1 / 0))(), 1)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda: [X, X.astype("f8")], r"true_fn\(\)\[1\] is float32, but false_fn\(\)\[1\] is"),
        (lambda: X, r"false_fn\(\) must be a list of 2 items"),
        (lambda: [X, [X]], r"false_fn\(\)\[1\] must be a tensor"),
        (lambda: [X, None], r"false_fn\(\)\[1\] must be a tensor"),
        (X, "false_fn must be a function"),
    ],
)
def test_branches_must_match(other, message):
    with pytest.raises(Invalid, match=message):
        hr.function(lambda p: hr.cond(p, lambda: [X, X], other))(np.True_)


@each_way
def test_nested_loops_and_branches_capture_from_every_level(way):
    @way
    def total(n, step):
        def outer(i, state):
            def inner(j, acc):
                acc = hr.cond(ops.Equal(j, i), lambda: acc, lambda: ops.AddV2(acc, step))
                return ops.AddV2(j, 1), acc

            _, acc = hr.while_loop(lambda j, _: ops.Less(j, n), inner, (0, state["acc"]))
            return ops.AddV2(i, 1), {"acc": acc}

        return hr.while_loop(lambda i, _: ops.Less(i, n), outer, [0, {"acc": 0 * X}])

    for n in (0, 1, 4):
        assert_same(total(np.array(n), X), [n, {"acc": X * n * (n - 1)}])


@each_way
def test_a_variable_may_change_shape(way):
    @way
    def grow(x):
        return hr.while_loop(lambda x: ops.Less(ops.Size(x), 9), lambda x: ops.Tile(x, [2]), x)

    assert_same(grow(X), np.tile(X, 8))


def test_a_body_never_sees_a_size_that_holds_only_at_first():
    seen = []

    def body(x, fixed):
        seen.append((x.shape, fixed.shape))
        return ops.Tile(x, [2]), fixed

    hr.function(lambda x: hr.while_loop(lambda *_: False, body, (x, x)))(X)
    assert seen[-1] == ([None], [2])


@each_way
@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda i, x: (x, x), r"loop_vars\[0\] starts as int64, but the body makes it float32"),
        (lambda i, x: (0.5, x), r"loop_vars\[0\]: expected int64 values"),
        (lambda i, x: i, r"body\(\) must be a tuple of 2 items"),
        (lambda i, x: (i, None), r"body\(\)\[1\] must be a tensor"),
    ],
)
def test_variables_keep_their_nesting_and_dtypes(way, body, message):
    with pytest.raises(Invalid, match=message):
        way(lambda x: hr.while_loop(lambda i, x: ops.Less(i, 1), body, (0, x)))(X)


def test_an_error_names_the_node_and_each_function_around_it():
    @hr.function
    def walk(x):
        def body(i, _):
            return ops.AddV2(i, 1), ops.GatherV2(x, i, 0, name="read")

        return hr.while_loop(lambda i, _: ops.Less(i, 3), body, (0, X[0]), name="scan")

    with pytest.raises(Invalid, match=r"'read'.*'scan_body'.*node 'scan'.*function 'walk'"):
        walk(X)


def test_a_traced_loop_obeys_the_timeout():
    @hr.function(config=hr.Config(timeout=0.05))
    def forever():
        return hr.while_loop(lambda i: True, lambda i: ops.AddV2(i, 1), [0])

    with pytest.raises(hr.errors.DeadlineExceededError):
        forever()


def test_a_tensor_of_one_branch_is_not_usable_outside_it():
    def leak(p):
        kept = []
        hr.cond(p, lambda: kept.append(ops.LogicalNot(p)), lambda: None)
        return kept[0]

    with pytest.raises(Invalid, match="kept after the trace of 'cond_true'"):
        hr.function(leak)(np.True_)


def test_bodies_of_one_name_survive_saving(tmp_path):
    @hr.function
    def sign(x):
        def rest():
            return hr.cond(ops.Less(x, 0), lambda: -1, lambda: 0)

        return hr.cond(ops.Greater(x, 0), lambda: 1, rest)

    hr.save(sign.get_concrete_function(np.array(0)).graph, tmp_path / "sign.pbtxt")
    session = hr.Session(hr.load(tmp_path / "sign.pbtxt"))
    assert [session.run("output_0", {"x": x}) for x in (5, -5, 0)] == [1, -1, 0]
