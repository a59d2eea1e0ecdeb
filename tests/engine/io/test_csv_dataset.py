import gzip
import io
import os
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

import headrace as hr
from headrace.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    OutOfRangeError,
)
from headrace.kernels.csv import byte_window
from headrace.kernels.csv import reader as csv_reader
from tests.csv_files import read, refusal, write  # noqa: F401
from tests.support import assert_same, strings

# ruff: noqa: F811


def numbers(count):
    return "n,twice\n" + "".join(f"{n},{2 * n}\n" for n in range(count))


def source(dataset):
    graph = hr.Graph()
    with graph.as_default():
        return graph, dataset.next(name="rows")


@pytest.fixture
def opened(monkeypatch):
    """The files that readers open."""
    files = []
    monkeypatch.setattr(
        byte_window, "open", lambda *a: files.append(io.FileIO(*a)) or files[-1], raising=False
    )
    return files


def test_batches_run_across_files_that_differ_in_format(write, tmp_path):
    write("a,b\n1,x\n2,y\n3,z\n", "1.csv")
    write("a,b\n", "2.csv")
    write(gzip.compress(b"B;A\nw;4,5\nv;5\n"), "3.csv.gz")
    dataset = hr.CsvDataset(tmp_path / "*.csv*", batch_size=2)
    want = [
        {"a": np.array([1.0, 2]), "b": strings("x", "y")},
        {"a": np.array([3, 4.5]), "b": strings("z", "w")},
        {"a": np.array([5.0]), "b": strings("v")},
    ]
    assert_same(list(dataset), want)
    assert_same(list(dataset), want)


def test_a_later_file_must_have_the_same_columns(write):
    paths = [write("a\n1\n", "1.csv"), write("a,b\n2,3\n", "2.csv"), write("b\n4\n", "3.csv")]
    assert "2.csv, line 1: the first file has no column 'b'" in refusal(paths[:2])
    assert read(paths[:2], {"a": int}) == {"a": [1, 2]}
    assert "3.csv, line 1: there is no column 'a'" in refusal(paths, {"a": int})


def test_paths(write, tmp_path):
    assert read(write("a\n1\n", "x [1].csv")) == {"a": [1]}
    assert "gone.csv" in refusal(tmp_path / "gone.csv", kind=NotFoundError)
    assert "no file matches" in refusal(tmp_path / "*.tsv", kind=NotFoundError)
    assert "directory" in refusal(tmp_path)
    for paths in ([], 5, io.StringIO("a\n1\n")):
        assert "paths" in refusal(paths)


@pytest.mark.parametrize(
    "options",
    [
        {"batch_size": 0}, {"batch_size": 1.5}, {"skip_rows": -1}, {"header": 0},
        {"delimiter": "::"}, {"delimiter": '"'}, {"decimal": "x"}, {"thousands": "1"},
        {"decimal": ",", "thousands": ","}, {"encoding": "zip"}, {"encoding": "nope"},
        {"missing": [-9]}, {"names": ["a", "a"]}, {"max_record_bytes": 0}, {"columns": {}},
        {"columns": [1]}, {"columns": {0: int}}, {"defaults": {"other": 1}},
    ],
    ids=str,
)  # fmt: skip
def test_a_bad_option_is_named(write, options):
    with pytest.raises(InvalidArgumentError, match=next(iter(options))):
        hr.CsvDataset(write(numbers(2)), **options)


@pytest.mark.parametrize("default", [0.5, 300, "x", [1, 2]])
def test_a_default_must_fit_its_column(write, default):
    assert "default of column 'n'" in refusal(write(numbers(2)), hr.int8, defaults={"n": default})


def test_stacking(write):
    path = write("a,b,c,d\n1,2.5,,x\n3,4,,y\n")
    (batch,) = hr.CsvDataset(path, {"b": hr.float32, "a": hr.float32}, stack=True)
    assert_same(batch, np.float32([[2.5, 1], [4, 3]]))
    assert batch.flags.c_contiguous
    assert "column 'd' is string" in refusal(path, stack=True)
    (batch,) = hr.CsvDataset(write("a,b,c\n1,2.5,\n"), stack=True)
    assert_same(batch, np.array([[1, 2.5, np.nan]]))
    assert "stack=True" in refusal(write("a,b\n9007199254740993,2.5\n"), stack=True)


