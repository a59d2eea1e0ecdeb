"""Files as people save them: the same result, or a message that names the cause."""

import gzip
import json
import math
from contextlib import nullcontext

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.csv import byte_window, dtype_inference
from tests.csv_files import read, refusal, write  # noqa: F401
from tests.shared import shared_path

# ruff: noqa: F811
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CLEAN = "id,name,price\n1,Ann,12.5\n2,Bo Li,1003.25\n"
TABLE = {"id": [1, 2], "name": [b"Ann", b"Bo Li"], "price": [12.5, 1003.25]}
COLUMNS = {"id": hr.int32, "name": hr.string, "price": hr.float32}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
TITLES = ["Sales\n\n", "Sales,,\n,,\n", "Made by,me\nOn,Monday\n", ",Goods,\n\n"]

SAME = {
    "bom": '\ufeff"id"' + CLEAN[2:],
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN[:-1],
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": EUROPEAN,
    "sep line": "sep=;\r\n" + EUROPEAN,
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,,,,\n") + ",,\n , ,\n",
    "spaced names": CLEAN.replace("id,name", " id ,name\xa0"),
    "spaced delimiters": CLEAN.replace(",", ", ").replace("Bo Li", '"Bo Li"'),
    "all quoted": '"' + CLEAN[:-1].replace(",", '","').replace("\n", '" \n"') + '"',
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "trailing delimiters in rows": CLEAN.replace("5\n", "5,\n"),
    "trailing delimiter in header": CLEAN.replace("price", "price,"),
    "gzip": gzip.compress(CLEAN[:20].encode()) + gzip.compress(CLEAN[20:].encode()),
}


@pytest.mark.parametrize("variant", SAME)
@pytest.mark.parametrize("columns", [None, COLUMNS])
def test_formats_that_read_as_the_clean_file(write, variant, columns):
    assert read(write(SAME[variant]), columns) == TABLE


def test_columns_are_found_whatever_their_case_spacing_or_order(write):
    path = write("Other, UNIT  Price ,Cafe\u0301,a,A\nx,2,3,4,5\n")
    got = read(path, dict.fromkeys(["café", "unit price", "A", "a"], hr.int8))
    assert list(got.items()) == [("café", [3]), ("unit price", [2]), ("A", [5]), ("a", [4])]
    assert "did you mean 'Other'" in refusal(path, {"otter": hr.int8})


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_skipped_if_the_names_show_the_header_and_else_pointed_out(write, title):
    path = write(title + CLEAN)
    assert read(path, COLUMNS) == TABLE
    assert "set skip_rows=2" in refusal(path)
    assert "set skip_rows=2" in refusal(path, hr.string)
    assert read(path, skip_rows=2) == TABLE


def test_a_row_of_data_is_never_taken_for_the_header(write):
    assert "no column 'a'" in refusal(write("x,y\na,1\nb,2\n"), {"a": hr.string})


def test_unnamed_and_doubled_columns_get_names_of_their_own(write):
    path = write(",a,b,a,a#1\n0,1,2,3,4\n")
    assert read(path) == {"column_1": [0], "a#2": [1], "b": [2], "a#3": [3], "a#1": [4]}
    path = write("a,b,a\n1,2,3\n")
    assert read(path, {"b": int, "a#2": int}) == {"b": [2], "a#2": [3]}
    assert "more than one column is named 'a'" in refusal(path, {"a": int})
    assert read(path, {"z": int}, names=["x", "y", "z"]) == {"z": [3]}
    assert "'Ab', 'aB'" in refusal(write("Ab,aB\n1,2\n"), {"ab": int})


def test_files_without_a_header(write):
    path = write("1.5,2\n3,4\n")
    assert "set header=False" in refusal(path)
    assert read(path, header=True) == {"1.5": [3], "2": [4]}
    assert read(path, header=False) == {"column_1": [1.5, 3], "column_2": [2, 4]}
    assert read(path, {"x": float, "y": int}, header=False) == {"x": [1.5, 3], "y": [2, 4]}
    assert read(path, {"y": int}, header=False, names=["x", "y"]) == {"y": [2, 4]}
    assert "names=" in refusal(path, {"y": int}, header=False)
    assert read(write("0,1\n5,6\n")) == {"0": [5], "1": [6]}


