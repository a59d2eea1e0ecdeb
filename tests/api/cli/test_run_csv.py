"""`headrace run --csv`."""

import csv
import gzip
import io
import shlex
import sys
from unittest.mock import Mock

import numpy as np
import pytest

import headrace as hr
from headrace.cli import _csv_input
from headrace.cli._columns import as_rows
from headrace.cli.main import main

ops = hr.ops
ROWS = "name,price,count\nnail,0.1,4\nbolt,1.5,2\nnut,2,3\n"
TOTALS = "total\n0.4\n3.0\n6.0\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = hr.Graph()
    with graph.as_default():
        hr.identity(hr.placeholder(hr.string, None, name="name"), name="=label")
        price = hr.placeholder(hr.float32, [None], name="price")
        count = hr.placeholder(hr.int32, [None, 1], name="count")
        rate = ops.PlaceholderWithDefault(np.float32([1]), shape=[None], name="rate")
        counts = ops.Cast(ops.Squeeze(count, axis=[1]), DstT=hr.float32)
        ops.Mul(ops.Mul(price, counts), rate, name="total")
        ops.Tile(count, [1, 2], name="twice")
        ops.Sum(price, 0, name="sum")
        ops.Unique(price, name="distinct")
        ops.Mul(price, ops.ExpandDims(price, 1), name="square")
        ops.Mul(price, hr.placeholder(hr.float32, [], name="scale"), name="scaled")
        ops.Neg(hr.placeholder(hr.float32, [1], name="PRICE"), name="single")
    hr.save(graph, "g.pb")
    (tmp_path / "rows.csv").write_text(ROWS)
    return tmp_path


@pytest.fixture
def output(capsys):
    def output(options):
        assert main(["run", "g.pb", *shlex.split(options)]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return out

    return output


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize("batch", [1, 2, 100])
def test_rows_come_out_in_order(output, folder, executor, batch):
    options = f"--executor {executor} --batch-size {batch} --out out.csv"
    assert output(f"--csv rows.csv --fetch total --fetch twice {options}") == ""
    want = "total,twice[0],twice[1]\n0.4,4,4\n3.0,2,2\n6.0,3,3\n"
    assert (folder / "out.csv").read_text() == want


def test_several_files_and_standard_input(output, folder, monkeypatch):
    (folder / "more.csv.gz").write_bytes(gzip.compress(b"count,price\n1,9\n"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ROWS.encode())))
    assert output("--csv - more.csv.gz --fetch total") == TOTALS + "9.0\n"


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ("\ufeff Price ;COUNT\r\n0,1;4\r\n\r\n1,5;2\r\n2;3\r\n;".encode(), ""),
        (b"Stock\nprice,count\n0.1,4\n1.5,2\n2,3\n", "--skip-rows 1"),
        (b"0.1\t4\n1.5\t2\n2\t3\n", r"--no-header --names price,count --delimiter '\t'"),
        (ROWS.encode("utf-16"), "--encoding utf-16"),
        (b"price,count\n0.1,4\n1.5,?\n,3\n", "--missing ? --default count=2 --default price=2"),
    ],
)
def test_the_readers_options(output, folder, data, options):
    (folder / "other.csv").write_bytes(data)
    assert output(f"--csv other.csv --fetch total {options}") == TOTALS


def test_an_input_with_a_default_takes_its_column_if_there_is_one(output, folder):
    (folder / "rated.csv").write_text("price,count,Rate\n2,3,10\n")
    assert output("--csv rated.csv --fetch total") == "total\n60.0\n"


def test_a_feed_is_the_same_for_each_batch(output):
    options = "--csv rows.csv --fetch scaled --feed scale=10 --batch-size 2"
    assert output(options) == "scaled\n1.0\n15.0\n20.0\n"


def test_a_fixed_first_dimension_sets_the_batch_size(output):
    assert output("--csv rows.csv --fetch single") == "single\n-0.1\n-1.5\n-2.0\n"


def test_no_rows_still_give_a_header(output, folder):
    (folder / "none.csv").write_text("price,count\n")
    assert output("--csv none.csv --fetch total --fetch twice") == "total,twice[0],twice[1]\n"


