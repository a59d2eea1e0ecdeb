"""Pictures of graphs and plans, read back from what Graphviz made of them."""

import random
import sys
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import headrace as hr
from headrace.engine.drawing.colours import PAINTS
from headrace.engine.drawing.text import told_apart
from tests.conformance import run_graphs
from tests.graph_files import X, load, node
from tests.pictures import AWKWARD, PNG, SVG, UNPRINTABLE, Drawn, chain, model
from tests.shared import with_published


def test_boxes_show_name_op_type_family_and_constants():
    drawn = Drawn(hr.draw(model()[0]))
    assert drawn.boxes == {
        "x": "Placeholder  float32[?,4]",
        "weights": "Neg  float32[4,3] with float32[4,3]",
        "dense": "BatchMatMul  float32[?,3]",
        "half": "Mul  float32[?,3] with 0.5",
        "tanh": "Tanh  float32[?,3]",
        "out": "Identity  float32[?,3]",
    }
    assert set(drawn.edges) == {
        ("weights", "dense"),
        *pairwise(["x", "dense", "half", "tanh", "out"]),
    }
    assert drawn.frames == ["layer/"]
    assert (drawn.fills["dense"], drawn.fills["x"]) == (PAINTS["math"].fill, PAINTS["input"].fill)


def test_control_edges_are_dashed_and_a_constant_that_nothing_reads_is_drawn():
    graph = chain(["first"])
    with graph.control_dependencies(["first"]):
        hr.ops.Neg(graph.tensor("x"), name="second")
        hr.ops.Neg(graph.tensor("first"), name="both")
    with graph.as_default():
        hr.constant(1, name="stray")
    drawn = Drawn(hr.draw(graph))
    assert [edge for edge, style in drawn.edges.items() if style == "dashed"] == [
        ("first", "second")
    ]
    assert drawn.edges["first", "both"] == "solid"
    assert drawn.boxes["stray"].startswith("Const")


def test_functions_are_clusters_with_their_callers_shapes():
    graph = hr.Graph()
    with graph.as_default():
        x = hr.placeholder(hr.float32, [7], name="x")
        flag = hr.placeholder(hr.bool, [], name="flag")
        hr.cond(flag, lambda: hr.ops.Exp(x, name="yes"), lambda: hr.ops.Sin(x, name="no"))
    drawn = Drawn(hr.draw(graph))
    names = [frame.removeprefix("function ") for frame in drawn.frames]
    assert len(names) == 2
    assert all(f"calls {name}" in drawn.text for name in names)
    assert drawn.boxes["yes"] == "Exp  float32[7]"
    assert len({"yes", "no"} & Drawn(hr.draw(graph, scope=names[0])).boxes.keys()) == 1
    assert "function of 2 nodes" in Drawn(hr.draw(graph, boxes=1)).text


def test_unsupported_ops_and_their_cycles_are_drawn(tmp_path):
    text = X + node("merge", "Merge", "x", "next") + node("next", "NextIteration", "merge:1")
    drawn = Drawn(hr.draw(load(tmp_path, text)))
    assert set(drawn.edges) == {("x", "merge"), ("merge", "next"), ("next", "merge")}
    assert drawn.fills["merge"] == PAINTS["unsupported"].fill


def test_a_plan_shows_what_was_folded_and_fused():
    graph, feeds = model()
    drawn = Drawn(hr.Session(graph).draw("out", feeds))
    assert drawn.boxes.keys() == {"x", "layer/dense", "layer/tanh"}
    assert drawn.boxes["layer/dense"].endswith("folded float32[4,3]")
    assert drawn.boxes["layer/tanh"] == "Mul + Tanh  float32[?,3] with 0.5"
    assert drawn.fills["layer/tanh"] == PAINTS["fused"].fill
    assert "Of 8 nodes: 1 folded, 2 fused into 1 step, 1 dropped" in drawn.text
    plain = hr.Session(graph, hr.Config(optimize=False)).draw("layer/half", "layer/dense")
    assert Drawn(plain).boxes.keys() == {"layer/dense:0", "layer/half"}