@pytest.mark.parametrize("stack", [False, True])
def test_a_huge_batch_takes_only_the_room_that_its_rows_need(write, monkeypatch, stack):
    monkeypatch.setattr(csv_reader, "_PREALLOCATED_CELLS", 4)
    path = write(gzip.compress(b"a,b\n" + b"x,y\n" * 5000))
    (batch,) = hr.CsvDataset(path, batch_size=10**15, stack=stack)
    assert (batch[:, 1] if stack else batch["b"]).tolist() == [b"y"] * 5000


def test_a_wide_header_alone_reserves_no_room(write):
    path = write(",".join(f"column {i}" + "x" * 300 for i in range(10_000)))
    assert list(hr.CsvDataset(path, hr.string, batch_size=10**15)) == []


def test_memory_is_set_by_the_batch(write):
    dataset = hr.CsvDataset(write(b"a,b\n" + b"1.2345678,abcdefghi\n" * 10**6), {"a": float})
    tracemalloc.start()
    try:
        assert sum(len(batch["a"]) for batch in dataset) == 10**6
        assert tracemalloc.get_traced_memory()[1] < 2 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_loses_nothing_to_inference(monkeypatch, pack):
    data = pack(numbers(120_000).encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(hr.CsvDataset("-", hr.string).columns) == ["n", "twice"]
    graph, batch = source(hr.CsvDataset("-"))
    with hr.Session(graph) as session:
        assert_same(np.concatenate(list(session.stream(batch["n"]))), np.arange(120_000))
    assert not sys.stdin.closed


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    threading.Thread(target=path.write_text, args=(numbers(3),), daemon=True).start()
    assert read(path) == {"n": [0, 1, 2], "twice": [0, 2, 4]}


def test_progress_counts_stored_bytes(write):
    paths = [write(numbers(60_000), "1.csv"), write(gzip.compress(numbers(9).encode()), "2.gz")]
    with closing(hr.CsvDataset(paths).open_reader()) as reader:
        seen = [reader.bytes_read for _ in iter(reader.read, None)]
        assert seen == sorted(seen) and 0 < seen[0] < seen[-1]
        assert seen[-1] == reader.total_bytes() == sum(path.stat().st_size for path in paths)


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_a_session_has_one_cursor_for_all_its_fetches(write, executor):
    graph, batch = source(hr.CsvDataset(write(numbers(7)), batch_size=2))
    assert (batch["n"].dtype, list(batch["n"].shape)) == (hr.int64, [None])
    for _ in range(2):
        with hr.Session(graph, hr.Config(executor=executor)) as session:
            assert session.run(batch["n"]).tolist() == [0, 1]
            assert session.run("rows:1").tolist() == [4, 6]
            assert [b["n"].tolist() for b in session.stream(batch)] == [[4, 5], [6]]
            with pytest.raises(OutOfRangeError, match=r"'rows'.*no more rows"):
                session.run(batch)


def test_next_needs_a_graph(write):
    with pytest.raises(FailedPreconditionError, match="as_default"):
        hr.CsvDataset(write(numbers(1))).next()


def test_threads_get_each_batch_once_and_whole(write):
    graph, rows = source(hr.CsvDataset(write(numbers(5000)), batch_size=10, stack=True))
    assert list(rows.shape) == [None, 2]
    with hr.Session(graph) as session, ThreadPoolExecutor(8) as pool:
        parts = list(pool.map(lambda _: list(session.stream(rows)), range(8)))
    batches = sorted((batch for part in parts for batch in part), key=lambda batch: batch[0, 0])
    assert_same(np.stack(batches), (np.arange(5000)[:, None] * [1, 2]).reshape(500, 10, 2))


def test_an_error_repeats_so_that_no_row_is_skipped(write, opened):
    graph, batch = source(hr.CsvDataset(write("a\n1\nx\n3\n"), {"a": int}, batch_size=1))
    with hr.Session(graph) as session:
        assert session.run(batch["a"]).tolist() == [1]
        for _ in range(2):
            with pytest.raises(InvalidArgumentError, match=r"^node 'rows' \(ReadCSV\): .*line 3"):
                session.run(batch)
        assert opened[0].closed


def test_files_are_closed(write, opened):
    dataset = hr.CsvDataset(write(numbers(9)), batch_size=1)
    graph, batch = source(dataset)
    with hr.Session(graph) as session:
        session.run(batch)
        assert [file.closed for file in opened] == [True, False]
    for _ in dataset:
        break
    assert [file.closed for file in opened] == [True] * 3


@pytest.mark.parametrize("name", ["graph.pb", "graph.pbtxt"])
def test_a_graph_saves_and_loads_with_every_option(write, tmp_path, name):
    path = write('title\n1.000,5: "x: ?: ?: true\n?: ?: 3: 0,1: ?\n'.encode("utf-16"))
    dataset = hr.CsvDataset(
        path,
        {"é": hr.float64, "s": hr.string, "u": hr.uint64, "h": hr.float16, "b": hr.bool},
        defaults={"é": 0.1, "s": b"\xff\0", "u": 2**64 - 1, "h": -np.inf, "b": False},
        batch_size=5, missing="?", header=False, skip_rows=1, delimiter=":", skip_spaces=True,
        quoting=False, decimal=",", thousands=".", encoding="utf-16", max_record_bytes=99,
    )  # fmt: skip
    want = [
        np.array([1000.5, 0.1]),
        strings('"x', b"\xff\0"),
        np.uint64([2**64 - 1, 3]),
        np.float16([-np.inf, 0.1]),
        np.array([True, False]),
    ]
    assert_same([list(batch.values()) for batch in dataset], [want])
    hr.save(source(dataset)[0], tmp_path / name)
    with hr.Session(hr.load(tmp_path / name)) as session:
        assert_same(list(session.stream([f"rows:{i}" for i in range(5)])), [want])


@pytest.mark.parametrize(
    ("attrs", "message"),
    [
        ({}, "column_0"),
        ({"column_1": ["n"]}, "column_0"),
        ({"column_0": ["n", "x"]}, "'x' is not a valid int8"),
        ({"column_0": ["n", "300"]}, "'300' is not a valid int8"),
        ({"column_0": ["n"], "column_1": ["twice"]}, "2 output types"),
    ],
)
def test_a_node_with_bad_column_attrs(write, attrs, message):
    with pytest.raises(InvalidArgumentError, match=message):
        hr.ops.ReadCSV([str(write(numbers(1)))], [hr.int8], 1, **attrs)


def test_a_very_wide_file(write):
    width = 100_000
    values = np.arange(2 * width).reshape(2, width)
    lines = [[f"c{i}" for i in range(width)], *values.tolist()]
    path = write("\n".join(",".join(map(str, line)) for line in lines))
    assert_same(list(hr.CsvDataset(path, stack=True)), [values])
    graph, batch = source(hr.CsvDataset(path, hr.int32))
    with hr.Session(graph) as session:
        assert session.run(batch["c99999"]).tolist() == [99_999, 199_999]


@pytest.mark.parametrize("form", ["pb", "pbtxt", "json"])
@pytest.mark.parametrize("keep", [False, True])
def test_keep_empty_rows_is_saved_only_if_it_is_set(tmp_path, form, keep):
    (tmp_path / "rows.csv").write_text("a,b\n1,2\n,\n")
    with hr.Graph().as_default() as graph:
        hr.CsvDataset(tmp_path / "rows.csv", defaults=0, keep_empty_rows=keep).next(name="rows")
    hr.save(graph, path := tmp_path / f"graph.{form}")
    assert (b"keep_empty_rows" in path.read_bytes().replace(bytes(tmp_path), b"")) == keep
    with hr.Session(hr.load(path)) as session:
        assert session.run("rows:0").tolist() == ([1, 0] if keep else [1])


def test_read_gives_all_the_rows(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("n,word\n1,a\n2,b\n3,c\n")
    whole = hr.CsvDataset([path, path], batch_size=2).read()
    assert (whole["n"].tolist(), whole["word"].tolist()) == ([1, 2, 3] * 2, [b"a", b"b", b"c"] * 2)
    path.write_text("a,b\n")
    empty = hr.CsvDataset(path, hr.float32, stack=True).read()
    assert (empty.shape, empty.dtype) == ((0, 2), np.float32)
