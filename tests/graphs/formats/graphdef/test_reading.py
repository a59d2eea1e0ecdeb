"""Loading GraphDefs as TensorFlow writes them, and files that are something else."""

import gc
import gzip
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.formats.common import limits
from tests.graph_files import (
    FORMATS,
    SAVED,
    X,
    const,
    function,
    library,
    load,
    node,
    refusal,
    reloaded,
    run,
)
from tests.support import assert_same, strings

errors = hr.errors
FLOAT = "type: DT_FLOAT"


@pytest.mark.parametrize(
    ("dtype", "shape", "payload", "expected"),
    [
        ("DT_FLOAT", [2], r'tensor_content: "\0\0\200?\0\0\0@"', np.float32([1, 2])),
        ("DT_FLOAT", [2, 2], "float_val: [1, 2]", np.float32([[1, 2], [2, 2]])),
        ("DT_DOUBLE", [], "double_val: 0.1", np.float64(0.1)),
        ("DT_INT32", [3], "", np.int32([0, 0, 0])),
        ("DT_INT32", [0, 3], "", np.zeros((0, 3), np.int32)),
        ("DT_INT8", [2], "int_val: -128", np.int8([-128, -128])),
        ("DT_UINT16", [1], "int_val: 65535", np.uint16([65535])),
        ("DT_UINT32", [], "uint32_val: 4294967295", np.uint32(2**32 - 1)),
        ("DT_INT64", [], "int64_val: -9223372036854775808", np.int64(-(2**63))),
        ("DT_UINT64", [], "uint64_val: 18446744073709551615", np.uint64(2**64 - 1)),
        ("DT_HALF", [2], "half_val: [15360, 49152]", np.float16([1, -2])),
        ("DT_BOOL", [3], "bool_val: [false, true]", np.array([False, True, True])),
        ("DT_BOOL", [2], r'tensor_content: "\0\2"', np.array([False, True])),
        ("DT_STRING", [3], r'string_val: ["\377", "a\0"]', strings(b"\xff", "a\0", "a\0")),
        ("DT_STRING", [2], "", strings("", "")),
        ("DT_STRING", [2], r'tensor_content: "\2\1abc"', strings("ab", "c")),
    ],
)
def test_constants(tmp_path, dtype, shape, payload, expected):
    assert_same(run(load(tmp_path, const("c", dtype, shape, payload)), "c"), expected)