def test_one_column(write):
    path = write('text\na;b\n""\n\nc|d;e\nf\n')
    assert read(path) == read(path, {"text": str}) == {"text": [b"a;b", b"", b"c|d;e", b"f"]}
    assert read(write("x\n1,5\n2,25\n"), decimal=",") == {"x": [1.5, 2.25]}
    assert read(write("x\n1;5\n2;25\n"), {"x": str}) == {"x": [b"1;5", b"2;25"]}


def test_a_title_above_numbers_is_not_taken_for_one_column(write):
    path = write("Sales\n1990;1991\n1;2\n")
    assert "set skip_rows=1" in refusal(path)
    assert read(path, skip_rows=1, header=True) == {"1990": [1], "1991": [2]}
    assert read(path, skip_rows=0) == {"Sales": [b"1990;1991", b"1;2"]}


def test_a_doubtful_delimiter_is_settled_by_the_names_or_asked_for(write):
    path = write("price, EUR;n\n1,5;3\n")
    assert "set delimiter=" in refusal(path)
    assert read(path, delimiter=";") == {"price, EUR": [1.5], "n": [3]}
    assert read(path, {"n": int}) == {"n": [3]}


@pytest.mark.parametrize("rows", ["1,234;1", "1.234;1", "1,5;2.5", "1.200;2,5"])
@pytest.mark.parametrize("columns", [None, hr.float64])
def test_a_doubtful_decimal_mark_is_asked_for(write, rows, columns):
    message = refusal(write(f"a;b\n{rows}\n"), columns)
    assert "line 2, column" in message and "set decimal=" in message


def test_decimal_and_thousands_marks(write):
    path = write("a;b\n1.234;1.234,5\n")
    assert read(path, thousands=".") == {"a": [1234], "b": [1234.5]}
    path = write('a,b\n"1,234.5","2,5"\n')
    assert "set thousands=','" in refusal(path, {"a": float})
    assert "set decimal=','" in refusal(path, {"b": float})
    assert read(path, {"a": float}, thousands=",") == {"a": [1234.5]}
    assert read(path, {"b": float}, decimal=",") == {"b": [2.5]}
    assert read(write("a\tb\n1,5\t2\n"), hr.float32) == {"a": [1.5], "b": [2]}


def test_missing_values(write):
    path = write('k,f,i,s\n1,NA,,NA\n2, , 7 ,\n3,"n/a",-9,x\n')
    columns = {"f": hr.float32, "i": hr.int32, "s": hr.string}
    assert "line 2, column 'i': the value is missing" in refusal(path, columns)
    got = read(path, columns, defaults={"I": -1})
    assert all(map(math.isnan, got.pop("f")))
    assert got == {"i": [-1, 7, -9], "s": [b"NA", b"", b"x"]}
    got = read(path, columns, defaults={"f": 0.5, "i": 0, "s": "?"}, missing=["NA", "n/a", "-9"])
    assert got == {"f": [0.5] * 3, "i": [0, 7, 0], "s": [b"?", b"?", b"x"]}
    assert read(path, columns, defaults=0)["f"] == [0, 0, 0]
    assert "'NA' is not a number" in refusal(path, {"f": float}, missing=[])


