"""What is particular to GraphML. The tests of saving, one folder up, cover it too."""

import json
import re
import xml.etree.ElementTree as ET
from random import Random

import networkx as nx
import numpy as np
import pytest

import headrace as hr
from headrace.graphs.formats.graphml.reading import is_parsed_graphml, read_parsed
from tests.graph_files import SAVED, load, refusal, reloaded, run
from tests.records import MUTATIONS, mutated
from tests.support import assert_same

errors = hr.errors
NS = "{http://graphml.graphdrawing.org/xmlns}"
Y = "{http://www.yworks.com/xml/graphml}"
TEXTS = [
    "\0\x01\x1b", "a\r\nb\t", " padded ", "", "\ufffe\uffff\x85\u2028", "]]><!--&amp;", "é😀",
    "\\u0000", "n0", "7", "true",
]  # fmt: skip


def as_json(graph, folder):
    """All that the graph holds, in a form that can be compared."""
    hr.save(graph, folder / "compared.json")
    return json.dumps(json.loads((folder / "compared.json").read_bytes()), sort_keys=True)


def test_networkx_sees_ops_labels_and_ports():
    seen = nx.read_graphml(SAVED / "format1.graphml")
    assert seen.nodes["the values"]["op"] == "Placeholder"
    assert seen.nodes["Fill/Const"]["label"] == "Fill/Const"
    assert seen.edges["while", "power"]["src_output"] == 1
    assert seen.edges["power", "labels"]["control"] is True
    ids = [edge["id"] for edge in seen.edges.values()]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("name", ["format1", "format2"])
def test_what_networkx_has_read_is_whole(tmp_path, name):
    want = hr.load(SAVED / f"{name}.json")
    seen = nx.read_graphml(SAVED / f"{name}.graphml")
    assert is_parsed_graphml(seen)
    assert not is_parsed_graphml(want.to_networkx())
    contents = read_parsed(seen)
    assert [node.name for node in contents.nodes] == list(want.nodes)
    assert (contents.notes, contents.signatures) == (want.notes, want.signature_defs)
    assert as_json(seen, tmp_path) == as_json(want, tmp_path)
    nx.write_graphml(seen, tmp_path / "again.graphml")
    again = hr.load(tmp_path / "again.graphml")
    again.notes.edges.clear()  # networkx has written its ids as data.
    assert as_json(again, tmp_path) == as_json(want, tmp_path)


def test_text_and_notes_of_every_kind_survive(tmp_path):
    values = [*TEXTS, 1, 2**70, -0.0, 0.1, float("inf"), True, None, [1, "a"], {"a": {}}]
    notes = {f"note {n}": value for n, value in enumerate(values)} | dict.fromkeys(TEXTS, 1)
    source = nx.MultiDiGraph(**notes, id=3, node_default="mine")
    for name in filter(None, TEXTS):
        source.add_node(name, op="Const", attrs={"value": np.array(name, object)}, **notes)
    source.add_node("same", op="NoOp", label="same", headrace="mine")
    source.add_node("own", op="NoOp", label="Mine")
    source.add_node("twice", op="Equal")
    source.add_edge("7", "twice", **notes, id=1)
    source.add_edge("7", "twice", weight=2.5)
    source.add_edges_from([("own", "twice"), ("same", "twice")], control=True)
    assert as_json(reloaded(source, tmp_path, "graphml"), tmp_path) == as_json(source, tmp_path)
    assert nx.read_graphml(tmp_path / "again.graphml").nodes["7"]["note 5"] == "]]><!--&amp;"


def add_key(root, name, scope, **more):
    root.insert(0, ET.Element(f"{NS}key", {"id": name, "for": scope, **more}))


