import copy
import inspect
import pickle
from collections import namedtuple
from dataclasses import dataclass

import numpy as np
import pytest

import headrace as hr
from headrace import ops
from tests.support import assert_same, strings

Invalid = hr.errors.InvalidArgumentError
X, Y = np.array([1.0, 2.0]), np.array([10.0, 30.0])
VECTOR = hr.TensorSpec([None], hr.float64)
Pair = namedtuple("Pair", "first second")


@hr.function
def subtract(a, b):
    """The difference."""
    return ops.Sub(a, b)


def repeated(function, *args, **kwargs):
    """The first call traces, and later ones may take a shortcut. All must agree."""
    first, second = function(*args, **kwargs), function(*args, **kwargs)
    assert_same(second, first)
    return second


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_nested_arguments_and_results(executor):
    @hr.function(config=hr.Config(executor))
    def shuffle(pair, *rest, table, **more):
        return {"a": [pair.second, None], "b": Pair(rest, table["k"][0]), "c": (more, 7, "s")}

    assert_same(
        repeated(shuffle, Pair(X, Y), Y, X, table={"k": [X]}, z=Y),
        {"a": [Y, None], "b": Pair((Y, X), X), "c": ({"z": Y}, 7, strings("s", shape=()))},
    )


def test_dataclasses_are_nests():
    @dataclass
    class Layer:
        weight: object

        def __post_init__(self):
            self.size = len(np.asarray(self.weight))

    function = hr.function(lambda layer: (ops.Mul(layer.weight, layer.size), layer))
    for weight in (X, Y):
        product, layer = function(Layer(weight))
        assert_same([product, layer.weight], [weight * 2, weight])
    assert function.trace_count == 1


def test_keywords_in_any_order_even_after_one_array_was_passed_twice():
    function = hr.function(subtract.python_function)
    assert_same(repeated(function, b=X, a=X), X - X)
    assert_same(repeated(function, b=Y, a=X), X - Y)
    assert_same(repeated(function, a=Y, b=X), Y - X)
    assert_same(repeated(function, Y, b=X), Y - X)


def test_keywords_are_not_confused_with_a_dict():
    function = hr.function(lambda *args, **kwargs: len(args))
    assert [repeated(function, {"a": X}), repeated(function, a=X)] == [1, 0]
    assert [repeated(function, *[X] * count) for count in range(5)] == list(range(5))


def test_an_array_default_is_an_input_and_a_closure_is_a_copy():
    default, closed = X.copy(), Y.copy()
    function = hr.function(lambda skipped=0, w=default: ops.AddV2(w, closed))
    assert_same(repeated(function), X + Y)
    default[:] = closed[:] = 0
    assert_same(function(), Y)


def test_numpy_scalars_and_foreign_layouts_are_inputs():
    for kind in (np.float32, lambda n: np.array([n], ">i4"), lambda n: np.array(["abc"[n]])):
        function = hr.function(lambda x: x)
        for n in range(3):
            assert_same(function(kind(n)), hr.identity(kind(n)))
        assert function.trace_count == 1


def test_results_belong_to_the_caller():
    function = hr.function(lambda x: (x, x, Y, ops.Reshape(x, [2, 1])))
    x = X.copy()
    for result in function(x):
        result[:] = 0
    assert_same(function(x), (X, X, Y, X[:, None]))


def test_floating_point_warnings_are_silent():
    with np.errstate(all="raise"):
        assert repeated(hr.function(ops.Log), np.zeros(1)) == -np.inf


class Scaler:
    def __init__(self, by):
        self.by = by

    @hr.function(input_signature=[VECTOR])
    def scale(self, x):
        return ops.Mul(x, self.by)

    negate = hr.function(staticmethod(ops.Neg))