def test_scopes_collapse_to_fit_and_can_be_entered():
    graph = chain(f"net/layer_{i}/n{j}" for i in range(30) for j in range(100))
    drawn = Drawn(hr.draw(graph))
    layers = [f"layer_{i}/" for i in range(30)]
    assert set(drawn.edges) == set(pairwise(["x", *layers]))
    assert drawn.boxes["layer_7/"] == "100 nodes  float32[?]"
    # The chain is cut into columns, and is no ribbon.
    width, height = (float(drawn.root.get(side)[:-2]) for side in ("width", "height"))
    assert 0.5 < width / height < 2.5
    inner = Drawn(hr.draw(graph, scope="net/layer_7"))
    assert set(inner.edges) == set(pairwise(["net/layer_6/n99", *(f"n{j}" for j in range(100))]))
    with pytest.raises(hr.errors.NotFoundError, match="did you mean 'net/layer_7'"):
        hr.draw(graph, scope="net/layr_7")


def test_boxes_says_how_many_scopes_open():
    graph = chain(f"{scope}/n{scope}{j}" for scope, n in (("a", 5), ("b", 9)) for j in range(n))
    assert [Drawn(hr.draw(graph, boxes=n)).count for n in (6, 7, 14, 15)] == [3, 7, 7, 15]


@pytest.mark.parametrize("kind", ["chain", "fan", "tangle"])
def test_a_large_graph_with_no_scopes_has_few_boxes_which_hold_every_node(kind):
    graph, pick = chain([None] * (20_000 if kind == "chain" else 0)), random.Random(0).choices
    with graph.as_default():
        made = [graph.tensor("x")]
        if kind == "fan":
            hr.ops.AddN([hr.ops.Neg(made[0]) for _ in range(10_000)])
        for _ in range(2_000 if kind == "tangle" else 0):
            made.append(hr.ops.AddN(pick(made, k=8)))
    drawn = Drawn(hr.draw(graph, boxes=50))
    assert 40 < drawn.count <= 50
    counts = [int(text.split()[0].replace(",", "")) for text in drawn.boxes.values()]
    assert sum(counts) == len(graph.nodes)
    assert ("edges are left out" in drawn.text) == (kind == "tangle")


def test_names_stay_text(tmp_path):
    names = [name.replace("/", "|") for name in AWKWARD]
    scoped = [f"{name}/{n}" for name in names for n in "abc"]
    graph = chain([*names, *UNPRINTABLE, *scoped, "long" * 100_000, "a/" * 5_000 + "b", "//"])
    picture = hr.draw(graph, tmp_path / "names.png", boxes=100)
    drawn = Drawn(picture)
    assert drawn.count == len(graph.nodes)
    assert {*names, *UNPRINTABLE.values(), "//"} <= drawn.boxes.keys()
    assert {f"{name}/" for name in names} == set(drawn.frames)
    assert not list(drawn.root.iter(f"{SVG}script"))
    assert max(Image.open(tmp_path / "names.png").size) < 4_000


def test_formats_and_refusals(tmp_path):
    source = nx.DiGraph()
    source.add_node("only", op="NoOp")
    for graph in (source, hr.Graph()):
        for suffix, start in (("PNG", PNG), ("svg", b"<?xml"), ("dot", b"digraph")):
            hr.draw(graph, tmp_path / f"a.{suffix}")
            assert (tmp_path / f"a.{suffix}").read_bytes().startswith(start)
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"a.pdf: .* \.svg, \.png or \.dot"):
        hr.draw(source, tmp_path / "a.pdf")
    with pytest.raises(hr.errors.NotFoundError, match="nowhere"):
        hr.draw(source, tmp_path / "nowhere" / "a.svg")
    for bad in ({"boxes": 0}, {"boxes": 501}, {"boxes": "9"}, {"scope": 1}, {"path": 1}):
        with pytest.raises(hr.errors.InvalidArgumentError):
            hr.draw(source, **bad)
    assert len(list(tmp_path.iterdir())) == 3