def test_no_text_becomes_a_formula(output, folder):
    risky = ["=1+1", "+A1", "-2+3", "@SUM(1)", "\t=1", " =1"]
    harmless = ["-2.5", 'a;=1 "b",\nc', "é"]
    with open("text.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(zip(["name", *risky, *harmless]))
    written = output("--csv text.csv --fetch =label")
    cells = [cell for [cell] in csv.reader(io.StringIO(written))]
    assert cells == [f"'{cell}" for cell in ["=label", *risky]] + harmless


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(shlex.split("run g.pb --csv rows.csv --fetch total")) == 0
    out, err = capsys.readouterr()
    assert out == TOTALS
    assert "100%" in err


MISTAKES = {
    "--csv late.csv --fetch total --batch-size 1": "late.csv, line 5, column 'count'",
    "--csv gap.csv --fetch total": "--default NAME=VALUE",
    "--csv wide.csv --fetch total": "--encoding 'utf-16'",
    "--csv gap.csv --fetch =label": "'name'",
    "--csv absent.csv --fetch total": "absent.csv",
    "--csv rows.csv --fetch sum": "one value for a whole batch",
    "--csv late.csv --fetch distinct --fetch price": "'distinct' has 3 rows, but 'price' has 4",
    "--csv rows.csv --fetch square --batch-size 2": "[2] in one batch and [1] in another",
    "--csv rows.csv --fetch scaled": "node 'scale'",
    "--csv rows.csv --fetch sum --feed price=[1]": "no placeholder",
    "--csv rows.csv --fetch total --default count=1.5": "the column is int32",
    "--csv rows.csv --fetch total --default cost=1": "a column that is read",
    "--csv rows.csv --fetch total --out out.npz": "end the name with .csv",
    "--csv r*.csv --fetch total --out ./rows.csv": "also an input",
}


@pytest.mark.parametrize("options", MISTAKES)
def test_a_mistake_gives_one_message_and_changes_no_file(capsys, folder, options):
    (folder / "late.csv").write_text(ROWS + "pin,2,many\n")
    (folder / "gap.csv").write_text("price,count\n1,\n")
    (folder / "wide.csv").write_text(ROWS, encoding="utf-16")
    (folder / "out.csv").write_text("precious")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(["run", "g.pb", "--out", "out.csv", *shlex.split(options)]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert MISTAKES[options] in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_input_of_several_columns(folder, output, capsys):
    with hr.Graph().as_default() as graph:
        x, weight = (hr.placeholder(hr.int64, s, n) for n, s in [("x", [None, 2]), ("w", [None])])
        ops.Mul(hr.identity(x @ np.array([10, 1]), name="score"), weight, name="weighted")
    hr.save(graph, "g.pb")
    (folder / "plain.csv").write_text("a,b\n1,2\n3,4\n")
    (folder / "named.csv").write_text("x[1],w,x[0]\n2,2,1\n4,,3\n")
    assert output("--csv plain.csv --fetch score") == "score\n12\n34\n"
    assert output("--csv named.csv --fetch score") == "score\n12\n34\n"
    assert output("--csv named.csv --default w=1") == "weighted\n24\n34\n"
    assert main(["run", "g.pb", "--csv", "rows.csv", "--fetch", "score"]) == 1
    assert "takes 2 columns, but rows.csv has 3" in capsys.readouterr().err


def test_one_column_is_fed_without_a_copy():
    column = np.arange(3)
    for shape in [(-1,), (-1, 1)]:
        rows = as_rows([column], shape)
        assert rows.shape == (3, *shape[1:])
        assert np.shares_memory(rows, column)


def test_the_header_is_read_once_to_choose_the_columns(folder, output, monkeypatch):
    with hr.Graph().as_default() as graph:
        weights = ops.PlaceholderWithDefault(np.array([10, 1]), shape=[2], name="weights")
        hr.identity(hr.placeholder(hr.int64, [None, 2], "x") @ weights, name="score")
    hr.save(graph, "g.pb")
    (folder / "plain.csv").write_text("a,b\n1,2\n")
    header = Mock(wraps=_csv_input._header)
    monkeypatch.setattr(_csv_input, "_header", header)
    assert output("--csv plain.csv") == "score\n12\n"
    assert header.call_count == 1


@pytest.mark.parametrize(("batch", "warns"), [(2, True), (4, True), (6, False)])
def test_a_fetch_that_combines_rows_warns_if_there_are_several_batches(
    folder, capsys, batch, warns
):
    (folder / "same.csv").write_text("price\n" + "1\n" * 6)
    assert main(shlex.split(f"run g.pb --csv same.csv --fetch distinct --batch-size {batch}")) == 0
    lines = capsys.readouterr().err.splitlines()
    start = f"headrace: warning: 'distinct' has 1 row for a batch of {batch}."
    assert [line.startswith(start) for line in lines] == [True] * warns


def test_rows_of_empty_cells(output, folder, capsys):
    (folder / "gap.csv").write_text("price,count\n1,2\n,\n3,4\n")
    assert output("--csv gap.csv --fetch price --keep-empty-rows") == "price\n1.0\nnan\n3.0\n"
    assert main(shlex.split("run g.pb --csv gap.csv --fetch price")) == 0
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("headrace: warning: gap.csv, line 3: ")
    assert "set --keep-empty-rows to" in line