def as_yed_does(root):
    """New ids, a group, drawings, empty values and another order."""
    graph = root.find(f"{NS}graph")
    add_key(root, "drawn", "node", **{"yfiles.type": "nodegraphics"})
    add_key(root, "about", "node", **{"attr.name": "description", "attr.type": "string"})
    for key in root.findall(f"{NS}key"):
        ET.SubElement(key, f"{NS}default")
    nodes = graph.findall(f"{NS}node")[::-1]
    ids = {node.get("id"): f"n0::n{n}" if n < 3 else f"n{n}" for n, node in enumerate(nodes)}
    group = ET.Element(f"{NS}node", {"id": "n0", "yfiles.foldertype": "folder"})
    ET.SubElement(group, f"{NS}graph", edgedefault="directed").extend(nodes[:3])
    for node in nodes:
        ET.SubElement(node, f"{NS}data", key="about")
        shape = ET.SubElement(ET.SubElement(node, f"{NS}data", key="drawn"), f"{Y}ShapeNode")
        ET.SubElement(shape, f"{Y}Geometry", x="1.5", y="2")
        ET.SubElement(shape, f"{Y}NodeLabel").text = node.get("id")
        node.set("id", ids[node.get("id")])
    edges = graph.findall(f"{NS}edge")[::-1]
    for edge in edges:
        edge.attrib = {"id": "e", **{end: ids[edge.get(end)] for end in ("source", "target")}}
    graph[:] = [*graph.findall(f"{NS}data"), *edges, group, *nodes[3:]]
    return {"x": "1.5", "y": "2"}


def as_gephi_does(root):
    """No data of the graph's own, positions, and columns of other types."""
    graph = root.find(f"{NS}graph")
    graph[:] = [element for element in graph if element.tag != f"{NS}data"]
    for key in root.findall(f"{NS}key"):
        types = {"long": "double", "boolean": "string"}
        key.set("attr.type", types.get(key.get("attr.type"), "string"))
    add_key(root, "x", "node", **{"attr.name": "x", "attr.type": "float"})
    for node in graph.findall(f"{NS}node"):
        ET.SubElement(node, f"{NS}data", key="x").text = "-3.5"
    return {"x": -3.5}


@pytest.mark.parametrize("name", ["format1", "format2"])
@pytest.mark.parametrize(
    ("rewrite", "encoding"), [(as_yed_does, "utf-8-sig"), (as_gephi_does, "utf-16")]
)
def test_a_file_that_an_editor_rewrote(tmp_path, name, rewrite, encoding):
    root = ET.parse(SAVED / f"{name}.graphml").getroot()
    added = rewrite(root)
    graph = load(tmp_path, ET.tostring(root, "unicode").encode(encoding), "edited.graphml")
    assert graph.notes.nodes == dict.fromkeys(graph.nodes, added)
    graph.notes.nodes.clear()
    assert as_json(graph, tmp_path) == as_json(hr.load(SAVED / f"{name}.json"), tmp_path)


def test_a_node_can_be_renamed_or_copied(tmp_path):
    seen = nx.relabel_nodes(nx.read_graphml(SAVED / "format1.graphml"), {"signed": "mine"})
    seen.add_node("n99", **seen.nodes["table"])
    nx.write_graphml(seen, tmp_path / "graph.graphml")
    graph = hr.load(tmp_path / "graph.graphml")
    assert {"mine", "table", "n99"} <= graph.nodes.keys()
    assert_same(run(graph, "mine", {"the values": [2], "steps": 3}), np.float32([-2]))


def test_a_graph_that_a_user_wrote_with_networkx(tmp_path):
    source = nx.DiGraph(node_default={"op": "Neg"})
    source.add_node("x", op="Placeholder", dtype="float32", shape="[null]", colour="red")
    source.add_node("two", op="Const", attrs='{"value": 2, "dtype": "float32"}')
    source.add_node("leaky", op="LeakyRelu", alpha=0.5)
    source.add_node(5, op="Sub")
    source.add_edges_from([("x", "negated"), ("negated", "leaky")])
    source.add_edge("leaky", 5, dst_input="y")
    source.add_edge("two", 5, dst_input=0)
    # The bytes tell the format, whatever the name.
    nx.write_graphml(source, tmp_path / "mine.xml")
    graph = hr.load(tmp_path / "mine.xml")
    assert graph.tensor("x").shape == hr.TensorShape([None])
    assert graph.notes.nodes == {"x": {"colour": "red"}}
    assert_same(run(graph, "5", {"x": [2, -3]}), np.float32([3, -1]))


