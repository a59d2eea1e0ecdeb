"""Saving in each form, and opening what earlier releases saved."""

import re

import networkx as nx
import numpy as np
import pytest

import headrace as hr
from headrace.graphs.formats.graphdef.schema import new_message
from headrace.graphs.types.dtypes import DATA
from tests.graph_files import FORMATS, SAVED, load, refusal, reloaded, run
from tests.support import assert_same, strings

errors, ops = hr.errors, hr.ops
each_form = pytest.mark.parametrize("form", FORMATS)


@each_form
def test_format_1_still_opens(form):
    """The files in saved/ stand for those that users hold. Never write them again."""
    graph = hr.load(SAVED / f"format1.{form}")
    fetches = ["power", "signed", "codes", "labels"]
    got = run(graph, fetches, {"the values": [2, 3, 2], "steps": 3})
    want = [np.float32([4, 13.5, 4]), np.float32([-2, -3, -2]), np.int64([0, 1, 0])]
    assert_same(got, [*want, strings("é", b"\xff\0")])


@each_form
def test_a_newer_version_is_refused_though_it_does_not_parse(tmp_path, form):
    data = (SAVED / f"format1.{form}").read_bytes()
    data = data.replace(b"format 1", b"format 3").replace(b'"format": 1', b'"format": 3, "new": 0')
    data += b"" if form in ("json", "graphml") else b"unheard of"
    assert "version 3" in refusal(tmp_path, data, errors.UnimplementedError, f"new.{form}")


@each_form
def test_the_version_is_written(tmp_path, form):
    assert len(reloaded(hr.Graph(), tmp_path, form).nodes) == 0
    start = (tmp_path / f"again.{form}").read_bytes()[: None if form == "graphml" else 100]
    marks = {"json": b'"headrace": {"format": 1', "graphml": b'>{"format": 1'}
    assert marks.get(form, b"headrace graph format 1") in start


@each_form
def test_no_cut_file_loads(tmp_path, form):
    graph = hr.Graph()
    with graph.as_default():
        ops.NoOp(), ops.NoOp()
    hr.save(graph, tmp_path / f"whole.{form}")
    data = (tmp_path / f"whole.{form}").read_bytes()
    for size in range(len(data) - 1):
        refusal(tmp_path, data[:size], name=f"cut.{form}")


def samples(dtype):
    if dtype is hr.string:
        return strings("", "a\0", b"\xff", "nan", 'é"\n', "\\")
    if dtype.is_floating:
        info = np.finfo(dtype.dtype)
        return np.array([np.nan, -np.inf, -0.0, 0.1, info.max, info.smallest_subnormal], dtype)
    if dtype.is_integer:
        return np.array([np.iinfo(dtype.dtype).min, np.iinfo(dtype.dtype).max] * 3, dtype)
    return np.array([True, False] * 3)


def assert_same_nodes(got, want):
    assert [node[:5] for node in got.nodes.values()] == [node[:5] for node in want.nodes.values()]


@each_form
def test_constants_keep_their_bits(tmp_path, form):
    graph = hr.Graph()
    with graph.as_default():
        for values in map(samples, DATA):
            hr.constant(values.reshape(2, 3).T), hr.constant(values[:0].reshape(0, 2))
            for index in range(len(values)):
                hr.constant(values[index, ...])
    assert_same_nodes(reloaded(graph, tmp_path, form), graph)


@each_form
def test_every_kind_of_attr_survives(tmp_path, form):
    kinds = [1, -(2**63), 0.5, 2.0, np.inf, np.nan, True, "int32", "é\udcff", hr.int8]
    kinds += [hr.TensorShape(None), hr.TensorShape([]), hr.TensorShape([None, 0]), np.int16([[1]])]
    attrs = {f"_{n}": value for n, value in enumerate([*kinds, *([k, k] for k in kinds), []])}
    source = nx.DiGraph()
    source.add_node("n", op="NoOp", attrs=attrs)
    assert reloaded(source, tmp_path, form).nodes["n"].attrs == hr.AttrSlice(attrs)


NAMES = ["a b", "a_b", "a?b", "_x", "größe", "a:b", 'a"); import os #', "<script>", "\n"]