def test_jupyter_and_life_without_the_extra(tmp_path, monkeypatch):
    graph, feeds = model()
    assert "MatMul" in graph._repr_svg_()
    for module in ("pygraphviz", "matplotlib", "matplotlib.figure"):
        monkeypatch.setitem(sys.modules, module, None)
    assert graph._repr_svg_() is None
    profile = hr.Session(graph).profile("out", feeds)
    old = tmp_path / "old.svg"
    old.write_text("kept")
    for save in (hr.draw(graph).save, profile.draw, profile.timeline):
        with pytest.raises(hr.errors.FailedPreconditionError, match=r'pip install "\.\[plot\]"'):
            save(old)
    assert old.read_text() == "kept"
    hr.draw(graph, tmp_path / "a.dot")
    profile.save_trace(tmp_path / "a.json")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.dot", "a.json", "old.svg"]


def test_constants_of_every_kind_are_noted():
    graph = hr.Graph()
    with graph.as_default():
        hr.ops.IdentityN([np.array(b"<\xff"), np.array([True]), np.zeros(0)], name="all")
    assert Drawn(hr.draw(graph)).boxes["all"].endswith("with b'<\\xff', [True], []")


@pytest.mark.parametrize("path", with_published(run_graphs.find_cases, "public"))
def test_tensorflows_graphs_draw(path):
    assert 0 < Drawn(hr.draw(hr.load(path))).count <= 150


@pytest.mark.parametrize("name", [r"a\N\G\nb", r"\\N\\\l", "end\\"])
def test_a_tooltip_keeps_its_backslashes(tmp_path, name):
    with hr.Graph().as_default() as graph:
        hr.placeholder(hr.float32, name=name)
    hr.draw(graph, tmp_path / "graph.svg")
    assert f'xlink:title="{name}"' in (tmp_path / "graph.svg").read_text()


def test_long_names_keep_what_tells_them_apart():
    names = [
        f"customer_features_{period}_rolling_average_of_{what}_per_region_and_channel"
        for period in ("weekly", "monthly")
        for what in ("sales", "returns")
    ]
    titles = list(Drawn(hr.draw(chain(names))).boxes)[1:]
    assert len(titles) == 4
    assert all(len(title) <= 32 and title.startswith("cust") for title in titles)
    assert [("week" in t, "sale" in t) for t in titles] == [(1, 1), (1, 0), (0, 1), (0, 0)]
    scoped = chain(f"{name}/{n}" for name in names for n in "abc")
    assert len(set(Drawn(hr.draw(scoped)).frames)) == 4
    assert len(Drawn(hr.draw(scoped, boxes=5)).boxes) == 5


def test_any_names_that_differ_in_a_few_places_are_told_apart():
    pick = random.Random(0)
    for _ in range(200):
        places, size = pick.sample(range(90), 3), pick.randint(33, 100)
        texts = {
            "".join(pick.choice("abc") if n in places else "_" for n in range(size))
            for _ in range(12)
        }
        labels = told_apart(texts, 32).values()
        assert len(set(labels)) == len(texts)
        assert max(map(len, labels)) <= 32


def test_the_node_of_a_python_function_is_one_box():
    def scale(x):
        return hr.ops.Exp(x, name="inner")

    source = nx.DiGraph()
    source.add_node("x", op="Placeholder", attrs={"dtype": hr.float32, "shape": [3]})
    function = hr.function(scale).get_concrete_function(np.ones(3, np.float32)).function_ref
    attrs = {"f": function, "Tout": [hr.float32], "_headrace_returns": "tensor"}
    source.add_node("z", op="PartitionedCall", attrs=attrs)
    source.add_edge("x", "z")
    drawn = Drawn(hr.draw(source))
    assert drawn.boxes == {"x": "Placeholder  float32[3]", "z": "scale()  float32[3]"}
    assert drawn.frames == []
    assert "inner" in Drawn(hr.draw(source, scope="scale")).boxes