@pytest.mark.parametrize(
    ("dtype", "shape", "payload", "fault"),
    [
        ("DT_FLOAT", [2], 'tensor_content: "abc"', "cannot be 3 bytes"),
        ("DT_FLOAT", [1], "float_val: [1, 2]", "lists 2 values"),
        ("DT_FLOAT", [-1], "", "cannot have the shape"),
        ("DT_FLOAT", [0, 2**62, 2**62], "", "no array can have"),
        ("DT_INT8", [], "int_val: 300", "300 does not fit"),
        ("DT_STRING", [2], r'tensor_content: "\7\1abc"', "packed strings"),
        ("DT_FLOAT", [10**12], "float_val: 1", "the limit is 2,147,483,648"),
        ("DT_STRING", [10**7], f'string_val: "{"a" * 999}"', "the limit is 2,147,483,648"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_constants(tmp_path, dtype, shape, payload, fault):
    message = refusal(tmp_path, const("c", dtype, shape, payload))
    assert fault in message
    assert "node 'c'" in message


def test_the_limit_on_constants_is_for_the_whole_file(tmp_path):
    text = "".join(const(f"c{n}", "DT_FLOAT", [2**28]) for n in range(3))
    assert "node 'c2'" in refusal(tmp_path, text, errors.ResourceExhaustedError)


@pytest.mark.parametrize(
    ("versions", "dims"),
    [("", None), ("versions { producer: 21 }", None), ("versions { producer: 22 }", ())],
)
def test_an_empty_placeholder_shape_once_meant_unknown(tmp_path, versions, dims):
    graph = load(tmp_path, node("x", "Placeholder", dtype=FLOAT, shape="shape {}") + versions)
    assert graph.tensor("x").shape.dims == dims
    assert reloaded(graph, tmp_path, "pb").tensor("x").shape.dims == dims


def test_the_second_placeholder_op_has_always_had_scalars(tmp_path):
    graph = load(tmp_path, node("x", "PlaceholderV2", dtype=FLOAT, shape="shape {}"))
    assert (graph.nodes["x"].op, graph.tensor("x").shape.dims) == ("Placeholder", ())


def test_any_order_ports_controls_and_fields_without_effect(tmp_path):
    extras = 'device: "/gpu:0" experimental_type { type_id: TFT_PRODUCT } op:'
    text = node("y", "Identity", "u:1", "^n", _class='list { s: "loc:@x" }').replace("op:", extras)
    graph = load(tmp_path, text + node("u", "Unique", "x") + node("n", "NoOp") + X)
    assert graph.nodes["y"].controls == ("n",)
    assert_same(run(graph, "y", {"x": [7, 3, 7]}), np.int32([0, 1, 0]))


UNSUPPORTED = (
    X
    + node("fine", "Neg", "x")
    + node(
        "nccl", "NcclReduce", "x", T=FLOAT, f='func { name: "absent" }', none="", empty="list {}"
    )
    + node("variable", "VariableV2", dtype="type: DT_FLOAT_REF", shape="shape { dim { size: -1 } }")
    + const("brain", "DT_BFLOAT16", [], "half_val: 16256")
    + node("odd", "Neg", "x", flavour=r's: "\377"')
    + node("merge", "Merge", "x", "next")
    + node("next", "NextIteration", "merge")
    + node("sum", "AddN", "nccl:2", "variable", "odd", "merge", "^brain", T=FLOAT)
)


@pytest.mark.parametrize("form", FORMATS)
def test_unsupported_nodes_block_only_what_needs_them_and_are_kept(tmp_path, form):
    first = load(tmp_path, UNSUPPORTED)
    graph = reloaded(first, tmp_path, form)
    assert_same(run(graph, "fine", {"x": 1}), np.float32(-1))
    with pytest.raises(errors.UnimplementedError) as caught:
        run(graph, "sum", {"x": 1})
    for part in (
        "NcclReduce",
        "VariableV2",
        "bfloat16",
        "flavour",
        "is in no loop",
        "SavedModel folder",
    ):
        assert part in str(caught.value)
    for name, kept in first.nodes.items():
        assert graph.nodes[name][:5] == kept[:5]
    hr.save(graph, tmp_path / "last.pbtxt")
    assert "half_val: 16256" in (tmp_path / "last.pbtxt").read_text()


TEMPLATE = {"kind": 'type_attr: "T"', "more": 'attr { name: "T" type: "type" }'}
OPEN = {"T": 'placeholder: "T"'}
TEMPLATES = library(
    function(
        "four",
        node("b", "two", "a:y:0", **OPEN),
        node("a", "two", "x", **OPEN),
        returns="b:y:0",
        **TEMPLATE,
    ),
    function("two", node("a", "AddV2", "x", "x", **OPEN), returns="a:z:0", **TEMPLATE),
    function("unused", node("s", "NcclReduce", "x"), returns="s:u:0"),
)


@pytest.mark.parametrize("form", FORMATS)
def test_direct_calls_of_templates_in_any_order(tmp_path, form):
    text = X + node("y", "four", "x", T=FLOAT) + const("n", "DT_INT64", [], "int64_val: 3")
    first = load(tmp_path, text + node("m", "four", "n", T="type: DT_INT64") + TEMPLATES)
    for graph in (first, reloaded(first, tmp_path, form)):
        assert_same(run(graph, ["y", "m"], {"x": [1.5]}), [np.float32([6]), np.int64(12)])
    assert b"s:u:0" in (tmp_path / f"again.{form}").read_bytes()


def test_a_control_return_runs(tmp_path):
    body = const("no", "DT_BOOL", []), node("check", "Assert", "no:output:0", "x")
    text = function("f", *body).replace("ret {", 'control_ret { key: "c" value: "check" } ret {')
    graph = reloaded(load(tmp_path, X + node("y", "f", "x") + library(text)), tmp_path, "pb")
    with pytest.raises(errors.InvalidArgumentError, match="check"):
        run(graph, "y", {"x": 1})


def chain(depth, calls=1):
    """Functions that each call the next `calls` times."""
    functions = [function(f"f{depth - 1}", node("n", "Neg", "x"), returns="n:y:0")]
    for level in range(depth - 1):
        body = [node(f"n{i}", f"f{level + 1}", "x") for i in range(calls)]
        functions.append(function(f"f{level}", *body, returns="n0:y:0"))
    return X + node("y", "f0", "x") + library(*functions)


def test_calls_may_nest_up_to_the_limit(tmp_path):
    graph = reloaded(load(tmp_path, chain(limits.MAX_NESTING)), tmp_path, "json")
    assert_same(run(graph, "y", {"x": 2}), np.float32(-2))


def nested(depth):
    start = 'func { name: "f" attr { key: "a" value { '
    return node("n", "NoOp", _a=start * depth + "}}}" * depth) + library(function("f"))


REFUSED = {
    "a misspelt field": (X + node("y", "Neg", "x").replace("input", "inptu"), '"inptu"'),
    "a missing input": (node("y", "Neg", "z"), "input 'z' is not in the graph"),
    "a name used twice": (X + X, "two nodes"),
    "a cycle": (node("a", "Neg", "b") + node("b", "Neg", "a"), "cycle"),
    "cut text": (X[:-4], "truncated"),
    "recursion": (library(function("f", node("n", "f", "x"))), "'f' -> 'f'"),
    "mutual recursion": (
        library(function("f", node("n", "g", "x")), function("g", node("n", "f", "x"))),
        "'f' -> 'g' -> 'f'",
    ),
    "a function given twice": (library(function("f"), function("f", returns="z")), "named 'f'"),
    "a missing function": (
        X + node("y", "PartitionedCall", "x", f='func { name: "f" }', Tout="list {}"),
        "missing function 'f'",
    ),
    "an untyped argument": (library(function("f", kind='type_attr: "T"')), "needs an attr 'T'"),
    "deep calls": (chain(limits.MAX_NESTING + 1), "the limit is 40"),
    "a tree of calls": (chain(30, calls=2), "the limit is 1,000,000"),
    "deep values": (nested(50), "the limit is 40"),
    "very deep text": (nested(5000), "the limit is 40"),
    "many outputs": (
        X + "".join(node(f"u{n}", "Unpack", "x", num="i: 2000000") for n in range(3)),
        "the limit is 4,000,000",
    ),
    "nothing": (b"", "empty"),
    "only a comment": ("# a graph", "no nodes"),
    "a SavedModel": (b"\x08\x01\x12\x02\x0a\x00", "a SavedModel's graph. Name it saved_model.pb"),
    "a SavedModel as text": ("saved_model_schema_version: 1", "SavedModel"),
    "another protocol buffer": (b"\x0a\x05\x0a\x01a\x30\x01", "not a GraphDef"),
    "Keras": (b"PK\x03\x04\x14\0", "Keras"),
    "HDF5": (b"\x89HDF\r\n\x1a\n\0", "HDF5"),
    "TensorFlow Lite": (b"\x1c\0\0\0TFL3", "Lite"),
    "ONNX": (b"\x08\x08\x12\x07pytorch", "ONNX"),
    "gzip": (gzip.compress(X.encode()), "gzip"),
    "pickle": (pickle.dumps([1]), "pickle"),
    "UTF-16": (X.encode("utf-16"), "save it as UTF-8"),
    "Git LFS": ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "a web page": ("\n<!DOCTYPE html>", "web page"),
    "an image": (b"\x89PNG\r\n\x1a\n\0\0", "not a GraphDef"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_cause(tmp_path, case):
    content, cause = REFUSED[case]
    assert cause in refusal(tmp_path, content, name="graph.pb")
    assert gc.isenabled()


def test_folders_and_missing_files(tmp_path):
    with pytest.raises(errors.NotFoundError, match=r"absent\.pb"):
        hr.load(tmp_path / "absent.pb")
    with pytest.raises(errors.InvalidArgumentError, match="this folder is not a SavedModel"):
        hr.load(tmp_path)
    (tmp_path / "saved_model.pb").touch()
    with pytest.raises(errors.DataLossError, match=r"saved_model\.pb has no graph"):
        hr.load(tmp_path)
    with pytest.raises(errors.InvalidArgumentError, match="path"):
        hr.load(0)


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.pb"
    path.write_bytes((SAVED / "format1.pb").read_bytes())
    os.truncate(path, 2**31)
    with pytest.raises(errors.ResourceExhaustedError, match="2,147,483,647"):
        hr.load(path)


@pytest.mark.parametrize("name", ["graph.pb", "graph.PBTXT", "graph"])
def test_text_is_known_by_its_content_however_it_was_saved(tmp_path, name):
    text = "\ufeff# für x\n" + X + node("y", "Neg", "x")
    assert list(load(tmp_path, text.replace("\n", "\r\n"), name).nodes) == ["x", "y"]


def test_a_binary_graph_is_not_taken_for_text_whatever_its_first_bytes_spell(tmp_path):
    for length in range(1, 120):
        first = b"\x0a%c%s\x12\x04NoOp" % (length, b"a" * length)
        assert len(load(tmp_path, b"\x0a%c%s" % (len(first), first), "graph.pb").nodes) == 1


def test_imports_are_lazy_and_the_schema_is_private():
    # TensorFlow declares the same names in the default pool.
    script = f"""
import sys, headrace as hr
hr.load
assert not {{"google.protobuf", "networkx"}} & set(sys.modules)
from google.protobuf import descriptor_pb2, descriptor_pool
theirs = descriptor_pb2.FileDescriptorProto(name="graph.proto", package="tensorflow")
theirs.message_type.add(name="GraphDef")
hr.load({str(SAVED / "format1.pb")!r})
descriptor_pool.Default().AddSerializedFile(theirs.SerializeToString())
hr.load({str(SAVED / "format1.pbtxt")!r})
assert "networkx" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