def awkward_graph():
    def Svd(X):
        for name in NAMES:
            X = ops.Neg(X, name=name)
        return ops.Split(0, ops.Unique(X)[1], num_split=2)[1]

    graph = hr.Graph()
    with graph.as_default():
        x = hr.placeholder(hr.float32, [4], name="in put")
        for name in NAMES:
            with hr.control_dependencies([x]):
                x = ops.Neg(x, name=name)
        traced = hr.function(Svd)
        hr.identity(ops.AddV2(traced(x), traced(ops.Cast(x, DstT=hr.int32))), name="out")
    return graph


@each_form
def test_any_name_survives(tmp_path, form):
    graph = awkward_graph()
    again = reloaded(graph, tmp_path, form)
    for got, want in zip(again.nodes.values(), graph.nodes.values(), strict=True):
        assert (got.name, got.inputs, got.controls) == (want.name, want.inputs, want.controls)
    assert_same(run(again, "out", {"in put": [1, 1, 1.5, 2]}), np.int32([1, 3]))


def test_what_is_saved_meets_the_rules_of_tensorflow(tmp_path):
    hr.save(awkward_graph(), tmp_path / "graph.pb")
    proto = new_message("GraphDef").FromString((tmp_path / "graph.pb").read_bytes())
    functions = proto.library.function
    assert proto.versions.producer > 21
    assert [f.signature.name for f in functions] == ["Svd_1", "Svd_2"]
    for nodes in (proto.node, *(f.node_def for f in functions)):
        assert len({node.name for node in nodes}) == len(nodes)
        assert all(re.fullmatch(r"[A-Za-z0-9.][\w./>-]*", node.name, re.ASCII) for node in nodes)
    for function in functions:
        [split] = [node for node in function.node_def if node.op == "Split"]
        assert split.input[1] == "Unique:idx:0"
        assert split.attr["T"].type == 3
        assert list(function.ret.values()) == ["Split:output:1"]


@each_form
def test_saving_again_gives_the_same_bytes(tmp_path, form):
    graph = reloaded(awkward_graph(), tmp_path, form)
    first = (tmp_path / f"again.{form}").read_bytes()
    reloaded(reloaded(graph, tmp_path, form), tmp_path, form)
    second = (tmp_path / f"again.{form}").read_bytes()
    assert first == second


@each_form
def test_a_failed_save_loses_nothing(tmp_path, form):
    path = tmp_path / f"graph.{form}"
    path.write_text("precious")
    source = nx.DiGraph()
    source.add_node("n", op="NoOp", attrs={"_note": object()})
    with pytest.raises(errors.InvalidArgumentError, match=r"node 'n'.*attr '_note'"):
        hr.save(source, path)
    assert path.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [path]


def test_bad_arguments_to_save(tmp_path):
    with pytest.raises(errors.InvalidArgumentError, match=r"\.pb, \.pbtxt or \.json"):
        hr.save(hr.Graph(), tmp_path / "graph.onnx")
    with pytest.raises(errors.NotFoundError, match="absent"):
        hr.save(hr.Graph(), tmp_path / "absent" / "graph.pb")
    with pytest.raises(errors.InvalidArgumentError, match=r"hr\.Graph"):
        hr.save(tmp_path / "graph.pb", hr.Graph())


@each_form
def test_long_chains_and_wide_nodes(tmp_path, form):
    size = 1500
    graph = hr.Graph()
    with graph.as_default():
        links = [hr.constant(1)]
        for _ in range(size):
            links.append(hr.identity(links[-1]))
        ops.AddN(links, name="sum")
    assert run(reloaded(graph, tmp_path, form), "sum") == size + 1


@each_form
def test_a_csv_source_survives(tmp_path, form):
    (tmp_path / "rows.csv").write_text("z;a b\n1;x\n;y\n")
    graph = hr.Graph()
    with graph.as_default():
        batch = hr.CsvDataset(tmp_path / "rows.csv", defaults={"z": 7}).next()
    got = run(reloaded(graph, tmp_path, form), [tensor.name for tensor in batch.values()])
    assert_same(got, [np.int64([1, 7]), strings("x", "y")])


def test_a_loaded_graph_can_grow(tmp_path):
    graph = load(tmp_path, (SAVED / "format1.pb").read_bytes(), "graph.pb")
    with graph.as_default():
        power = graph.tensor("power")
        hr.identity(hr.cond(ops.Less(1, 0), lambda: power, lambda: ops.Exp(power)), name="more")
    got = run(reloaded(graph, tmp_path, "pb"), "more", {"the values": [2], "steps": 1})
    assert_same(got, np.float32([np.e]), rtol=1e-6)