@pytest.mark.parametrize(
    ("cells", "dtype"),
    [
        ("1 -2 +3 0", hr.int64),
        ("9007199254740993 1", hr.int64),
        ("1 2.5 1e3 0.5 inf", hr.float64),
        ("1 NA", hr.float64),
        ("True false", hr.bool),
        ("01234 5", hr.string),
        ("-00.5 5", hr.string),
        ("+4915112345678", hr.string),
        ("9007199254740993 0.5", hr.string),
        ("9007199254740993 NA", hr.string),
        ("9223372036854775808", hr.string),
        ("1e999", hr.string),
        ("0x10", hr.string),
        ("true NA", hr.string),
        ("NA NA", hr.string),
    ],
)
def test_inference_never_changes_data(write, cells, dtype):
    path = write("\n".join(["a", *cells.split()]))
    warns = pytest.warns(UserWarning, match="bool has no NaN")
    with warns if cells == "true NA" else nullcontext():
        assert hr.CsvDataset(path).columns == {"a": dtype}
        if dtype in (hr.string, hr.int64):
            parse = int if dtype is hr.int64 else str.encode
            assert read(path)["a"] == list(map(parse, cells.split()))


@pytest.mark.parametrize(
    ("early", "late"),
    [("1", "2.5"), ("1", "007"), ("1", "x"), ("1", "NA"), ("1.5", "9007199254740993")],
)
def test_a_column_that_stops_fitting_is_an_error(write, monkeypatch, early, late):
    monkeypatch.setattr(dtype_inference, "SAMPLE_BYTES", 64)
    monkeypatch.setattr(byte_window, "CHUNK_BYTES", 64)
    message = refusal(write("a\n" + f"{early}\n" * 500 + late))
    assert "line 502, column 'a'" in message and "columns=" in message


def test_a_default_keeps_integers_with_missing_cells_as_integers(write):
    path = write("a,b\n1,1\n,2\n")
    assert hr.CsvDataset(path, defaults=0).columns == {"a": hr.int64, "b": hr.int64}
    assert read(path, defaults={"a": 0.5})["a"] == [1, 0.5]
    assert hr.CsvDataset(path, defaults={"b": 0.5}).columns["b"] is hr.float64


def test_one_default_serves_the_columns_that_can_hold_it(write):
    path = write("id,x,s\n9007199254740993,1,\n2,,a\n")
    assert read(path, defaults=0.5) == {"id": [2**53 + 1, 2], "x": [1, 0.5], "s": [b"", b"a"]}
    assert read(path, {"x": hr.int8}, defaults=0.0) == {"x": [1, 0]}
    assert "fits none" in refusal(path, {"x": hr.int8}, defaults=0.5)


@pytest.mark.parametrize(
    ("cells", "advice"),
    [(["1", "2", "#DIV/0!"], "missing="), (['"1,200"'] * 3, "thousands=','")],
)
def test_numbers_that_end_up_as_text_are_pointed_out(write, cells, advice):
    with pytest.warns(UserWarning, match=f"column 'a': the column is read as text.*{advice}"):
        assert read(write("\n".join(["a", *cells])))["a"][2] == cells[2].strip('"').encode()


@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n,\r\n"])
def test_a_row_of_totals_is_pointed_out(write, end):
    with pytest.warns(UserWarning, match="line 4: the last row is labelled 'Total'"):
        read(write(f"a,b\r\nx,1\r\ny,2\r\nTotal,3{end}"))


def test_cells_as_typed(write):
    path = write(
        's,f\n5" nail, 2.5 \n x ,+1\n\xff,1.00000005960464477539062500001'.encode("latin1")
    )
    assert read(path, {"s": str, "f": hr.float32}) == {
        "s": [b'5" nail', b" x ", b"\xff"],
        "f": [2.5, 1, np.float32(1.0000001)],
    }
    assert read(write('a\tb\n"x\ty"\n'), quoting=False) == {"a": [b'"x'], "b": [b'y"']}


