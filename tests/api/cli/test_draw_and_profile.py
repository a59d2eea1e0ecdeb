"""The commands `draw` and `profile`."""

import json
import shlex
from pathlib import Path

import pytest

import headrace as hr
from headrace.cli.main import main
from tests.graph_files import X, node
from tests.pictures import PNG, model


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hr.save(model()[0], "model.json")
    Path("odd.pbtxt").write_text(X + node("y", "Mystery", "x"))


def command(text):
    return main(shlex.split(text))


@pytest.mark.parametrize(
    ("options", "has", "lacks"),
    [
        ("model.json", "Identity", "fused"),
        ("model.json --optimize", "Mul + Tanh", "Identity"),
        ("model.json --fetch layer/half", "Neg", "Tanh"),
        ("model.json --scope layer", "Tanh", "Identity"),
        ("model.json --boxes 3", "4 nodes", "Tanh"),
        ("odd.pbtxt", "Mystery", "fused"),
    ],
)
def test_draw(options, has, lacks):
    assert command(f"draw {options} --out a.svg") == 0
    text = Path("a.svg").read_text("utf-8")
    assert has in text
    assert lacks not in text


def test_profile_makes_up_inputs_and_writes_each_file(capsys):
    files = "--timeline t.png --trace t.json --draw t.dot"
    assert command(f"profile model.json --size 1000 --executor threaded --runs 2 {files}") == 0
    out, err = capsys.readouterr()
    assert "made up x (float32[1000, 4])" in err
    assert "on threaded" in out
    assert "fastest of 2 runs" in out
    assert "12.0 kB  layer/tanh   Mul + Tanh" in out
    assert Path("t.png").read_bytes().startswith(PNG)
    assert "Time by step" in Path("t.dot").read_text("utf-8")
    assert "layer/dense" in [
        e["name"] for e in json.loads(Path("t.json").read_text())["traceEvents"]
    ]


def test_profile_of_the_nodes_as_written(capsys):
    assert command("profile model.json --no-optimize --top 2 --feed x=[[1,2,3,4]]") == 0
    out, err = capsys.readouterr()
    assert (err, "in 5 steps" in out, "(3 more)" in out) == ("", True, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("draw model.json --out a.jpg", "end the name with .svg, .png or .dot"),
        ("draw model.json --out a.svg --scope layr", "did you mean 'layer'"),
        ("draw model.json --out a.svg --boxes 9999", "from 1 to 500"),
        ("draw odd.pbtxt --out a.svg --optimize", "Mystery"),
        ("profile model.json --trace model.json", "is also an input"),
        ("profile model.json --trace t.json --timeline t.dot", "end the name with .svg or .png"),
        ("profile model.json --draw a.svg --timeline ./a.svg", "named for two outputs"),
    ],
)
def test_a_mistake_gives_a_message_and_writes_nothing(text, message, capsys):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert command(text) == 1
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_made_up_inputs_suit_a_sparse_tensor_and_are_blamed_where_they_fail(capsys):
    with hr.Graph().as_default() as graph:
        parts = {"ids/indices": [None, 2], "ids/values": [None], "ids/shape": [2]}
        inputs = [hr.placeholder(hr.int64, shape, name) for name, shape in parts.items()]
        hr.ops.SparseFillEmptyRows(*inputs, 0, name="filled")
        hr.ops.DecodeCSV(hr.placeholder(hr.string, [None]), [[0], [0]], name="cells")
    hr.save(graph, "sparse.pb")
    assert command("profile sparse.pb --fetch filled") == 0
    assert command("profile sparse.pb --fetch cells") == 1
    assert "does not take the made-up inputs" in capsys.readouterr().err
