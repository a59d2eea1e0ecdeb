"""Helpers for the tests of graph files."""

import pytest

import headrace as hr
from tests.shared import ROOT

FORMATS = ["pb", "pbtxt", "json", "graphml"]
SAVED = ROOT / "tests" / "graphs" / "saved"
MODELS = SAVED / "models"


def node(name, op, *inputs, **attrs):
    """A node in text form. Each attr is the inside of an AttrValue."""
    parts = [f'name: "{name}" op: "{op}"', *(f'input: "{source}"' for source in inputs)]
    parts += [f'attr {{ key: "{key}" value {{ {value} }} }}' for key, value in attrs.items()]
    return f"node {{ {' '.join(parts)} }}\n"


def const(name, dtype, shape, payload=""):
    dims = " ".join(f"dim {{ size: {size} }}" for size in shape)
    tensor = f"tensor {{ dtype: {dtype} tensor_shape {{ {dims} }} {payload} }}"
    return node(name, "Const", dtype=f"type: {dtype}", value=tensor)


def function(name, *nodes, returns="x", kind="type: DT_FLOAT", more=""):
    """A library with one function from `x` to `y`, in text form but for the `library {}`."""
    signature = f'name: "{name}" input_arg {{ name: "x" {kind} }} output_arg {{ name: "y" {kind} }}'
    body = "".join(text.replace("node {", "node_def {", 1) for text in nodes)
    result = f'ret {{ key: "y" value: "{returns}" }}'
    return f"function {{ signature {{ {signature} {more} }} {body} {result} }}\n"


def library(*functions):
    return f"library {{ {''.join(functions)} }}\n"


X = node("x", "Placeholder", dtype="type: DT_FLOAT")


def load(folder, content, name="graph.pbtxt"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return hr.load(folder / name)


def refusal(folder, content, kind=hr.errors.OpError, name="graph.pbtxt"):
    """The message with which a file is refused, which must name the file."""
    with pytest.raises(kind) as caught:
        load(folder, content, name)
    assert str(folder / name) in str(caught.value)
    return str(caught.value).replace(str(folder), "")


def reloaded(graph, folder, form):
    hr.save(graph, folder / f"again.{form}")
    return hr.load(folder / f"again.{form}")


def run(graph, fetches, feeds=None):
    with hr.Session(graph) as session:
        return session.run(fetches, feeds)