@pytest.mark.parametrize("cell", ["0xFFFFFFFF", "1_0", "3000000000", "2#x", "1.5"])
def test_a_bad_cell_is_named_by_file_line_and_column(write, cell):
    message = refusal(write(f'a,b\n"x\ny",{cell}\n'), {"b": hr.int32})
    assert f"data.csv, line 3, column 'b': '{cell}'" in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a,b\n1,"x\ny"\n\n2', "data.csv, line 5: the row has 1 cell.*before column 'b'"),
        ("a,b\n1,2\n3,4,5\n", "line 3: the row has 3 cells"),
        ("a,b\n1,2\n3,x,\n", "line 3: the row has 3 cells"),
        ('a,b\n1,2\n3,"x\n4,5\n', "line 3, column 'b': the quote that opens here is never closed"),
        ('a,b\n1,"x\n2,"y"\n', "line 2, column 'b': the quoted cell that opens here"),
        ('a,"b\n1,2\n', "line 1, column 2: the quote"),
        ("", "data.csv has no header"),
        ("a,b\n1,2".encode("utf-16"), "set encoding='utf-16'"),
        ("a,b\n1,2".encode("utf-16-le"), "set encoding="),
        ("a,é\n1,2".encode("cp1252"), "set encoding="),
        (b"PK\x03\x04...", "save it as CSV"),
    ],
)
def test_bad_files(write, text, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        read(write(text), hr.string)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_an_encoding_gives_utf8(write, encoding):
    path = write("é;b\r\n€;1\r\n".encode(encoding))
    assert read(path, encoding=encoding) == {"é": ["€".encode()], "b": [1]}


def test_a_wrong_encoding_is_named_with_its_line(write):
    assert "line 3: the text is not utf-8" in refusal(write(b"a\nb\n\xff\n"), encoding="utf-8")


def test_a_cut_or_corrupt_gzip_is_an_error(write):
    whole = gzip.compress(CLEAN.encode())
    for data in [*(whole[:cut] for cut in range(2, len(whole))), whole[:-8] + bytes(8)]:
        assert "gzip" in refusal(write(data), COLUMNS, kind=hr.errors.DataLossError)


def test_long_records_need_no_tuning_and_a_runaway_quote_stops(write):
    name, cell = "n" * 3_000_000, 'x""\n' * 300_000
    got = read(write(f'{name},b\n"{cell}",1\n'))
    assert got == {name: [cell.replace('""', '"').encode()], "b": [1]}
    path = write('a,b\n1,2\n3,"' + "4,5\n" * 1000)
    message = refusal(path, max_record_bytes=100, kind=hr.errors.ResourceExhaustedError)
    assert "line 3, column 'b'" in message and "max_record_bytes=100" in message
    assert read(write("a\n12345\n"), max_record_bytes=5) == {"a": [12345]}
    refusal(write("a\n123456"), max_record_bytes=5, kind=hr.errors.ResourceExhaustedError)


@pytest.mark.parametrize(
    ("name", "rows", "columns"),
    [
        ("movielens/ratings.csv", 100_836, 4),
        ("movielens/movies.csv", 9_742, 3),
        ("penguins_raw.csv", 344, 17),
        ("thanksgiving-2015-poll-data.csv", 1_058, 65),
        ("avengers.csv", 173, 21),
    ],
)
def test_real_files_agree_with_pandas(name, rows, columns):
    pandas = pytest.importorskip("pandas")
    path = shared_path(f"data/{name}")
    table = read(path)
    texts = pandas.read_csv(path, dtype=str, na_filter=False, encoding="latin1")
    assert texts.shape == (rows, columns)
    for got, label in zip(table.values(), texts, strict=True):
        want = texts[label].tolist()
        if isinstance(got[0], bytes):
            assert got == [cell.encode("latin1") for cell in want]
        else:
            numbers = [np.nan if cell in ("", "NA") else float(cell) for cell in want]
            np.testing.assert_array_equal(got, numbers)


def test_csv_spectrum():
    paths = list(shared_path("data/csv-spectrum").glob("*.csv"))
    assert len(paths) == 11
    for path in paths:
        rows = json.loads(path.with_suffix(".json").read_bytes())
        assert read(path, hr.string) == {k: [row[k].encode() for row in rows] for k in rows[0]}


def test_a_list_of_names_selects_and_infers(write):
    path = write("Sales\nid,Note,Price\n1,2,2.5\n2,3,4\n3,x,5\n")
    assert read(path, ["price", "id"]) == {"price": [2.5, 4, 5], "id": [1, 2, 3]}
    assert "no column 'cost'" in refusal(path, ["cost"], skip_rows=1)
    assert "empty" in refusal(path, [], skip_rows=1, missing="x")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_title_as_wide_as_the_table_is_pointed_out(write, end):
    assert "skip_rows=1" in refusal(write("Report,2024\na,b\n1,2\n".replace("\n", end)))
    with pytest.warns(UserWarning, match="skip_rows=1 if this row is the header"):
        read(write("Report,March\na,b\n1,2\n3,4\n".replace("\n", end)))


@pytest.mark.parametrize("columns", [None, {"price": float}])
def test_one_column_of_decimal_commas_names_the_option(write, columns):
    path = write("price\n1,5\n2,25\n")
    assert "decimal=','" in refusal(path, columns)
    assert read(path, columns, decimal=",") == {"price": [1.5, 2.25]}


@pytest.mark.parametrize(
    ("line", "mark"),
    [("sep=~", "~"), ('"sep=:"', ":"), ("SEP= ", " "), ("sep=\\t", "\t"), ("sep=;;;", ";")],
)
def test_a_sep_line_names_any_delimiter(write, line, mark):
    assert read(write(f"{line}\r\na{mark}b\r\n1{mark}2\r\n")) == {"a": [1], "b": [2]}


@pytest.mark.parametrize("mark", ["§", "||"])
def test_a_sep_line_with_an_impossible_delimiter(write, mark):
    assert repr(mark) in refusal(write(f"sep={mark}\na{mark}b\n1{mark}2\n"))


@pytest.mark.parametrize("cell", ["9007199254740993.0", "-9007199254740993.", "1" * 25 + ".00"])
def test_a_long_integer_with_a_point_is_not_rounded(write, cell):
    assert read(write(f"id\n1.5\n{cell}\n")) == {"id": [b"1.5", cell.encode()]}
    dataset = hr.CsvDataset(write("id\n1.5\n9007199254740994.0\n"))
    assert dataset.columns == {"id": hr.float64}
    write(f"id\n1.5\n{cell}\n")
    with pytest.raises(hr.errors.InvalidArgumentError, match="would lose digits"):
        list(dataset)


@pytest.mark.parametrize("batch_size", [1, 2, 10])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_skipped_rows_of_empty_cells_give_one_warning(write, batch_size, end):
    path = write("a,b\n1,2\n\n,\n3,4\n,\n5,6\n,\n".replace("\n", end))
    with pytest.warns(UserWarning, match="line 4: .*keep_empty_rows=True") as seen:
        assert read([path, path], batch_size=batch_size)["a"] == [1, 3, 5] * 2
    assert len(seen) == 1
    kept = read(path, batch_size=batch_size, keep_empty_rows=True, defaults=0)
    assert kept == {"a": [1, 0, 3, 0, 5, 0], "b": [2, 0, 4, 0, 6, 0]}


def test_empty_cells_in_quotes_or_at_the_top_of_a_file_with_no_header(write):
    assert read(write('a,b\n"",""\nx,y\n"",\n'))["a"] == [b"", b"x", b""]
    table = read(write(",\n1,2\n"), header=False, keep_empty_rows=True, defaults=0)
    assert table["column_1"] == [0, 1]


def test_booleans_with_a_gap_warn_that_they_stay_text(write):
    path = write("n,ok\n1,true\n2,\n3,False\n")
    with pytest.warns(UserWarning, match="line 3, column 'ok'.*defaults={'ok': False}"):
        assert read(path)["ok"] == [b"true", b"", b"False"]
    assert read(path, defaults={"ok": False})["ok"] == [True, False, False]
    assert read(path, defaults={"ok": "?"})["ok"] == [b"true", b"?", b"False"]
