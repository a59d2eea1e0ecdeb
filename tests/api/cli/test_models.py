"""The commands on models, and `run`'s --keep, --column and --tfrecord."""

import io
import json
import shlex
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import headrace as hr
from headrace.cli.main import main
from headrace.graphs.formats.common.signatures import SignatureDef
from headrace.graphs.ir.node import Ref
from tests.graph_files import MODELS, X, node
from tests.records import framed

ROWS = "id,word,weight\n007,ant,1.50\nNA,bee,NA\n,cat,\n=1,ant,02\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(MODELS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("rows.csv").write_text(ROWS)
    Path("r.tfrecord").write_bytes(framed([b"cat", b"dog", b"ant"]))
    Path("svd.pbtxt").write_text(X + node("y", "NoSuchOp", "x"))
    with hr.Graph().as_default() as graph:
        inner = hr.identity(hr.placeholder(hr.float32, [None], "raw"), name="inner")
        hr.ops.Unique(inner, name="u")
    graph.set_signatures({"only": SignatureDef({"weight": Ref("inner")}, {"set": Ref("u")})})
    hr.save(graph, "inner.pb")


@pytest.fixture
def output(capsys):
    def output(command):
        assert main(shlex.split(command)) == 0
        return capsys.readouterr().out

    return output


@pytest.mark.parametrize(
    ("options", "want"),
    [
        ("""tf2 --feed 'word=["bee"]' --feed weight=[2]""", {"id": [1], "score": [[424]]}),
        ("tf1 --tags serve --tags lean --feed x=[[1,1]]", {"y": [[1.5, 2.5]]}),
        ("tf1 --tags lean,serve --feed x:0=[[1,1]] --feed bias=0 --fetch add", {"add": [[1, 2]]}),
        ("inner.pb --feed weight=[3,3]", {"set": [3]}),
    ],
)
def test_run_uses_the_names_of_the_signature(output, options, want):
    assert json.loads(output(f"run {options}")) == want


def test_show(output):
    lines = [" ".join(line.split()) for line in output("show tf1 --check").splitlines()]
    assert {"Signature line: can run", "input bias float32 [] has a default"} < set(lines)
    assert "Signature train: cannot run, as it lacks ResourceApply" in output("show tf2")
    assert "Signature train" not in output("show tf2 --signature add --check")


def test_an_array_is_weighed_once(output):
    weights = float(output("show tf2").splitlines()[1].removeprefix("Weights:").removesuffix("kB"))
    assert 1.6 < weights < 2


@pytest.mark.parametrize("executor", ["single_threaded", "dask"])
def test_kept_columns_stay_as_written(output, monkeypatch, executor):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ROWS.encode())))
    options = "--keep id --keep weight --default weight=1 --fetch score --batch-size 3"
    assert output(f"run tf2 --csv - {options} --executor {executor}") == (
        'id,weight,score[0]\n"007","1.50",18.0\n"NA","NA",212.0\n"","",412.0\n"\'=1","02",24.0\n'
    )


def test_one_column_feeds_inputs_of_two_dtypes(output):
    Path("n.csv").write_text("n\n2\n")
    command = "run tf2 --csv n.csv --column word=n --column weight=n --keep n"
    assert output(command) == 'n,id,score[0]\n"2",3,1224.0\n'


def test_a_title_is_skipped_when_a_column_is_both_kept_and_fed(output):
    Path("t.csv").write_text("Report,\nword,weight\nbee,2\n")
    with_title = output("run tf2 --csv t.csv --keep word --fetch score")
    assert with_title == 'word,score[0]\n"bee",424.0\n'


def test_a_matrix_takes_the_columns_that_are_not_kept(output):
    Path("m.csv").write_text("a,key,b\n1,01,1\n")
    command = "run tf1 --signature line --csv m.csv --keep key"
    assert output(command) == 'key,y[0],y[1]\n"01",1.5,2.5\n'


def test_tfrecord(output):
    command = "run tf1 --signature ids --tfrecord r.tfrecord --batch-size 2"
    assert output(command) == "id\n2\n-1\n0\n"


def test_npz_draw_and_profile(output):
    output("run inner.pb --feed weight=[1] --out r.npz")
    with np.load("r.npz") as results:
        assert list(results) == ["set"]
    output("draw inner.pb --signature only --out g.dot")
    assert "Unique" in Path("g.dot").read_text()
    assert "Unique" in output("profile inner.pb --runs 1")


MISTAKES = {
    "show tf2 --check": "signature 'train' cannot run",
    "show svd.pbtxt --check": "without NoSuchOp",
    "show tf2 --signature ad": "did you mean 'add'",
    "show svd.pbtxt --signature a": "has no signatures",
    "run tf1": "'raise' with --signature",
    "run tf2": "needs a --feed for 'weight', 'word'",
    "run tf2 --feed w=1": "its inputs are: 'weight', 'word'",
    "run tf2 --fetch z": "its outputs are: 'id', 'score'",
    "run tf2 --signature train --csv absent.csv": "ResourceApplyGradientDescent",
    "run svd.pbtxt --feed x=absent.npy": "NoSuchOp",
    "run tf2 --csv rows.csv --keep id": "an output has that name",
    "run tf2 --csv rows.csv --keep z": "among 'id', 'word', 'weight'",
    "run tf2 --csv rows.csv --column z=id": "can feed: 'weight', 'word'",
    "run inner.pb --csv rows.csv --keep id --default weight=2": "'set' has 2 rows for a batch of 4",
    "run tf2 --tfrecord r.tfrecord": "give 'weight' with --feed",
    "run inner.pb --tfrecord r.tfrecord": "needs a string input",
    "run tf2 --tfrecord r.tfrecord --keep id": "--keep needs --csv",
    "run tf2 --signature add --fetch total": "is a resource",
    "bench tf2 --out tf2/assets/words.txt": "also an input",
}


@pytest.mark.parametrize("command", MISTAKES)
def test_mistakes(capsys, command):
    assert main(shlex.split(command)) == 1
    assert MISTAKES[command] in capsys.readouterr().err