def test_methods_have_traces_for_each_instance():
    two, three = Scaler(2), Scaler(3)
    assert_same([repeated(two.scale, X), three.scale(x=[1, 2]), two.negate(X)], [X * 2, X * 3, -X])
    assert (two.scale.trace_count, Scaler(4).scale.trace_count) == (1, 0)
    assert_same(Scaler(5).scale.get_concrete_function()(X), X * 5)
    clone = copy.copy(two)
    clone.by = 7
    assert_same(clone.scale(X), X * 7)


def test_a_method_of_a_class_without_weak_references():
    class Slotted(Pair):
        __slots__ = ()

        @hr.function
        def scale(self, x):
            return ops.Mul(x, self.first)

    assert [Slotted(n, 0).scale(np.array(1)) for n in range(5)] == list(range(5))


def test_it_looks_like_the_function_and_pickles():
    assert (subtract.__name__, subtract.__doc__) == ("subtract", "The difference.")
    assert list(inspect.signature(subtract).parameters) == ["a", "b"]
    assert pickle.loads(pickle.dumps(subtract)) is subtract
    assert_same(pickle.loads(pickle.dumps(hr.function(hr.identity)))(X), X)
    assert_same(pickle.loads(pickle.dumps(Scaler(2).scale))(X), X * 2)


def test_an_input_signature_converts_and_checks():
    @hr.function(input_signature=[VECTOR, {"a": VECTOR, "b": VECTOR}])
    def function(x, table, power=2):
        return ops.Pow(x, power), ops.Sub(table["a"], table["b"])

    assert_same(repeated(function, [3], {"b": X, "a": X}), (np.array([9.0]), X - X))
    assert_same(repeated(function, X, {"b": X, "a": X}), (X**2, X - X))
    assert_same(repeated(function, X.astype("i1"), {"b": X, "a": Y}, 2), (X**2, Y - X))
    assert_same(repeated(function, X, {"b": X, "a": Y}), (X**2, Y - X))
    assert function.trace_count == 1
    table = {"a": X, "b": X}
    for arguments, message in [
        ((X[None], table), r"argument x of 'function': expected shape \[None\], got \[1, 2\]"),
        ((X, {"a": X, "b": ["s"]}), r"argument table\['b'\].*expected float64"),
        ((X, {"a": X}), r"argument table must be a dict with the keys \['a', 'b'\]"),
        ((X, table, 3), "argument power of 'function' is fixed"),
    ]:
        with pytest.raises(Invalid, match=message):
            function(*arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hr.function(3), "takes a function"),
        (lambda: hr.function(abs, config="threaded"), "must be an hr.Config"),
        (lambda: hr.function(abs, input_signature=VECTOR), "a list of hr.TensorSpec"),
        (lambda: hr.function(abs, input_signature=[VECTOR] * 2)(X), "does not fit abs"),
        (lambda: subtract(VECTOR, X), "TensorSpec has no value"),
        (lambda: subtract(X, [np.array([None, "a"])]), r"argument b\[0\]: .*position 0"),
        (lambda: hr.function(lambda: object())(), "'lambda' returned <object"),
    ],
)
def test_misuse(call, message):
    with pytest.raises(Invalid, match=message):
        call()


def test_an_argument_that_contains_itself():
    loop = []
    loop.append(loop)
    with pytest.raises(Invalid, match="contains itself"):
        subtract(loop, X)


def test_a_concrete_functions_graph_is_an_ordinary_one(tmp_path):
    @hr.function
    def function(x, params, flag):
        return {"sum": subtract(x, params["w"]), "same": x}

    concrete = function.get_concrete_function(VECTOR, {"w": Y}, True)
    assert type(concrete.graph) is hr.Graph
    assert [t.name for t in concrete.inputs] == ["x:0", "params_w:0"]
    assert [t.name for t in concrete.outputs] == ["output_0:0", "output_1:0"]
    assert_same(concrete(X, {"w": Y}), {"sum": X - Y, "same": X})
    with pytest.raises(TypeError, match="missing the argument 'params'"):
        concrete(X)
    hr.save(concrete.graph, tmp_path / "graph.pb")
    for graph in (concrete.graph, hr.load(tmp_path / "graph.pb")):
        results = hr.Session(graph).run(["output_0", "output_1"], {"x": X, "params_w": Y})
        assert_same(results, [X - Y, X])


