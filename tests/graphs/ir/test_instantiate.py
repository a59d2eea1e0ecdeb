import pickle

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.ir.function import MAX_BODIES, FunctionDef
from headrace.graphs.ir.instantiate import instantiate, specialize
from headrace.graphs.ir.node import NamedRef, NodeDef, Ref
from headrace.graphs.ops.attr_specs import FunctionAttr
from headrace.graphs.ops.attrs import AttrPlaceholder, FunctionRef
from headrace.graphs.ops.signature import Arg
from tests.functions import define
from tests.support import assert_same

T = AttrPlaceholder("T")
X, Y = (Arg("x", type_attr="T"),), (Arg("y", type_attr="T"),)
LEAKY = FunctionDef(
    "leaky",
    X,
    Y,
    {"T": hr.TypeAttr(), "slope": hr.FloatAttr(0.5)},
    (NodeDef("relu", "LeakyRelu", {"T": T, "alpha": AttrPlaceholder("slope")}, (Ref("x"),)),),
    (NamedRef("relu", "activations"),),
)


def bound(definition, **attrs):
    return FunctionRef(definition, hr.AttrSlice(attrs))


def call(function, *args):
    return hr.ops.PartitionedCall(list(args), [args[0].dtype], function)[0]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_placeholders_take_given_values_and_then_defaults(dtype):
    x = np.array([-4, 4], dtype)
    assert_same(call(bound(LEAKY, T=dtype), x), np.array([-2, 4], dtype))
    assert_same(call(bound(LEAKY, T=dtype, slope=0.25), x), np.array([-1, 4], dtype))


@pytest.mark.parametrize(
    ("attrs", "message"),
    [
        ({}, r"attr 'T' \(type\) needs a value"),
        ({"T": 3}, "attr 'T': 3 is not a dtype"),
        ({"T": "float32", "slope": "steep"}, "attr 'slope': expected float"),
        ({"T": "float32", "slop": 1.0}, "unknown attr 'slop' .did you mean 'slope'"),
        ({"T": "string"}, "node 'relu'.*dtype string is not supported"),
    ],
)
def test_a_missing_or_mistyped_attr_is_named_with_the_function(attrs, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message) as caught:
        instantiate(bound(LEAKY, **attrs))
    assert "in function 'leaky'" in str(caught.value)


def test_a_placeholder_for_an_undeclared_attr_is_named():
    node = NodeDef("copy", "Identity", {"T": AttrPlaceholder("U")}, (Ref("x"),))
    function = FunctionDef("f", X, Y, {"T": hr.TypeAttr()}, (node,), (Ref("copy"),))
    with pytest.raises(hr.errors.NotFoundError, match=r"node 'copy'.*'f'.*no attr 'U'"):
        instantiate(bound(function, T="int8"))


def test_placeholders_are_filled_in_lists_and_in_called_functions():
    attrs = {"Tin": [T], "Tout": [T], "f": bound(LEAKY, T=T, slope=AttrPlaceholder("s"))}
    node = NodeDef("inner", "PartitionedCall", attrs, (Ref("x"),))
    specs = {"T": hr.TypeAttr(), "s": hr.FloatAttr()}
    outer = FunctionDef("outer", X, Y, specs, (node,), (Ref("inner"),))
    assert_same(call(bound(outer, T="float64", s=2.0), np.array([-1.0])), np.array([-2.0]))


def test_a_function_may_be_an_attr_of_a_function():
    attrs = {"Tout": [T], "f": AttrPlaceholder("g")}
    node = NodeDef("inner", "PartitionedCall", attrs, (Ref("x"),))
    specs = {"T": hr.TypeAttr(), "g": FunctionAttr()}
    apply = FunctionDef("apply", X, Y, specs, (node,), (Ref("inner"),))
    function = bound(apply, T="float64", g=bound(LEAKY, T="float64"))
    assert_same(call(function, np.array([-1.0])), np.array([-0.5]))


def test_a_list_argument_has_the_length_of_its_attr():
    inputs = (Arg("xs", type_attr="T", number_attr="N"),)
    node = NodeDef("sum", "AddV2", {}, (Ref("xs", 0), Ref("xs", 2)))
    specs = {"T": hr.TypeAttr(), "N": hr.IntAttr()}
    function = FunctionDef("ends", inputs, Y, specs, (node,), (Ref("sum"),))
    arrays = [np.array(n) for n in (1, 10, 100)]
    assert_same(call(bound(function, T="int64", N=3), *arrays), np.array(101))


def test_a_result_of_the_wrong_dtype_is_refused():
    function = FunctionDef("f", (Arg("x", hr.int8),), (Arg("y", hr.bool),), {}, (), (Ref("x"),))
    with pytest.raises(hr.errors.InvalidArgumentError, match="'y' is int8, but must be bool"):
        instantiate(FunctionRef(function))


def test_100_000_attrs():
    count = 100_000
    specs = {f"a{n}": hr.IntAttr(-1) for n in range(count)} | {"T": hr.TypeAttr()}
    notes = {f"_a{n}": AttrPlaceholder(f"a{n}") for n in range(count)}
    node = NodeDef("copy", "Identity", notes, (Ref("x"),))
    function = FunctionDef("wide", X, Y, specs, (node,), (Ref("copy"),))
    body = instantiate(bound(function, T="int8", **{f"a{n}": n for n in range(0, count, 2)}))
    attrs = body.graph.nodes["copy"].attrs
    assert [attrs[f"_a{n}"] for n in range(count)] == [-1 if n % 2 else n for n in range(count)]


def test_bodies_are_shared_bounded_and_not_pickled():
    function = define("f", lambda x: hr.ops.AddV2(x, np.ones(1)), hr.float64)
    general = instantiate(function)
    for size in range(100):
        body = specialize(function, [hr.TensorShape([size])])
        assert body.graph.output(body.fetches[0]).shape == [size]
    assert body.graph.nodes["AddV2/Const"] is general.graph.nodes["AddV2/Const"]
    assert instantiate(function) is general
    assert len(function.definition.bodies) <= MAX_BODIES
    assert not pickle.loads(pickle.dumps(function)).definition.bodies


def test_shapes_that_do_not_suit_a_body_give_the_general_one():
    function = define("f", lambda x: hr.ops.MatMul(x, x), hr.float32)
    assert specialize(function, [hr.TensorShape([3])]) is instantiate(function)
