import datetime

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import headrace as hr
from headrace.cli.main import main

ROWS = {
    "id": [2**53 + 1, None, 3],
    "day": [datetime.date(2020, 1, 1)] * 3,
    "town": ["Oslo", "É", ""],
    "x": [[1.0, 2.0], [3.0, None], [5.0, 6.0]],
    "junk": [{"a": 1}] * 3,
}
RUN = ["run", "graph.pb", "--column", "city=town", "--batch-size", "2"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with hr.Graph().as_default() as graph:
        city = hr.placeholder(hr.string, [None], name="city")
        hr.strings.lower(city, encoding="utf-8", name="lower")
        hr.identity(hr.placeholder(hr.float32, [None, 2], name="x") * 2, name="twice")
    hr.save(graph, "graph.pb")
    pq.write_table(pa.table(ROWS), "rows.parquet")


def test_kept_columns_keep_their_types_and_nulls():
    keep = ["--keep", "id", "--keep", "day"]
    assert main([*RUN, "--parquet", "rows.parquet", "r*.parquet", *keep, "--out", "o.parquet"]) == 0
    table = pq.read_table("o.parquet")
    assert table.select(["id", "day", "lower"]).to_pydict() == {
        "id": ROWS["id"] * 2,
        "day": ROWS["day"] * 2,
        "lower": ["oslo", "é", ""] * 2,
    }
    np.testing.assert_array_equal(table["twice"].to_pylist()[:2], [[2, 4], [6, np.nan]])


def test_between_parquet_and_csv(tmp_path):
    assert main([*RUN, "--parquet", ".", "--keep", "id", "--fetch", "lower", "--out", "o.csv"]) == 0
    text = (tmp_path / "o.csv").read_text(encoding="utf-8")
    assert text == 'id,lower\n"9007199254740993","oslo"\n"","é"\n"3",""\n'
    (tmp_path / "a.csv").write_text("town,x[0],x[1]\nAb,1,2\n")
    assert main([*RUN, "--csv", "a.csv", "--keep", "town", "--out", "o.parquet"]) == 0
    assert pq.read_table("o.parquet").to_pylist() == [
        {"town": "Ab", "lower": "ab", "twice": [2, 4]}
    ]


def test_a_matrix_takes_numbered_columns_and_no_rows_give_a_schema():
    columns = {"x[1]": [2], "x[0]": [1], "town": ["a"], "id": [7]}
    for rows in (1, 0):
        pq.write_table(pa.table(columns).slice(0, rows), "in.parquet")
        assert main([*RUN, "--parquet", "in.parquet", "--keep", "id", "--out", "o.parquet"]) == 0
        table = pq.read_table("o.parquet")
        assert table["twice"].to_pylist() == [[2, 4]] * rows
        assert (table["id"].type, table["twice"].type.list_size) == (pa.int64(), 2)


def test_one_run_can_be_written():
    feeds = ["--feed", 'city=["A"]', "--feed", "x=[[1, 2]]"]
    assert main(["run", "graph.pb", *feeds, "--out", "o.parquet"]) == 0
    assert pq.read_table("o.parquet").to_pydict() == {"lower": ["a"], "twice": [[2, 4]]}


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({**ROWS, "town": ["a", "b", None]}, "2.parquet: column 'town': row 2 is null"),
        ({"x": ROWS["x"], "Towns": ROWS["town"]}, "2.parquet: it has no column 'town'"),
        ({**ROWS, "x": [[1.0]] * 3}, "2.parquet: column 'x' does not fit the input 'x'"),
        (b"PAR1 cut short", "2.parquet: "),
    ],
)
def test_a_fault_is_named_and_leaves_the_old_output(second, message, tmp_path, capsys):
    if isinstance(second, bytes):
        (tmp_path / "2.parquet").write_bytes(second)
    else:
        pq.write_table(pa.table(second), "2.parquet")
    (tmp_path / "o.parquet").write_text("old")
    before = set(tmp_path.iterdir())
    assert main([*RUN, "--parquet", "rows.parquet", "2.parquet", "--out", "o.parquet"]) == 1
    assert message in capsys.readouterr().err
    assert ((tmp_path / "o.parquet").read_text(), set(tmp_path.iterdir())) == ("old", before)