def test_a_concrete_function_can_be_an_ops_function():
    concrete = subtract.get_concrete_function(VECTOR, VECTOR)
    assert_same(ops.PartitionedCall([Y, X], [hr.float64], concrete), [Y - X])


LOG = []


@hr.op("TracingLog(x: int64)", stateful=True)
def log(attrs, env):
    return lambda x: LOG.append(int(x))


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_stateful_nodes_run_on_every_call_in_order(executor):
    inner = hr.function(lambda: ops.TracingLog(2))

    @hr.function(config=hr.Config(executor))
    def function(n):
        ops.TracingLog(n)
        inner()
        hr.cond(ops.Greater(n, 0), lambda: ops.TracingLog(3), lambda: None)
        ops.TracingLog(4)
        return n

    LOG.clear()
    function(np.array(1)), function(np.array(0))
    hr.Session(function.get_concrete_function(np.array(0)).graph).run("output_0", {"n": 0})
    assert LOG == [1, 2, 3, 4, 0, 2, 4, 0, 2, 4]


def test_an_assert_fails_before_the_op_that_it_guards():
    @hr.function
    def pick(x, i):
        ops.Assert(ops.Less(i, 2), ["index too large"])
        return ops.GatherV2(x, i, 0)

    assert pick(X, np.array(1)) == 2
    with pytest.raises(Invalid, match="index too large"):
        pick(X, np.array(5))


def test_random_numbers_differ_between_calls():
    draw = hr.function(lambda: ops.RandomUniform([4], hr.float64))
    assert (draw() != draw()).all()


def test_nested_functions_reuse_traces_and_capture_tensors():
    inner = hr.function(lambda x: ops.Neg(x))
    held = []
    capturing = hr.function(lambda: ops.Neg(held[-1]))

    @hr.function
    def outer(x, y):
        held.append(x)
        first = capturing()
        held.append(y)
        return inner(x), inner(y), first, capturing()

    assert_same(outer(X, Y), (-X, -Y, -X, -Y))
    assert inner.trace_count == 1


def test_a_nested_signature_is_checked_at_run_time_unless_it_is_statically_known():
    inner = hr.function(lambda x: x.shape[0], input_signature=[hr.TensorSpec([2], hr.float64)])
    outer = hr.function(lambda x: inner(x), input_signature=[VECTOR])
    assert outer(X) == 2
    with pytest.raises(Invalid, match="EnsureShape"):
        outer(np.ones(3))


def test_recursion_must_end_while_tracing():
    power = hr.function(lambda x, n: x if n == 1 else ops.Mul(x, power(x, n - 1)))
    assert_same(power(X, 4), X**4)
    endless = hr.function(lambda x: endless(x))
    with pytest.raises(Invalid, match=r"calls itself.*while_loop"):
        endless(X)


def test_an_error_names_the_node_and_the_function():
    @hr.function
    def pick(x, i):
        return ops.GatherV2(x, i, 0, name="lookup")

    for _ in range(2):
        with pytest.raises(Invalid, match=r"^node 'lookup' \(GatherV2\), in function 'pick': "):
            pick(X, np.array(5))


def test_a_tensor_kept_after_its_trace_says_what_to_do():
    kept = []
    hr.function(lambda x: kept.append(x))(X)
    for use in (
        lambda: subtract(kept[0], X),
        hr.function(lambda: kept[0]),
        hr.function(lambda: ops.Neg(kept[0])),
        lambda: hr.cond(kept[0], int, int),
    ):
        with pytest.raises(Invalid, match=r"kept after the trace of 'lambda'.*return it"):
            use()