def document(body, keys="", edges="directed"):
    keys += "".join(
        f'<key id="{name}" for="all" attr.name="{name}" attr.type="{kind}"/>'
        for name, kind in {"op": "string", "attrs": "string", "dst_input": "int"}.items()
    )
    return f'<graphml>{keys}<graph edgedefault="{edges}">{body}</graph></graphml>'


A = '<node id="a"><data key="op">NoOp</data></node>'
BAD = {
    "not valid XML: no element found: line 1": "<graphml>",
    "not valid XML: syntax error": "hello",
    "unknown encoding": '<?xml version="1.0" encoding="nosuch"?><graphml/>',
    "its root is 'html'": "<html/>",
    "has 0 graphs": "<graphml/>",
    "has 2 graphs": "<graphml><graph/><graph/></graphml>",
    "node 'a': two nodes have this id": document(A + A),
    "a <node> has no 'id'": document("<node/>"),
    "names no node 'b'": document(A + '<edge source="a" target="b"/>'),
    "is not directed": document(A + '<edge source="a" target="a"/>', edges="undirected"),
    "hyperedge": document("<hyperedge/>"),
    "node 'a': needs an 'op'": document('<node id="a"/>'),
    "no <key> has the id 'po'": document(A.replace('"op"', '"po"')),
    "two keys have the id 'op'": document(A, '<key id="op"/>'),
    "'dst_input' is declared as int, but is 'NoOp'": document(A.replace('"op"', '"dst_input"')),
    "node 'a': 'attrs' is not valid JSON": document(A.replace('"op"', '"attrs"')),
    "did you mean 'NoOp'": document(A.replace("NoOp", "NoOpp")),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_with_its_fault(tmp_path, fault):
    message = refusal(tmp_path, BAD[fault], name="bad.graphml")
    assert fault in message.replace(", in /bad.graphml", "")


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY e SYSTEM "{}">]', '[<!ENTITY e "NoOp">]', 'SYSTEM "{}"']
)
def test_no_entity_is_expanded(tmp_path, doctype):
    other = tmp_path / "other.dtd"
    other.write_text('<!ENTITY e "NoOp">')
    prolog = f"<!DOCTYPE graphml {doctype.format(other.as_uri())}>"
    text = prolog + document(A.replace("NoOp", "&e;"))
    assert "entities" in refusal(tmp_path, text, errors.InvalidArgumentError, "bad.graphml")


def test_a_doctype_that_declares_nothing_is_harmless(tmp_path):
    text = '<!DOCTYPE graphml SYSTEM "absent.dtd">' + document(A)
    assert list(load(tmp_path, text, "old.graphml").nodes) == ["a"]


def test_a_mutated_file_loads_or_raises_one_of_our_errors(tmp_path):
    valid, random = (SAVED / "format1.graphml").read_bytes(), Random(0)
    # Changed bytes seldom get past the XML parser, so most changes swap whole words or lines.
    words = list(re.finditer(rb'(?<=")[^"<>\n]*(?=")|(?<=>)[^<\n]+|(?<=<)\w+|\d+', valid))
    lines = list(re.finditer(rb" *<(data|key) .*\n", valid))
    loaded = 0
    for _ in range(MUTATIONS // 3):
        if parts := random.choice([None, words, words, lines]):
            start, end = random.choice(parts).span()
            data = valid[:start] + random.choice([b"", random.choice(parts)[0]]) + valid[end:]
        else:
            data = mutated(valid, random)
        try:
            graph = load(tmp_path, data, "mutated.graphml")
        except errors.OpError:
            continue
        loaded += 1
        if loaded % 10 == 0:
            assert reloaded(graph, tmp_path, "graphml").nodes.keys() == graph.nodes.keys()
    assert 0 < loaded < MUTATIONS // 3
