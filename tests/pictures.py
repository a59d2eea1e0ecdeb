"""Helpers for the tests of pictures and profiles."""

import xml.etree.ElementTree as ET

import numpy as np
import pygraphviz

import headrace as hr

SVG = "{http://www.w3.org/2000/svg}"
PNG = b"\x89PNG"
AWKWARD = [
    "<script>alert(1)</script>",
    'a"]; x [',
    "back\\N\\G\\n\\",
    "$x$ $\\nosuch{$",
    "[red]x[/red]",
    "&lt; &nosuch; & --> ]]>",
    "{a|b}",
]
UNPRINTABLE = {"bell\a\x1b[0m\n\0": "bell\\x07\\x1b[0m\\n\\x00", "\udc80\uffff": "\\udc80\\uffff"}


def model():
    """A folded node, a fused pair and an Identity, with feeds for it. Its output is `out`."""
    graph = hr.Graph()
    with graph.as_default():
        x = hr.placeholder(hr.float32, [None, 4], name="x")
        with hr.name_scope("layer"):
            weights = hr.ops.Neg(np.ones((4, 3), np.float32), name="weights")
            # A MatMul would join the pair in one layer, and leave no second step to look at.
            product = hr.ops.BatchMatMul(x, weights, name="dense")
            y = hr.ops.Tanh(hr.ops.Mul(product, np.float32(0.5), name="half"), name="tanh")
        hr.identity(y, name="out")
    return graph, {"x": np.ones((10, 4), np.float32)}


def chain(names):
    """Steps that the optimiser leaves alone, from the input `x`."""
    graph = hr.Graph()
    with graph.as_default():
        x = hr.placeholder(hr.float32, [None], name="x")
        for name in names:
            x = hr.ops.Softmax(x, name=name)
    return graph


def texts(element):
    return [text.text.replace("\xa0", " ").strip() for text in element.iter(f"{SVG}text")]


class Drawn:
    """What Graphviz made of a picture: the lines in each box by its title, and the frames."""

    def __init__(self, picture):
        self.root = ET.fromstring(picture._repr_svg_())
        groups = [(group.get("class"), group) for group in self.root.iter(f"{SVG}g")]
        nodes = {g.findtext(f"{SVG}title"): g for kind, g in groups if kind == "node"}
        titles = {key: texts(group)[0] for key, group in nodes.items() if "_" not in key}
        self.count = len(titles)
        self.boxes = {title: " ".join(texts(nodes[key])[1:]) for key, title in titles.items()}
        self.fills = {t: nodes[key].find(".//*[@fill]").get("fill") for key, t in titles.items()}
        self.frames = [text for kind, g in groups if kind == "cluster" for text in texts(g)]
        self.text = "\n".join(texts(self.root))
        # An edge from another column starts at a dot, which is named after the true source.
        dot = pygraphviz.AGraph(string=picture._render("dot").decode())
        self.edges = {
            (titles[edge[0].partition("_")[0]], titles[edge[1]]): edge.attr["style"] or "solid"
            for edge in dot.edges()
            if edge[1] in titles
        }
