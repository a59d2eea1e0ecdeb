import numpy as np
import pytest

import headrace as hr
from tests.support import strings

Invalid = hr.errors.InvalidArgumentError


@hr.op(
    "TestLists(many: N * T, mixed: Ts, one: int32) -> copies: N * T, rest: Ts",
    attrs={
        "N": hr.IntAttr(minimum=1),
        "T": hr.TypeAttr(),
        "Ts": hr.ListAttr(hr.TypeAttr()),
        "mode": hr.StringAttr(default="a", choices=["a", "b"]),
        "sizes": hr.ListAttr(hr.IntAttr(), default=[1]),
        "extra_*": hr.FloatAttr(),
    },
)
def lists(attrs, env):
    return lambda *inputs: inputs[:-1]


def test_look_up():
    attrs = hr.AttrSlice({"n": 3, "flag": False, "sizes": [1, 2], "text": "é"})
    assert (attrs["n"], attrs.find("flag"), attrs.find("none")) == (3, False, None)
    assert (attrs.get_list("sizes"), attrs.get_bytes("text")) == ((1, 2), "é".encode())
    assert "n" in attrs
    assert list(attrs) == ["n", "flag", "sizes", "text"]
    for getter, name in [(attrs.get_int, "flag"), (attrs.get_float, "text"), (attrs.get_type, "n")]:
        with pytest.raises(Invalid, match=f"'{name}'"):
            getter(name)


def test_it_is_immutable():
    source = {"value": np.zeros(2), "sizes": [1]}
    attrs = hr.AttrSlice(source)
    source["value"][0] = 1
    source["sizes"].append(2)
    source["more"] = 1
    assert attrs == {"value": np.zeros(2), "sizes": [1]}
    with pytest.raises(ValueError, match="read-only"):
        attrs["value"][0] = 1
    with pytest.raises(TypeError):
        attrs["n"] = 1


def test_equality_is_by_type_and_bits():
    def values():
        floats = [np.nan, 0.0, -0.0, 1.0, np.float32([np.nan]), np.float64([np.nan])]
        return [
            *floats,
            1,
            True,
            "1",
            "int32",
            hr.int32,
            [1],
            np.ones(1),
            np.ones((1, 1)),
            strings("a"),
        ]

    for i, a in enumerate(values()):
        for j, b in enumerate(values()):
            first, second = hr.AttrSlice({"a": a, "b": 0}), hr.AttrSlice({"b": 0, "a": b})
            assert (first == second) == (i == j)
            assert i != j or hash(first) == hash(second)


def test_a_missing_attr_among_100_000_gives_a_short_message():
    with hr.Graph().as_default() as graph:
        hr.ops.TestLists([1], [], 1, name="wide", **{f"extra_{n}": n for n in range(100_000)})
    attrs = graph.nodes["wide"].attrs
    assert attrs["extra_99999"] == 99_999
    with pytest.raises(hr.errors.NotFoundError, match=r"'wide'.*'missing'.*more") as caught:
        attrs["missing"]
    assert len(str(caught.value)) < 300


def test_counts_and_types_come_from_attrs_with_defaults_filled_in():
    with hr.Graph().as_default() as graph:
        many = [np.float32(1), 2]
        copies, rest = hr.ops.TestLists(many, ["a", np.int8(1), True], 1, name="n")
    assert [t.dtype for t in copies + rest] == ["float32", "float32", "string", "int8", "bool"]
    types = (hr.string, hr.int8, hr.bool)
    assert graph.nodes["n"].attrs == {
        "N": 2,
        "T": hr.float32,
        "Ts": types,
        "mode": "a",
        "sizes": [1],
    }


@pytest.mark.parametrize(
    ("attrs", "message"),
    [
        ({"mode": "c"}, "'mode': 'c' is not one of 'a', 'b'"),
        ({"sizes": 3}, r"'sizes': expected list\(int\)"),
        ({"sizes": [1.5]}, "'sizes': expected int"),
        ({"extra_1": "x"}, "'extra_1': expected float"),
        ({"mood": "a"}, "unknown attr 'mood'"),
    ],
)
def test_bad_attrs(attrs, message):
    with hr.Graph().as_default(), pytest.raises(Invalid, match=f"'n'.*{message}"):
        hr.ops.TestLists([1], [], 1, name="n", **attrs)


def test_typed_access_takes_the_spellings_that_a_node_takes():
    attrs = hr.AttrSlice({"T": "int32", "shape": [2, None], "rate": 1})
    assert attrs.get_type("T") is hr.int32
    assert attrs.get_shape("shape") == hr.TensorShape([2, None])
    assert repr(attrs.get_float("rate")) == "1.0"
    for read in (attrs.get_type, attrs.get_shape):
        with pytest.raises(hr.errors.InvalidArgumentError, match="attr 'rate'"):
            read("rate")


def test_nodes_share_attrs_only_if_the_values_have_the_same_types():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [2])
        hr.ops.Cumsum(x, 0, exclusive=True, name="first")
        hr.ops.Cumsum(x, 0, exclusive=True, name="second")
        with pytest.raises(hr.errors.InvalidArgumentError, match="expected bool, got 1"):
            hr.ops.Cumsum(x, 0, exclusive=1)
    with pytest.raises(hr.errors.NotFoundError, match="'second'"):
        graph.nodes["second"].attrs["absent"]
